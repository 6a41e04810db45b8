"""Which rows train and which are tested, in a backtest or a cross-validation."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Ints

MAX_ORIGINS = 8
MIN_HISTORY = 5
RANDOM_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Fold:
    """Row positions, each ascending."""

    train: Ints
    test: Ints


def default_holdout(rows: int) -> int:
    return min(4, rows // 4)


def rolling_folds(rows: int, horizon: int) -> list[Fold]:
    """The latest origins, oldest first, each forecasting up to `horizon` rows ahead.

    In a long record they spread out over its last fifth or so, so that they don't all test one spell.
    """
    spacing = max(1, rows // (4 * MAX_ORIGINS))
    latest = rows - min(spacing, horizon)
    origins = range(latest, MIN_HISTORY - 1, -spacing)[:MAX_ORIGINS]
    every = np.arange(rows)
    return [Fold(every[:origin], every[origin : origin + horizon]) for origin in reversed(origins)]


def random_folds(rows: int, seed: int) -> list[Fold]:
    """Seeded K-fold cross-validation, where every fold keeps enough rows to train on."""
    if rows <= MIN_HISTORY:
        return []
    parts = np.array_split(np.random.default_rng(seed).permutation(rows), RANDOM_FOLDS if rows > 6 else rows)
    return [Fold(np.setdiff1d(np.arange(rows), part), np.sort(part)) for part in parts]


def single_row_folds(rows: int) -> list[Fold]:
    """Leave-one-out cross-validation, where every fold keeps enough rows to train on."""
    return [Fold(np.delete(np.arange(rows), row), np.array([row])) for row in range(rows) if rows > MIN_HISTORY]
