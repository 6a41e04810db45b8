"""Tables and a yardstick for the tests of the linear, grey and neural models."""

import numpy as np
import pandas as pd
from samples import sample_from, sample_of


def collinear_sample(rows, drivers, seed=0):
    """Positive drivers that share a trend, in unlike units, and a target that follows the first three."""
    rng = np.random.default_rng(seed)
    x = 10 + np.linspace(0, 5, rows)[:, None] + rng.normal(size=(rows, drivers))
    y = 20 + x[:, :3].sum(axis=1) + rng.normal(size=rows)
    return sample_of(y, x * 10.0 ** rng.integers(-2, 4, drivers))


def patents(shared, region):
    """The patents paper's training rows and its two test rows."""
    path = shared / f"data/reference/{region}_paper.csv"
    sample = sample_from(path, pd.read_csv(path).columns[1])
    return sample.take(slice(7)), sample.take(slice(7, 9))


def mape(observed, predicted):
    return 100 * np.nanmean(np.abs(predicted / observed - 1))
