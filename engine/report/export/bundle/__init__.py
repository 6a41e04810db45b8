"""The paper bundle: one zip with a paper's tables, figures, equations, methods, references, data and program."""

import io
import zipfile
from collections.abc import Iterator

from ....groups.comparison import GroupComparison
from ....text import _, glossary, language
from .. import Export
from ..contents.subject import Subject
from ..delimited import to_csv
from ..document import Document
from ..drawing.translate import drawing_of, title_of
from ..paper import COLUMN_MM
from .latex import BEYOND_PDFLATEX, escaped, table
from .materials import Materials, group_materials, materials
from .plots import pgfplots
from .prose import equations, methods_paragraph
from .references import Bibliography
from .script import data_sheet, script
from .svg import svg

PDFLATEX = "\\documentclass[a4paper]{article}"
XELATEX = {"en": "\\documentclass[a4paper,scheme=plain]{ctexart}", "zh": "\\documentclass[a4paper]{ctexart}"}
PAPER = r"""% !TeX program = {engine}
{opening}
\usepackage[margin=25mm]{{geometry}}
\usepackage{{amsmath,array,booktabs,longtable,pgfplots}}
\pgfplotsset{{compat=1.16}}
\title{{{title}}}
\author{{}}
\date{{{origin}}}

\begin{{document}}
\maketitle
\sloppy
{body}
\clearpage
\bibliographystyle{{unsrt}}
\bibliography{{references}}
\end{{document}}
"""
FIGURE = r"""\begin{{figure}}[!htbp]
\centering
\input{{figures/{name}}}
\caption{{{title}}}\label{{fig:{name}}}
\end{{figure}}"""
# LaTeX holds only so many tables and figures back before it must print them.
FLOATS = 12


def to_bundle(export: Export) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _files(export).items():
            archive.writestr(name, content)
    return file.getvalue()


def _files(export: Export) -> dict[str, str | bytes]:
    results, snapshot = export.results, export.snapshot
    if isinstance(results, GroupComparison):
        made = group_materials(results)
    else:
        made = materials(Subject(results, export.provenance, export.featured), export.exhibits())
    document, bibliography = Document(made.title, export.provenance, ()), Bibliography()
    texts = {"methods.tex": methods_paragraph(made, bibliography), "equations.tex": equations(made)}
    texts |= dict(_exhibits(made, document))
    title, origin, body = escaped(made.title), escaped(document.origin), "\n".join(_body(made, document, texts))
    typeset = title + origin + body + "".join(text for name, text in texts.items() if name.endswith(".tex"))
    engine = "xelatex" if BEYOND_PDFLATEX.search(typeset + "".join(bibliography.printed)) else "pdflatex"
    opening = PDFLATEX if engine == "pdflatex" else XELATEX[language.get()]
    return {
        "README.txt": _readme(made, document, engine),
        "paper.tex": PAPER.format(engine=engine, opening=opening, title=title, origin=origin, body=body),
        **texts,
        "references.bib": bibliography.text,
        **{f"tables/{name}.csv": to_csv(sheet, export.provenance) for name, (sheet, _notes) in made.tables.items()},
        "data.csv": _data(export),
        "reproduce.py": script(snapshot.source, snapshot.view.group, made.repeatable),
    }


def _exhibits(made: Materials, document: Document) -> Iterator[tuple[str, str]]:
    for name, (sheet, notes) in made.tables.items():
        yield f"tables/{name}.tex", table(sheet, document.labelled(sheet.title), name, notes)
    for name, figure in made.figures.items():
        if drawing := drawing_of(figure):
            yield f"figures/{name}.tex", pgfplots(drawing)
            yield f"figures/{name}.svg", svg(drawing, str(document.stamp or ""))


def _body(made: Materials, document: Document, texts: dict[str, str]) -> Iterator[str]:
    yield f"\\section{{{escaped(_('Methods'))}}}\n\\input{{methods}}"
    yield f"\\section{{{escaped(_('Equations'))}}}\n\\input{{equations}}"
    yield f"\\clearpage\n\\section{{{escaped(_('Tables and figures'))}}}"
    floats = [f"\\input{{tables/{name}}}" for name in made.tables]
    floats += [
        FIGURE.format(name=name, title=escaped(document.labelled(title_of(figure))))
        for name, figure in made.figures.items()
        if f"figures/{name}.tex" in texts
    ]
    for count, each in enumerate(floats, 1):
        yield each + "\n\\clearpage" * (count % FLOATS == 0)


def _data(export: Export) -> bytes:
    """Under the columns' own names, which the program uses, and not a bundled table's readable ones."""
    readable = glossary.set({})
    try:
        return to_csv(data_sheet(export.snapshot.source, export.snapshot.view.group))
    finally:
        glossary.reset(readable)


def _readme(made: Materials, document: Document, engine: str) -> str:
    files = {
        "paper.tex": _(
            "All of the below in one document. To make it: {commands}",
            commands=f"{engine} paper; bibtex paper; {engine} paper; {engine} paper",
        ),
        "methods.tex": _("The methods paragraph, with the settings used"),
        "equations.tex": _("Each model's equations, in general and as fitted"),
        "references.bib": _("BibTeX for each method and for Fewcast. An entry's annote says what it lacks"),
        "tables/": _("Each table in booktabs LaTeX, and as CSV with all its digits"),
        "figures/": _("Each figure {width} mm wide, as pgfplots and as SVG", width=COLUMN_MM),
        "data.csv": _("The data, as they were read"),
        "reproduce.py": _("A program that repeats the analysis on data.csv"),
    }
    lines = [document.title, document.origin, *document.provenance.about, *made.gaps, ""]
    lines += [f"{name:16}{what}" for name, what in files.items()]
    if made.own:
        lines += ["", _("Your own models are not in reproduce.py, so add them to it: {names}.", names=made.own)]
    return "\n".join(map(str, [*lines, "", document.colophon, ""]))
