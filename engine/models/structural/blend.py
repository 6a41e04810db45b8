"""A forecast that mixes parts by their evidence, and the tables that explain it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...arrays import Floats
from ...sheet import Sheet
from ...text import Message, msg
from ..base import Fit
from ..sample import Rows, Sample
from .component import NEGLIGIBLE, Component
from .dynamics import KINDS
from .mixture import Mixture
from .transforms import IDENTITY, LOG, ROOT

# Evidence between views is tempered again, since they fit alike and then part ways beyond the record.
TRANSFORM_TEMPERING = 0.4
CURVE_ODDS = 0.2
MAX_FREEDOM = 6
NAMES = {
    (IDENTITY, False): msg("the structural model in original units"),
    (ROOT, False): msg("the structural model in square roots"),
    (LOG, False): msg("the structural model in logarithms"),
    (IDENTITY, True): msg("curved driver effects in original units"),
    (LOG, True): msg("curved driver effects in logarithms"),
}


def in_own_unit(sample: Sample) -> tuple[Sample, float]:
    """The sample with its target divided by its usual size, and that size."""
    unit = float(np.abs(sample.y).mean())
    return replace(sample, y=sample.y / unit), unit


@dataclass(frozen=True, kw_only=True, eq=False)
class Blend(Fit):
    """`components` forecast the target over `unit`, and have the weights `shares`. No forecast falls below `floor`.

    `latest` is the last training row, or the mean row where there is no order, and `spread` the drivers' deviations.
    """

    components: tuple[Component, ...]
    shares: Floats
    unit: float
    floor: float
    freedom: int
    ordered: bool
    names: tuple[str, ...]
    latest: Rows
    spread: Floats

    @classmethod
    def of(cls, sample: Sample, components: Sequence[Component], unit: float) -> Self:
        scores = np.array(
            [
                TRANSFORM_TEMPERING * component.evidence + np.log(CURVE_ODDS) * bool(component.transform.curves)
                for component in components
            ]
        )
        odds = np.exp(scores - scores.max())
        kept = np.flatnonzero(odds > NEGLIGIBLE).tolist()
        shares, lowest = odds[kept] / odds[kept].sum(), sample.y.min()
        floor = lowest / 1000 if lowest > 0 else -np.inf
        blend = cls(
            fitted=np.maximum(unit * shares @ [components[each].fitted for each in kept], floor),
            settings={},
            components=tuple(components[each] for each in kept),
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
        arrays = (
            array
            for component in self.components
            for array in (component.states, component.covariances, *component.effects)
        )
        return sum(array.nbytes for array in arrays)

    def predict(self, rows: Rows) -> Floats:
        return np.maximum(self.unit * self._mixture(rows).median(), self.floor)

    def quantiles(self, rows: Rows) -> Floats:
        return np.maximum(self.unit * self._mixture(rows).quantiles(), self.floor)

    def summary(self) -> Message:
        shares = sorted(zip(self.shares, map(_name, self.components), strict=True), key=lambda entry: -entry[0])
        components = tuple(
            msg("{part} ({percent}%)", part=name, percent=round(100 * share)) for share, name in shares if share > 0.005
        )
        return msg("Its parts, weighted by how well they explain the training rows, are: {parts}.", parts=components)

    def details(self) -> dict[str, Sheet]:
        weight = msg("Weight, %")
        components = Sheet.of(
            msg("Weights of the parts"),
            (msg("Part"), map(_name, self.components)),
            (weight, 100 * self.shares),
            (
                msg("Seasonal pattern"),
                (msg("Yes") if component.cycle > 1 else msg("No") for component in self.components),
            ),
        )
        kinds = np.bincount(
            np.concatenate([component.candidates.kinds for component in self.components]), self._weights(), len(KINDS)
        )
        movement = Sheet.of(msg("How the target moves by itself"), (msg("Movement"), KINDS), (weight, 100 * kinds))
        return {
            "components": components,
            **({"movement": movement} if self.ordered else {}),
            **({"effects": self._effects()} if self.names else {}),
        }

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
        return np.concatenate(
            [share * component.weights for share, component in zip(self.shares, self.components, strict=True)]
        )

    def _mixture(self, rows: Rows) -> Mixture:
        waits = (rows.ticks - np.append(self.latest.ticks, rows.ticks[:-1])) * self.ordered
        centres, spreads = zip(
            *(component.laws(rows.x, waits, rows.ticks) for component in self.components), strict=True
        )
        powers = np.array([component.transform.power for component in self.components]).repeat(
            [len(each) for each in centres]
        )
        return Mixture(self._weights(), powers, np.concatenate(centres), np.concatenate(spreads), self.freedom)


def _name(component: Component) -> Message:
    return NAMES[component.transform.power, component.transform.curves is not None]
