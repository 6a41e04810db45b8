"""How the whole comparison grows with the table: ten times the rows, and one fit of each model at the limits."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from engine.comparing.warmup import warm_up
from engine.errors import CannotFit
from engine.models import MODELS
from engine.models.fitting import train
from engine.tables.limits import MAX_DRIVERS, MAX_ROWS, MEGABYTE

from .collinear import as_table, compare_anew, fresh_sample
from .race import best_time

ROWS, DRIVERS = 50, 12
TABLES = 3
HEADER = "| Check | Measured | Goal |\n|---|--:|--:|"


def rows() -> list[str]:
    (short, _), (long, absent) = _comparison(ROWS), _comparison(10 * ROWS)
    # A process of its own, so that no other race counts towards its memory.
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        seconds, absent_at_limits, megabytes = process.submit(_at_the_limits).result()
    slowest, limits = max(seconds, key=seconds.__getitem__), f"{MAX_ROWS:,} × {MAX_DRIVERS}"
    return [
        f"| All models, {ROWS} × {DRIVERS} | {short:.2f} s | |",
        f"| All models, {10 * ROWS} × {DRIVERS} | {long:.2f} s, {long / short:.1f}× as long | at most 20× |",
        f"| Models that sit out, {10 * ROWS} × {DRIVERS} | {', '.join(sorted(absent)) or 'none'} | none |",
        f"| One fit of every model, {limits} | {sum(seconds.values()):.1f} s | |",
        f"| Slowest fit, {limits} | {seconds[slowest]:.1f} s, {slowest} | a few seconds |",
        f"| Peak memory of those fits | {megabytes:,} MB | under 2,048 MB |",
        f"| Models that sit out, {limits} | {', '.join(absent_at_limits) or 'none'} | |",
    ]


def _comparison(count: int) -> tuple[float, set[str]]:
    """The mean time, and the models that gave no result on some table."""
    seconds, absent = 0.0, set()
    for _ in range(TABLES):
        table = as_table(fresh_sample(count, DRIVERS))
        absent |= {name for name, model in compare_anew(table).to_dict()["models"].items() if model["status"] != "ok"}
        seconds += best_time(lambda: compare_anew(table), budget=2) / TABLES  # noqa: B023
    return seconds, absent


def _at_the_limits() -> tuple[dict[str, float], list[str], int]:
    """Each model's time, the models that sit out, and the peak memory in MB."""
    warm_up()
    sample, seconds, absent = fresh_sample(MAX_ROWS, MAX_DRIVERS), {}, []
    for name, model in MODELS.items():
        start = time.process_time()
        try:
            train(model, sample)
        except CannotFit as refusal:
            absent.append(f"{name} ({refusal.reason})")
        seconds[name] = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return seconds, absent, peak // MEGABYTE
