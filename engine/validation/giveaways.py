"""Says which drivers are behind a result that is too good to be true."""

import numpy as np

from ..arrays import Floats
from ..tables.quoting import few
from ..text import Message, msg
from .results import Results

# Percent less error than the best baseline. Drivers that are measured apart from their target seldom gain so much.
SUSPECT_GAIN = 90.0
_MOST_NAMED = 8


def too_good(results: Results) -> list[Message]:
    """One sentence, if a model that was given the tested rows' drivers has next to no error; otherwise none."""
    if not results.has_baseline:
        return []
    gains = (results.skill(name) for name, run in results.runs.items() if run.true_drivers)
    if not any(min((gain for gain in both if gain is not None), default=0) >= SUSPECT_GAIN for both in gains):
        return []
    if not (names := _culprits(results)):
        return []
    return [
        msg(
            "That may be too good to be true: {target} follows almost exactly from {names}. Remove any of these that "
            "is computed from it, or can't be known before it.",
            target=results.target,
            names=few(names),
        )
    ]


def _culprits(results: Results) -> list[str]:
    """The fewest drivers that reproduce the target's changes in the training rows, as a sum or as a product."""
    plan, names = results.plan, results.plan.drivers[results.target]
    values = plan.table.columns((results.target, *names))[plan.final.train]
    with np.errstate(all="ignore"):
        found = [_forward_selection(np.diff(each, axis=0)) for each in (values, np.log(values))]
    _left, _count, chosen = min((max(left, 1 - SUSPECT_GAIN / 100), len(chosen), chosen) for left, chosen in found)
    return [names[column] for column in chosen]


def _forward_selection(steps: Floats) -> tuple[float, list[int]]:
    """The share of the first column's spread that is left, and which of the others were taken to explain the rest."""
    steps = np.where(np.isfinite(steps), steps, 0.0)
    steps = np.nan_to_num(steps / np.linalg.norm(steps, axis=0))
    target, drivers = steps[:, 0], steps[:, 1:]
    chosen: list[int] = []
    while np.linalg.norm(target) > 1 - SUSPECT_GAIN / 100 and len(chosen) < min(_MOST_NAMED, len(steps) // 2):
        sizes = np.linalg.norm(drivers, axis=0)
        explained = np.where(sizes > 1e-9, np.abs(target @ drivers) / sizes, 0.0)
        if explained.max(initial=0) < 0.3 * np.linalg.norm(target):
            break
        chosen.append(int(explained.argmax()))
        direction = drivers[:, chosen[-1]] / sizes[chosen[-1]]
        target = target - direction * (direction @ target)
        drivers = drivers - np.outer(direction, direction @ drivers)
    return float(np.linalg.norm(target)) if chosen else 1.0, chosen
