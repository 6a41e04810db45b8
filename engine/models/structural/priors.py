"""How large each driver's effect is likely to be, before the record is read.

A short record can't tell a smooth driver from a trend, so there the prior decides. It is stated as an elasticity.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...numerics.jit import kernel
from ..expectations import Expectation, source
from ..sample import Sample

# The usual elasticity and its deviation, which the drivers of one group share among them.
USUAL = {"size": (0.7, 0.4), "money": (0.45, 0.35), "price": (0.45, 0.35)}
# The same for a driver that belongs to another sector, such as the population for farm use.
INDIRECT = 0.12
# The deviation of a smooth driver's elasticity when nothing is known of it.
UNKNOWN = 0.6
# A stated elasticity is held.
HELD = 1e-6
# Up to this many drivers are taken as chosen for a reason, and not gathered in hope.
FEW = 4
NOTHING = Expectation()


class Prior(NamedTuple):
    """Each effect's `mean` and `deviation` (p,).

    Were a driver the only one to matter, its variance would be `alone` (p,) times as large; 0 rules that out.
    """

    mean: Floats
    deviation: Floats
    alone: Floats


def effect_prior(sample: Sample, x: Floats, y: Floats, slopes: Floats) -> Prior:
    """For the transformed drivers `x` and target `y`, between which an elasticity of 1 has the `slopes` (p,)."""
    expected = expected_of(sample)
    if not expected:
        return Prior(slopes, slopes, slopes)
    groups = [_group(name, each) for name, each in zip(sample.names, expected, strict=True)]
    members, focused = Counter(groups), focus(sample)
    # Together the drivers can't move the target much more than it does move.
    room = focused * mean_square_steps(y[:, None], sample.ordered) / len(expected)
    precision = mean_square_steps(x, sample.ordered) * slopes**2 / room + smoothness(x, sample.ordered) / UNKNOWN**2
    means, deviations = np.zeros(len(expected)), precision**-0.5
    alone = np.array([len(expected) * (each.effect == "unknown") for each in expected], dtype=float)
    for j, (each, group) in enumerate(zip(expected, groups, strict=True)):
        if not isinstance(each.effect, str):
            means[j], deviations[j] = each.effect / members[group], HELD
            continue
        sign = {"raises": 1, "lowers": -1, "unknown": 0}[each.effect]
        if not each.direct:
            means[j], deviations[j] = sign * INDIRECT, INDIRECT
        elif group in USUAL:
            usual, deviation = USUAL[group]
            # Among many drivers, little is expected of any one measure of land, and less of money.
            weight = 1.0 if each.stated or each.kind == "people" else focused ** (0.5 if each.kind == "area" else 1.5)
            means[j] = sign * usual * weight / members[group]
            deviations[j] = deviation * np.sqrt(weight / members[group])
            alone[j] = (weight < 1) * (UNKNOWN / deviations[j]) ** 2
        elif sign:
            # Only the direction is known, so the size is what the steps allow.
            means[j], deviations[j] = sign * deviations[j], deviations[j] / 2
    return Prior(means * slopes, deviations * slopes, alone)


def expected_of(sample: Sample) -> list[Expectation]:
    return [sample.expect.get(name, NOTHING) for name in sample.names]


def anything_expected(sample: Sample) -> bool:
    return any(each.effect != "unknown" for each in expected_of(sample))


def focus(sample: Sample) -> float:
    """How likely it is that a driver was chosen for a reason: 1 for a few, and less for each of many."""
    return float((FEW - 1) / (max(len(sample.names), FEW) - 1)) ** 2


def mean_square_steps(x: Floats, ordered: bool) -> Floats:
    """Each column's mean squared step from a row to the next, or to any other if rows have no order."""
    return _step_moments(np.ascontiguousarray(x))[0] if ordered else np.asarray(2 * x.var(axis=0))


def smoothness(x: Floats, ordered: bool) -> Floats:
    """How far each column's steps repeat the one before: near 1 for a trend, and 0 for noise or a random walk."""
    return _step_moments(np.ascontiguousarray(x))[1] if ordered else np.zeros(x.shape[1])


@kernel
def _step_moments(x: Floats) -> Floats:
    """(2, p) each column's mean squared step, and its steps' correlation with the one before, if positive."""
    steps, moments = len(x) - 1, np.zeros((2, x.shape[1]))
    for j in range(x.shape[1]):
        squares = repeats = before = 0.0
        for row in range(steps):
            step = x[row + 1, j] - x[row, j]
            squares += step * step
            repeats += step * before
            before = step
        moments[0, j] = squares / steps
        moments[1, j] = repeats / max(steps - 1, 1) / moments[0, j] if repeats > 0 else 0.0
    return moments


def _group(name: str, expected: Expectation) -> str:
    """People and land measure the same thing, size. A column shares a stated elasticity with its lags."""
    if not isinstance(expected.effect, str):
        return f"stated {source(name)} {expected.effect}"
    if expected.effect == "unknown" or not expected.direct:
        return ""
    return "size" if expected.kind in ("people", "area") else expected.kind
