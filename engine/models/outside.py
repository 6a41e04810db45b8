"""Predictions made elsewhere, which a column of the table holds."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ..arrays import Floats, Ints
from ..errors import CannotFit
from ..text import msg
from .base import About, Fit, Model
from .sample import Rows, Sample
from .settings import Settings


@dataclass(frozen=True, kw_only=True, eq=False)
class Column(Fit):
    by_tick: dict[int, float]

    def predict(self, rows: Rows) -> Floats:
        values = _looked_up(self.by_tick, rows)
        if np.isnan(values).any():
            raise CannotFit(msg("Its column has no value for some of the rows to predict."))
        return values


def outside_model(name: str, ticks: Ints, values: Floats) -> Model:
    return Model(
        id=name,
        name=msg("{name} (not validated here)", name=name),
        fit=partial(_fit, dict(zip(ticks.tolist(), values.tolist(), strict=True))),
        drivers="unused",
        min_rows=1,
        validated=False,
        about=About(msg("Predictions made outside Fewcast, by a method that may have seen the rows it is scored on.")),
    )


def _fit(by_tick: dict[int, float], sample: Sample, settings: Settings, seed: int) -> Fit:
    return Column(fitted=_looked_up(by_tick, sample), settings={}, by_tick=by_tick)


def _looked_up(by_tick: dict[int, float], rows: Rows) -> Floats:
    return np.array([by_tick.get(tick, np.nan) for tick in rows.ticks.tolist()])
