"""Compiles the numerical routines ahead of need, and tells whether that is still to do."""

from contextlib import suppress
from threading import Event

import numpy as np

from ..analysis import Analysis, Target
from ..numerics.jit import CACHE, prune_cache
from ..progress import Watcher, unwatched
from ..tables.table import Table, Timeline
from ..validation.plan import make_plan
from .runner import run

MARKER = CACHE / "complete"
# On a read-only disk, this stands in for the marker.
_warm = Event()


def is_compiled() -> bool:
    return _warm.is_set() or MARKER.exists()


def warm_up(watch: Watcher = unwatched) -> None:
    """Run the default models once. After the first time, this only loads the compiled code."""
    values = np.random.default_rng(0).uniform(1, 2, (12, 4))
    table = Table(Timeline("year", "year", tuple(range(2000, 2012))), ("y", "a", "b", "c"), values)
    # Plain gradient descent is the one routine that automatic settings never reach.
    analysis = Analysis((Target("y"),), holdout=2, settings={"bp": {"training": "descent"}})
    run(make_plan(table, analysis), watch).forecast()
    _warm.set()
    with suppress(OSError):
        MARKER.touch()
    prune_cache()
