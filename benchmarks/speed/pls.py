"""PLS backward elimination with leave-one-out, against the same search on R's `pls` and on `ikpls`."""

import io
from contextlib import redirect_stdout
from typing import cast

import numpy as np
from ikpls.fast_cross_validation.numpy import PLS

from engine.arrays import Floats
from engine.models.linear.pls_backward import PLS_BACKWARD, BackwardPls
from engine.models.sample import Sample

from .collinear import averaged, fit_anew, fresh_sample
from .race import Entry, Race, best_time, run_r

SIZES = ((10, 11), (100, 11))
TABLES = 3

# The bare fitting function in a loop is several times faster than plsr(validation = "LOO").
R_SCRIPT = """
suppressMessages(library(pls))
numbers <- as.numeric(commandArgs(TRUE))
n <- numbers[1]
table <- matrix(numbers[-1], n, byrow = TRUE)
y <- table[, 1, drop = FALSE]
rmse <- function(columns) {
  x <- table[, columns, drop = FALSE]
  p <- length(columns)
  limit <- min(p, n - 2)
  press <- 0
  for (i in seq_len(n)) {
    centred <- x[-i, , drop = FALSE]
    centre <- colMeans(centred)
    centred <- centred - rep(centre, each = n - 1)
    spread <- sqrt(colSums(centred^2))
    level <- mean(y[-i])
    fit <- kernelpls.fit(centred / rep(spread, each = n - 1), y[-i, , drop = FALSE] - level, limit,
                         center = FALSE, stripped = TRUE)
    press <- press + (y[i] - level - ((x[i, ] - centre) / spread) %*% matrix(fit$coefficients, p))^2
  }
  sqrt(min(press) / n)
}
eliminate <- function() {
  columns <- 2:ncol(table)
  error <- rmse(columns)
  while (length(columns) > 1) {
    errors <- vapply(seq_along(columns), function(j) rmse(columns[-j]), 0)
    if (min(errors) >= error) break
    error <- min(errors)
    columns <- columns[-which.min(errors)]
  }
  error
}
error <- eliminate()
cat(min(replicate(3, system.time(eliminate())[["elapsed"]])), error)
"""


def run() -> list[Race]:
    races = []
    for rows, drivers in SIZES:
        ours, *peers = averaged([_entries(fresh_sample(rows, drivers)) for _ in range(TABLES)])
        job = "PLS backward elimination, leave-one-out"
        races.append(Race(job, f"{rows} × {drivers}", "final RMSE", ours, tuple(peers), goal=20))
    return races


def _entries(sample: Sample) -> list[Entry]:
    error = cast(BackwardPls, fit_anew(PLS_BACKWARD, sample)).path[-1]
    table = np.column_stack([sample.y, sample.x])
    return [
        Entry("Fewcast", best_time(lambda: fit_anew(PLS_BACKWARD, sample)), error),
        Entry("R pls", *run_r(R_SCRIPT, str(len(sample)), *map(str, table.ravel()))),
        Entry("ikpls", best_time(lambda: _eliminate(sample.x, sample.y)), _eliminate(sample.x, sample.y)),
    ]


def _eliminate(x: Floats, y: Floats) -> float:
    error = _ikpls_rmse(x, y)
    while x.shape[1] > 1:
        lowest, worst = min((_ikpls_rmse(np.delete(x, j, axis=1), y), j) for j in range(x.shape[1]))
        if lowest >= error:
            break
        error, x = lowest, np.delete(x, worst, axis=1)
    return error


def _ikpls_rmse(x: Floats, y: Floats) -> float:
    with redirect_stdout(io.StringIO()):
        squares = PLS(algorithm=2).cross_validate(
            x,
            y,
            min(x.shape[1], len(y) - 2),
            range(len(y)),
            lambda true, found: (found - true) ** 2,
            n_jobs=1,
            verbose=0,
        )
    return float(np.sqrt(np.mean(list(squares.values()), axis=0).min()))
