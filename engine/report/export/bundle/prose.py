"""A paper's methods paragraph and its equations, in LaTeX."""

import re
from collections.abc import Iterator

from ....models.base import Model
from ....text import Message, _, msg, show
from ....version import VERSION
from ...sheets.comparison import settings_used
from ...sheets.methodology import MEASURES
from .latex import escaped
from .materials import Materials
from .references import Bibliography

# Stands in a sentence for LaTeX of our own, which must not be escaped with the rest.
SLOT = "@"
LINE_LENGTH = 84


def methods_paragraph(made: Materials, bibliography: Bibliography) -> str:
    sentences = list(map(escaped, [*made.design, *made.gaps]))
    models = (_described(made, model) + bibliography.cite_source(model.about.source) for model in made.models)
    sentences.append(_filled(msg("We compared these models: {models}.", models=SLOT), f"{_('; ')}\n".join(models)))
    if made.fits:
        sentences.append(escaped(msg("The settings in brackets are those of the fit to all the training rows.")))
    if made.tested:
        tests = msg(
            "Differences in accuracy were tested by the Diebold-Mariano test with its small-sample correction, and by "
            "Wilcoxon's signed-rank test, with Holm's adjustment{cited}.",
            cited=SLOT,
        )
        sentences.append(_filled(tests, bibliography.cite(["diebold1995", "harvey1997", "wilcoxon1945", "holm1979"])))
    if made.forecaster:
        sentences.append(escaped(msg("The forecast is by {name}, refitted on all rows.", name=made.forecaster.name)))
    software = msg(
        "We used Fewcast {version}{cited}, with seed {seed}.", version=VERSION, cited=SLOT, seed=made.analysis.seed
    )
    return "\n".join([*sentences, _filled(software, bibliography.cite(["fewcast"])), ""])


def equations(made: Materials) -> str:
    return "\n".join(_equations(made)) + "\n"


def _equations(made: Materials) -> Iterator[str]:
    for model in made.models:
        yield f"\\subsection*{{{escaped(model.name)}}}\n{escaped(model.about.idea)}"
        yield from map(_displayed, model.about.equations)
        for printed in made.equations.get(model.id, ()):
            yield f"\n{escaped(msg('As fitted to the training rows:'))}"
            yield from (
                f"\\begin{{equation}}\n\\begin{{aligned}}\n{_broken(line)}\n\\end{{aligned}}\n\\end{{equation}}"
                for line in printed.latex
            )
            yield escaped(printed.latex_key)
    yield f"\\subsection*{{{escaped(msg('Measures of error'))}}}"
    yield from map(_displayed, MEASURES)


def _displayed(equation: str) -> str:
    return f"\\begin{{equation}}\n{equation}\n\\end{{equation}}"


def _broken(line: str) -> str:
    """A long sum goes over several lines, broken outside any braces."""
    rows, depth = [""], 0
    for piece in re.split(r"(?= [-+] | \\text\{, else)", line):
        if not depth and len(rows[-1] + piece) > LINE_LENGTH and rows[-1]:
            rows.append("\\quad{}")
        rows[-1] += piece
        depth += piece.count("{") - piece.count("}")
    return " \\\\\n".join(f"& {row}" for row in rows)


def _described(made: Materials, model: Model) -> str:
    """Its name, and the settings that its fit used."""
    if model.id not in made.fits:
        return escaped(model.name)
    used = settings_used(model, made.analysis.settings.get(model.id, {}), made.fits[model.id])
    values = zip(model.options, used[msg("Used")], strict=True)
    said = tuple(
        msg("{name}: {reason}", name=option.label, reason=value)
        for option, value in values
        if value is not None and (option in model.settings or option.name in made.analysis.settings.get(model.id, {}))
    )
    return escaped(msg("{name} ({settings})", name=model.name, settings=said) if said else show(model.name))


def _filled(sentence: Message, latex: str) -> str:
    return escaped(sentence).replace(SLOT, latex)
