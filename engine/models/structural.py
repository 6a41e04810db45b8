"""The structural model: drivers, a wandering level and a damped trend, averaged over how much each matters."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.special import softmax, stdtrit

from ..arrays import Floats
from ..text import Message, msg
from .base import LEVELS, About, Fit, Model, Rows, Sample
from .scaling import Scale
from .settings import Settings

DAMPING = 0.8
MAX_ROWS = 80
# Variances of noise, random walk, damped trend, drift, drivers and season.
GRID = np.array([(1 - w, w, *rest) for w, *rest in product((0, 0.5, 1), (0, 1), (0, 1), (0, 1, 30), (30,))])


def covariance(past: Sample, rows: Rows) -> Floats:
    """(GRID, rows, rows) covariances."""
    t = (rows.ticks - rows.ticks[0]).astype(float)
    z = Scale.standard(past.x).apply(rows.x)
    lag = np.abs(t[:, None] - t)
    spread = lag * (1 + DAMPING) / (1 - DAMPING) - 2 * DAMPING * (1 - DAMPING**lag) / (1 - DAMPING) ** 2
    parts = [lag == 0, -lag / 2, -spread / 2, -(lag**2) / 2, z @ z.T / max(1, z.shape[1]), lag % past.season == 0]
    return np.tensordot(GRID, np.array(parts), 1)


@dataclass(frozen=True, kw_only=True, eq=False)
class StructuralFit(Fit):
    past: Sample

    def _moments(self, rows: Rows) -> tuple[Floats, Floats]:
        past, n = self.past, len(self.past) - 1
        k = covariance(past, Rows(np.vstack([past.x, rows.x]), np.append(past.ticks, rows.ticks)))
        k = k - k[:, n : n + 1] - k[:, :, n : n + 1] + k[:, n : n + 1, n : n + 1]
        y, inverse = past.y[:-1] - past.y[-1], np.linalg.inv(k[:, :n, :n])
        square = inverse @ y @ y
        weight = softmax(np.linalg.slogdet(inverse)[1] / 2 - n / 2 * np.log(square))
        gain = k[:, n + 1 :, :n] @ inverse
        mean = gain @ y
        left = np.diagonal(k, 0, 1, 2)[:, n + 1 :] - (gain * k[:, n + 1 :, :n]).sum(axis=2)
        variance = weight @ (left * square[:, None] / n + (mean - weight @ mean) ** 2)
        return past.y[-1] + weight @ mean, np.sqrt(variance)

    def predict(self, rows: Rows) -> Floats:
        return self._moments(rows)[0]

    def quantiles(self, rows: Rows) -> Floats:
        mean, spread = self._moments(rows)
        return np.asarray(mean[:, None] + spread[:, None] * stdtrit(len(self.past) - 1, LEVELS))

    def summary(self) -> Message:
        return msg("It averages over drivers, a wandering level and a damped trend.")


def fit_structural(sample: Sample, settings: Settings, seed: int) -> Fit:
    return StructuralFit(fitted=np.full(len(sample), np.nan), settings={}, past=sample.take(slice(-MAX_ROWS, None)))


STRUCTURAL = Model(
    id="structural",
    name=msg("Structural model"),
    fit=fit_structural,
    drivers="optional",
    needs_order=True,
    min_rows=3,
    about=About(
        idea=msg("Splits the target into the drivers' effect, a wandering level, a trend and noise."),
        equations=(r"y_t = \mu_t + x_t^\top \beta + \varepsilon_t",),
        use=msg("For short records with trends."),
        fails=msg("When the future breaks with the past."),
        source="Harvey, Forecasting, Structural Time Series Models and the Kalman Filter (1989)",
    ),
)
