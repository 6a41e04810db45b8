"""A forecast that mixes parts by their evidence, and the tables that explain it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...arrays import Floats
from ...sheet import Sheet
from ...text import Message, msg
from ..base import Fit, Rows, Sample
from .component import NEGLIGIBLE, Part
from .dynamics import KINDS
from .mixture import Mixture
from .transforms import LOG, PLAIN, ROOT

# Evidence between views is tempered again, since they fit alike and then part ways beyond the record.
VIEW_TRUST = 0.4
CURVE_ODDS = 0.2
MAX_FREEDOM = 6
NAMES = {
    (PLAIN, False): msg("the structural model in original units"),
    (ROOT, False): msg("the structural model in square roots"),
    (LOG, False): msg("the structural model in logarithms"),
    (PLAIN, True): msg("curved driver effects in original units"),
    (LOG, True): msg("curved driver effects in logarithms"),
}


def in_own_unit(sample: Sample) -> tuple[Sample, float]:
    """The sample with its target divided by its usual size, and that size."""
    unit = float(np.abs(sample.y).mean())
    return replace(sample, y=sample.y / unit), unit


@dataclass(frozen=True, kw_only=True, eq=False)
class Blend(Fit):
    """`parts` forecast the target over `unit`, and have the weights `shares`. No forecast falls below `floor`.

    `latest` is the last training row, or the mean row where there is no order, and `spread` the drivers' deviations.
    """

    parts: tuple[Part, ...]
    shares: Floats
    unit: float
    floor: float
    freedom: int
    ordered: bool
    names: tuple[str, ...]
    latest: Rows
    spread: Floats

    @classmethod
    def of(cls, sample: Sample, parts: Sequence[Part], unit: float) -> Self:
        scores = np.array([VIEW_TRUST * part.evidence + np.log(CURVE_ODDS) * bool(part.view.curves) for part in parts])
        odds = np.exp(scores - scores.max())
        kept = np.flatnonzero(odds > NEGLIGIBLE).tolist()
        shares, lowest = odds[kept] / odds[kept].sum(), sample.y.min()
        floor = lowest / 1000 if lowest > 0 else -np.inf
        blend = cls(
            fitted=np.maximum(unit * shares @ [parts[each].fitted for each in kept], floor),
            settings={},
            parts=tuple(parts[each] for each in kept),
            shares=shares,
            unit=unit,
            floor=floor,
            freedom=min(MAX_FREEDOM, len(sample) // 2 * 2),
            ordered=sample.ordered,
            names=sample.names,
            latest=Rows((sample.x[-1] if sample.ordered else sample.x.mean(axis=0))[None].copy(), sample.ticks[-1:]),
            spread=sample.x.std(axis=0, ddof=1),
        )
        # Without order there is no step ahead, so the fitted values are a regression's.
        return blend if sample.ordered else replace(blend, fitted=blend.predict(sample))

    @property
    def extra_bytes(self) -> int:
        arrays = (array for part in self.parts for array in (part.states, part.covariances, *part.effects))
        return sum(array.nbytes for array in arrays)

    def predict(self, rows: Rows) -> Floats:
        return np.maximum(self.unit * self._mixture(rows).median(), self.floor)

    def quantiles(self, rows: Rows) -> Floats:
        return np.maximum(self.unit * self._mixture(rows).quantiles(), self.floor)

    def summary(self) -> Message:
        shares = sorted(zip(self.shares, map(_name, self.parts), strict=True), key=lambda entry: -entry[0])
        parts = tuple(
            msg("{part} ({percent}%)", part=name, percent=round(100 * share)) for share, name in shares if share > 0.005
        )
        return msg("Its parts, weighted by how well they explain the training rows, are: {parts}.", parts=parts)

    def details(self) -> tuple[Sheet, ...]:
        weight = msg("Weight, %")
        parts = Sheet.of(
            msg("Weights of the parts"),
            (msg("Part"), map(_name, self.parts)),
            (weight, 100 * self.shares),
            (msg("Seasonal pattern"), (msg("Yes") if part.cycle > 1 else msg("No") for part in self.parts)),
        )
        kinds = np.bincount(np.concatenate([part.habits.kinds for part in self.parts]), self._weights(), len(KINDS))
        movement = Sheet.of(msg("How the target moves by itself"), (msg("Movement"), KINDS), (weight, 100 * kinds))
        return (parts, *([movement] if self.ordered else []), *([self._effects()] if self.names else []))

    def _effects(self) -> Sheet:
        """Slopes of the next period's forecast, with the drivers at `latest`."""
        nudges, ticks = np.diag(self.spread / 100), np.repeat(self.latest.ticks + 1, len(self.names))
        above, below = (self.predict(Rows(self.latest.x + sign * nudges, ticks)) for sign in (1, -1))
        per_deviation = 50 * (above - below)
        return Sheet.of(
            msg("Driver effects at the latest row") if self.ordered else msg("Driver effects at the mean row"),
            (msg("Driver"), self.names),
            (msg("Change for one more unit"), per_deviation / self.spread),
            (msg("Change for one more standard deviation"), per_deviation),
        )

    def _weights(self) -> Floats:
        return np.concatenate([share * part.weights for share, part in zip(self.shares, self.parts, strict=True)])

    def _mixture(self, rows: Rows) -> Mixture:
        waits = (rows.ticks - np.append(self.latest.ticks, rows.ticks[:-1])) * self.ordered
        centres, spreads = zip(*(part.laws(rows.x, waits, rows.ticks) for part in self.parts), strict=True)
        powers = np.array([part.view.power for part in self.parts]).repeat([len(each) for each in centres])
        return Mixture(self._weights(), powers, np.concatenate(centres), np.concatenate(spreads), self.freedom)


def _name(part: Part) -> Message:
    return NAMES[part.view.power, part.view.curves is not None]
