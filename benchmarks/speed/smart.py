"""One SMART fit against R's `ppr`, with the same span, terms grown and terms kept."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from engine.models.pursuit.ppr_smart import fit_smart
from engine.models.sample import Sample

from .race import Entry, Race, best_time, run_r

TABLES = 12
TEST_ROWS = 200
# Rows, drivers and span: the sediment paper's size and Dongting's, and ten times each.
SIZES = ((14, 4, 0.1), (140, 4, 0.1), (50, 9, 0.0), (500, 9, 0.0))
MAX_TERMS, TERMS = 6, 4

# The matrix interface, which skips the formula machinery. It prints each table's time and test error.
PPR = """
given <- commandArgs(TRUE); rows <- as.integer(given[1]); span <- as.numeric(given[2])
grown <- as.integer(given[3]); kept <- as.integer(given[4])
for (path in given[-(1:4)]) {
  table <- as.matrix(read.table(path)); train <- seq_len(rows)
  x <- table[train, -1]; y <- table[train, 1]
  fit <- function() stats:::ppr.default(x, y, nterms = kept, max.terms = grown, span = span)
  times <- replicate(20, { start <- Sys.time(); fit(); as.numeric(Sys.time()) - as.numeric(start) })
  cat(min(times), sqrt(mean((predict(fit(), table[-train, -1]) - table[-train, 1])^2)), "\\n")
}
"""


def ridge_table(rows: int, drivers: int, rng: np.random.Generator) -> Sample:
    """Two ridge functions along random directions, and noise."""
    x, directions = rng.normal(size=(rows, drivers)), rng.normal(size=(2, drivers))
    first, second = directions / np.linalg.norm(directions, axis=1, keepdims=True) @ x.T
    y = 2 * np.tanh(first) + 0.4 * second**2 + 0.2 * rng.normal(size=rows)
    return Sample(x=x, ticks=np.arange(rows), y=y, names=tuple(map(str, range(drivers))))


def race(rows: int, drivers: int, span: float) -> Race:
    rng = np.random.default_rng()
    tables = [ridge_table(rows + TEST_ROWS, drivers, rng) for _ in range(TABLES)]
    ours = []
    for table in tables:
        fit = partial(fit_smart, table.take(slice(rows)), {"span": span, "max_terms": MAX_TERMS, "terms": TERMS}, 0)
        misses = (fit().predict(table) - table.y)[rows:]
        ours.append((best_time(fit, budget=0.05), np.sqrt(np.mean(misses**2))))
    with TemporaryDirectory() as folder:
        paths = [str(Path(folder, f"{number}.txt")) for number in range(TABLES)]
        for path, table in zip(paths, tables, strict=True):
            np.savetxt(path, np.column_stack((table.y, table.x)))
        theirs = np.reshape(run_r(PPR, *map(str, (rows, span, MAX_TERMS, TERMS)), *paths), (TABLES, 2))
    return Race(
        job=f"One SMART fit, {f'span {span}' if span else 'variable span'}",
        size=f"{rows} × {drivers}",
        measure="test RMSE",
        ours=Entry("Fewcast", *np.mean(ours, axis=0)),
        peers=(Entry("R ppr", *theirs.mean(axis=0)),),
        goal=2,
    )


def run() -> list[Race]:
    return [race(*size) for size in SIZES]
