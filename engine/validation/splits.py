"""Which rows are held out, and which are tested in each fold of the rest."""

import numpy as np

from ..analysis import Analysis, Split
from ..arrays import Ints
from ..errors import InputError
from ..numerics.folds import Fold, default_holdout, random_folds, rolling_folds, single_row_folds
from ..tables.table import Table
from ..text import msg

MIN_TRAINING_ROWS = 3
# Every model is tuned again for each row, so the work grows at least as the square of this.
MAX_ROWS_LEFT_OUT = 200

SPLITS = {"time": msg("By time"), "random": msg("Random"), "loo": msg("Leave one out")}


def split_of(table: Table, analysis: Analysis) -> Split:
    """Without a time column, rows that have drivers may be places or samples. A lone column can only be a series."""
    return analysis.split or ("random" if table.time.period == "row" and len(table.names) > 1 else "time")


def split_rows(known: Ints, analysis: Analysis, split: Split) -> tuple[Fold, tuple[Fold, ...]]:
    """The hold-out and the folds, of the rows whose targets are `known`."""
    most = len(known) - MIN_TRAINING_ROWS
    if most < 0:
        raise InputError(
            msg(
                "At least {needed} rows need a value for the target, and {rows} have one.",
                needed=MIN_TRAINING_ROWS,
                rows=len(known),
            )
        )
    holdout = default_holdout(len(known)) if analysis.holdout is None else analysis.holdout
    if not 0 <= holdout <= most:
        raise InputError(msg("The hold-out must be from 0 to {most} rows here, not {rows}.", most=most, rows=holdout))
    order = np.random.default_rng(analysis.seed).permutation(known) if split == "random" else known
    train, test = np.sort(order[: len(known) - holdout]), np.sort(order[len(known) - holdout :])
    if split == "time":
        folds = rolling_folds(len(train), holdout or max(1, default_holdout(len(known))))
    elif split == "random":
        folds = random_folds(len(train), analysis.seed)
    elif len(train) <= MAX_ROWS_LEFT_OUT:
        folds = single_row_folds(len(train))
    else:
        raise InputError(
            msg(
                "Leave-one-out takes at most {limit} training rows, and there are {rows}. Split by time or at random.",
                limit=MAX_ROWS_LEFT_OUT,
                rows=len(train),
            )
        )
    return Fold(train, test), tuple(Fold(train[fold.train], train[fold.test]) for fold in folds)
