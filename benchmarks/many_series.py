"""Series a second on fresh random series, and the gain from one worker to two.

Run `python -m benchmarks.many_series`. Each series gets every model, a backtest and a forecast.
"""

import argparse
import sys
import time

from engine import compare_groups
from engine.comparing.warmup import warm_up
from engine.groups.comparison import GroupComparison
from engine.models.fitting import forget_fits
from engine.tables import Table

from .speed.collinear import as_table, fresh_sample


def timed(tables: dict[str, Table], jobs: int | None, scheduler: str | None = None) -> tuple[float, GroupComparison]:
    """Wall-clock seconds, with the start of the workers included."""
    forget_fits()
    start = time.perf_counter()
    comparison = compare_groups(tables, "y", jobs=jobs, scheduler=scheduler)
    return time.perf_counter() - start, comparison


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=1000)
    parser.add_argument("--rows", type=int, default=20)
    parser.add_argument("--drivers", type=int, default=4)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="also time this Dask cluster")
    options = parser.parse_args()
    tables = {str(number): as_table(fresh_sample(options.rows, options.drivers)) for number in range(options.series)}
    warm_up()
    runs = {"1 worker": timed(tables, 1), "2 workers": timed(tables, 2)}
    if options.scheduler:
        runs["Dask cluster"] = timed(tables, None, options.scheduler)
    alone, expected = runs["1 worker"]
    size = f"{options.series:,} series of {options.rows} rows and {options.drivers} drivers"
    print(f"{size}; {len(expected.failed)} failed.\n")
    print("| Run | Seconds | Series a second | Gain | Same results |\n|---|--:|--:|--:|---|")
    agreed = []
    for name, (seconds, comparison) in runs.items():
        agreed.append(all(ours == theirs for ours, theirs in zip(comparison.dicts(), expected.dicts(), strict=True)))
        figures = f"{seconds:.1f} | {options.series / seconds:.1f} | {alone / seconds:.2f}×"
        print(f"| {name} | {figures} | {'yes' if agreed[-1] else 'no'} |")
    sys.exit(not all(agreed))


if __name__ == "__main__":
    main()
