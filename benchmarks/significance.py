"""How often the tests of accuracy reject at 5%, on simulated errors in Fewcast's own backtest folds."""

from collections.abc import Callable

import numpy as np
from scipy.signal import lfilter

from engine.arrays import Floats
from engine.numerics.folds import Fold, rolling_folds
from engine.validation.statistics.significance import LEVEL, Overlap, diebold_mariano, wilcoxon

# One model's errors in one fold, given the shocks of all rows.
ERRORS: dict[str, Callable[[Floats, Fold], Floats]] = {
    "independent rows": lambda shocks, fold: shocks[fold.test],
    "random walk": lambda shocks, fold: shocks[fold.test].cumsum(),
    "noisy origin": lambda shocks, fold: shocks[fold.test] - shocks[fold.train[-1]],
    "autocorrelation 0.5": lambda shocks, fold: _persistent(shocks, fold, 0.5),
    "autocorrelation 0.8": lambda shocks, fold: _persistent(shocks, fold, 0.8),
}


def _persistent(shocks: Floats, fold: Fold, autocorrelation: float) -> Floats:
    series = lfilter([1.0], [1.0, -autocorrelation], shocks)
    return np.asarray(series[fold.test] - series[fold.train].mean())


def rejections(kind: str, rows: int, horizon: int, runs: int, ratio: float = 1.0) -> Floats:
    """The shares for Diebold-Mariano, Wilcoxon and a paired t test by row. One model's errors are `ratio` as large."""
    folds, rng = rolling_folds(rows, horizon), np.random.default_rng(0)
    overlap, found = Overlap.of([fold.test for fold in folds], ordered=True), []
    for shocks in rng.normal(size=(runs, 2, rows)):
        one, other = (np.abs(np.concatenate([ERRORS[kind](own, fold) for fold in folds])) for own in shocks)
        gains = one - ratio * other
        by_row = np.bincount(overlap.rows, gains) / np.bincount(overlap.rows)
        found.append([overlap.diebold_mariano(gains), wilcoxon(overlap.apart(gains)), diebold_mariano(by_row, 1)])
    return np.asarray((np.array(found)[:, :, 1] < LEVEL).mean(axis=0))


def main() -> None:
    sizes = ((11, 3), (20, 4), (100, 4), (20, 1))
    print("| Errors |", " | ".join(f"{rows} rows, {horizon} ahead" for rows, horizon in sizes), "|")
    for kind, ratio in (*((kind, 1.0) for kind in ERRORS), ("random walk", 0.5), ("random walk", 0.2)):
        shares = (100 * rejections(kind, rows, horizon, 2000, ratio) for rows, horizon in sizes)
        print(f"| {kind}, ratio {ratio} |", " | ".join(" / ".join(f"{x:.1f}" for x in each) for each in shares), "|")


if __name__ == "__main__":
    main()
