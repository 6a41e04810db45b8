"""PSO-BP on the paper's 12-18-1 network, against vectorised `pyswarms` followed by R's `nnet` or scikit-learn.

The swarms have the same size, length and constants. The peers then train only until they reach the loss at which
the paper's 1,000 epochs of gradient descent leave ours. They use quasi-Newton steps, so a second race does too.
"""

import warnings
from contextlib import chdir
from tempfile import TemporaryDirectory
from typing import Any, cast

import numpy as np
from sklearn.neural_network import MLPRegressor

from engine.arrays import Floats
from engine.models.network.backprop import weight_count
from engine.models.network.bp import Network
from engine.models.network.pso_bp import ITERATIONS, PARTICLES, PSO_BP
from engine.models.sample import Sample
from engine.models.scaling import Scale
from engine.models.settings import Settings
from engine.numerics.swarm import ACCELERATION, INERTIA, TOP_SPEED

from .collinear import averaged, fit_anew, fresh_sample
from .race import Entry, Race, best_time, run_r

SIZES = (16, 160)
DRIVERS, HIDDEN = 12, 18
FIRST_LAYER = HIDDEN * (DRIVERS + 1)
TABLES = 3
PAPER: Settings = {"hidden": HIDDEN, "decay": 0.0, "training": "descent"}

R_SCRIPT = """
library(nnet)
numbers <- as.numeric(commandArgs(TRUE))
n <- numbers[1]
goal <- numbers[2]
start <- numbers[3:255]
table <- matrix(numbers[-(1:255)], n, byrow = TRUE)
x <- table[, -1]
y <- table[, 1]
fit <- function() nnet.default(x, y, size = 18, Wts = start, linout = TRUE,
                               abstol = goal * n, maxit = 1000, trace = FALSE)
loss <- fit()$value / n
cat(min(replicate(5, system.time(for (i in 1:20) fit())[["elapsed"]])) / 20, loss)
"""


def run() -> list[Race]:
    races = []
    for rows in SIZES:
        descent, lbfgs, *peers = averaged([_entries(fresh_sample(rows, DRIVERS)) for _ in range(TABLES)])
        for job, ours in (("PSO-BP, the paper's gradient descent", descent), ("PSO-BP, L-BFGS", lbfgs)):
            races.append(Race(job, f"{rows} × {DRIVERS}", "final loss", ours, tuple(peers), goal=2))
    return races


def _entries(sample: Sample) -> list[Entry]:
    descent = _ours(sample, PAPER)
    x, y = (Scale.to_unit_range(values).apply(values) for values in (sample.x, sample.y))
    # pyswarms opens a log file in the working folder, both when it is imported and when it runs.
    with TemporaryDirectory() as folder, chdir(folder):
        start, seconds = _pyswarms(x, y)
    peers = _nnet(start, x, y, descent.error), _scikit_learn(start, x, y, descent.error)
    return [
        descent,
        _ours(sample, {**PAPER, "training": "lbfgs", "epochs": 1000, "goal": descent.error}),
        *(Entry(f"pyswarms + {peer.name}", seconds + peer.seconds, peer.error) for peer in peers),
    ]


def _ours(sample: Sample, settings: Settings) -> Entry:
    loss = float(cast(Network, fit_anew(PSO_BP, sample, settings)).curve[-1])
    return Entry("Fewcast", best_time(lambda: fit_anew(PSO_BP, sample, settings)), loss)


def _pyswarms(x: Floats, y: Floats) -> tuple[Floats, float]:
    """The best weights, and the time of the flight alone."""
    from pyswarms.single import GlobalBestPSO

    inputs, size = np.vstack([x.T, np.ones(len(x))]), weight_count(DRIVERS, HIDDEN)

    activity = np.empty((PARTICLES * HIDDEN, len(x)))

    def losses(networks: Floats) -> Floats:
        np.matmul(networks[:, :FIRST_LAYER].reshape(-1, DRIVERS + 1), inputs, out=activity)
        np.tanh(activity, out=activity)
        output = (networks[:, None, FIRST_LAYER:-1] @ activity.reshape(PARTICLES, HIDDEN, -1))[:, 0]
        return np.asarray(np.square(output + networks[:, -1:] - y).mean(axis=1))

    swarm = GlobalBestPSO(
        PARTICLES,
        size,
        {"w": INERTIA, "c1": ACCELERATION, "c2": ACCELERATION},
        bounds=(-np.ones(size), np.ones(size)),
        bh_strategy="nearest",
        velocity_clamp=(-2 * TOP_SPEED, 2 * TOP_SPEED),
    )

    def fly() -> Floats:
        swarm.reset()
        return np.asarray(swarm.optimize(losses, ITERATIONS + 1, verbose=False)[1])

    return fly(), best_time(fly)


def _nnet(start: Floats, x: Floats, y: Floats, goal: float) -> Entry:
    """nnet's units are logistic, with their bias first. tanh(a) = 2σ(2a) − 1 gives it the same network."""
    first, second = start[:FIRST_LAYER].reshape(HIDDEN, -1), start[FIRST_LAYER:-1]
    weights = [*(2 * np.roll(first, 1, axis=1)).ravel(), start[-1] - second.sum(), *(2 * second)]
    return Entry("nnet", *run_r(R_SCRIPT, *map(str, [len(y), goal, *weights, *np.column_stack([y, x]).ravel()])))


def _scikit_learn(start: Floats, x: Floats, y: Floats, goal: float) -> Entry:
    """It can't stop at a loss, so it is told beforehand how many iterations that takes."""
    first = start[:FIRST_LAYER].reshape(HIDDEN, -1)
    network = MLPRegressor(
        hidden_layer_sizes=HIDDEN, activation="tanh", solver="lbfgs", alpha=0, tol=0, warm_start=True
    )

    def fit(iterations: int) -> Any:
        network.coefs_ = [first[:, :-1].T.copy(), start[FIRST_LAYER:-1, None].copy()]
        network.intercepts_ = [first[:, -1].copy(), start[-1:].copy()]
        network.max_iter = iterations
        return network.fit(x, y)

    with warnings.catch_warnings(action="ignore"):
        network.fit(x, y)  # Sets up the layers.
        needed = next((count for count in range(1, 200) if 2 * fit(count).loss_ <= goal), 200)
        return Entry("scikit-learn", best_time(lambda: fit(needed)), 2 * network.loss_)
