"""A study's answer to its own question: the paper's method against the paper's rival, and then the baselines."""

from dataclasses import dataclass

from engine.comparing.comparison import Comparison
from engine.models import MODELS
from engine.text import Message, msg, paragraph
from engine.validation.giveaways import too_good
from engine.validation.results import Results

PHASES = ("backtest", "holdout")
# Errors within this share of each other are the same.
TIE = 0.005


@dataclass(frozen=True)
class Headlines:
    """What to say when the paper's method wins every test, none, or some. With `baselines`, it must beat those too."""

    always: Message
    never: Message
    sometimes: Message
    baselines: bool = False


def answer(comparison: Comparison, target: str, method: str, rival: str, headlines: Headlines) -> tuple[Message, ...]:
    """The headline is for all the targets, and the figures for `target`. Nothing, if the method was not tested."""
    results, names = comparison.targets[target], {"method": MODELS[method].name, "rival": MODELS[rival].name}
    against_rival, against_baseline = _ratios(results, method, rival), _ratios(results, method)
    if not against_baseline:
        return ()
    if against_rival:
        everywhere = [_ratios(each, method, rival) for each in comparison.targets.values()]
        tests = [*everywhere, against_baseline] if headlines.baselines else everywhere
        wins = {ratio < 1 - TIE for ratios in tests for ratio in ratios.values()}
        headline = headlines.sometimes if len(wins) > 1 else headlines.always if True in wins else headlines.never
        behind = all(
            ratio > 1 + TIE for each in comparison.targets.values() for ratio in _ratios(each, method).values()
        )
        said = [
            paragraph(headline, msg("A plain baseline does better still.")) if behind and True in wins else headline
        ]
        margins = _margins(against_rival)
        if len(everywhere) > 1:
            said.append(_tally(everywhere, **names))
            said.append(msg("For {target}, it had {margins}.", target=target, margins=margins))
        else:
            said.append(msg("Against {rival}, {method} had {margins}.", margins=margins, **names))
    else:
        said = [msg("{rival} was not tested, so {method} can only be set against the baselines.", **names)]
    said.append(msg("Against the best plain baseline, it had {margins}.", margins=_margins(against_baseline)))
    if results.leader is None:
        said.append(msg("The record is too short for this to settle the question."))
    return (*said, *too_good(results))


def _ratios(results: Results, method: str, rival: str | None = None) -> dict[str, float]:
    """By phase, the method's MAE over the rival's, or over the lowest of the baselines'."""
    others = [rival] if rival else [name for name, run in results.runs.items() if run.model.baseline]
    ratios = {}
    for phase in PHASES:
        errors = {name: getattr(card, phase).mae for name, card in results.scores.items()}
        theirs = [errors[name] for name in others if errors.get(name) is not None]
        if errors.get(method) is not None and theirs:
            ratios[phase] = (errors[method] + 1e-100) / (min(theirs) + 1e-100)
    return ratios


def _tally(everywhere: list[dict[str, float]], method: Message, rival: Message) -> Message:
    counts = {}
    for phase in PHASES:
        if ratios := [each[phase] for each in everywhere if phase in each]:
            wins = sum(ratio < 1 - TIE for ratio in ratios)
            counts[phase] = msg("for {wins} of {count} targets", wins=wins, count=len(ratios))
    return msg("{method} beat {rival} {counts}.", method=method, rival=rival, counts=_by_phase(counts))


def _margins(ratios: dict[str, float]) -> Message:
    return _by_phase({phase: _margin(ratio) for phase, ratio in ratios.items()})


def _margin(ratio: float) -> Message:
    if abs(ratio - 1) <= TIE:
        return msg("the same error")
    if ratio < 0.01:
        return msg("over 99% less error")
    if ratio < 1:
        return msg("{percent}% less error", percent=round(100 * (1 - ratio)))
    if ratio < 2:
        return msg("{percent}% more error", percent=round(100 * (ratio - 1)))
    if ratio < 100:
        return msg("{times} times the error", times=float(f"{ratio:.2g}"))
    return msg("over 100 times the error")


def _by_phase(findings: dict[str, Message]) -> Message:
    if len(findings) > 1:
        return msg("{backtest} in the backtest, and {holdout} on the hold-out", **findings)
    if "backtest" in findings:
        return msg("{finding} in the backtest", finding=findings["backtest"])
    return msg("{finding} on the hold-out", finding=findings["holdout"])
