"""Every model, tuned and backtested, against one scikit-learn grid search of one model on the same table."""

import time

import numpy as np
from sklearn import config_context
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV, LeaveOneOut

from engine.arrays import Floats
from engine.models.sample import Sample
from engine.models.scaling import Scale
from engine.numerics.folds import default_holdout

from .collinear import as_table, averaged, compare_anew, fresh_sample
from .lssvm import grid
from .race import Entry, Race, best_time

ROWS, DRIVERS = 50, 12
TRAINING = ROWS - default_holdout(ROWS)
TABLES = 3


def run() -> list[Race]:
    samples = [fresh_sample(ROWS, DRIVERS) for _ in range(TABLES)]
    ours, peer = averaged([(_ours(sample), _grid_search(sample)) for sample in samples])
    return [Race("All models, tuned and backtested", f"{ROWS} × {DRIVERS}", "hold-out RMSE", ours, (peer,), goal=10)]


def _ours(sample: Sample) -> Entry:
    """The error is that of the recommended model."""
    table = as_table(sample)
    predicted = compare_anew(table).to_dict()["models"]["recommended"]["holdout"]["predicted"]
    return Entry("Fewcast", best_time(lambda: compare_anew(table), budget=2), _error(sample, np.array(predicted)))


def _grid_search(sample: Sample) -> Entry:
    x, level = Scale.standard(sample.x[:TRAINING]).apply(sample.x), sample.y[:TRAINING].mean()
    alphas, gammas = grid(DRIVERS)
    search = GridSearchCV(
        KernelRidge(kernel="rbf"),
        {"alpha": alphas, "gamma": gammas},
        cv=LeaveOneOut(),
        # A named scorer spends longer checking its arguments than this one takes.
        scoring=lambda model, x, y: -float((model.predict(x) - y)[0] ** 2),
    )
    with config_context(assume_finite=True, skip_parameter_validation=True):
        start = time.process_time()
        search.fit(x[:TRAINING], sample.y[:TRAINING] - level)
        seconds = time.process_time() - start
    return Entry(
        "scikit-learn GridSearchCV of KernelRidge", seconds, _error(sample, level + search.predict(x[TRAINING:]))
    )


def _error(sample: Sample, predicted: Floats) -> float:
    return float(np.sqrt(np.mean((predicted - sample.y[TRAINING:]) ** 2)))
