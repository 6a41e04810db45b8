"""Compiles the numerical routines ahead of need, and tells whether that is still to do."""

import hashlib
import sys
from functools import cache
from pathlib import Path

import numba
import numpy as np

from .analysis import Analysis, Target
from .jit import CACHE_HOME
from .plan import make_plan
from .runner import run
from .tables.table import Table, Timeline


def is_compiled() -> bool:
    return _marker().exists()


def warm_up() -> None:
    """Run every model once. After the first time, this only loads the compiled code."""
    values = np.random.default_rng(0).uniform(1, 2, (12, 4))
    table = Table(Timeline("year", "year", tuple(range(2000, 2012))), ("y", "a", "b", "c"), values)
    # Plain gradient descent is the one routine that automatic settings never reach.
    analysis = Analysis((Target("y"),), holdout=2, settings={"bp": {"training": "descent"}})
    run(make_plan(table, analysis)).forecast()
    _marker().parent.mkdir(parents=True, exist_ok=True)
    _marker().touch()


@cache
def _marker() -> Path:
    """Named after all that makes Numba compile afresh."""
    sources = [(str(path), path.stat().st_mtime) for path in sorted(Path(__file__).parent.glob("[ms]*/*.py"))]
    state = repr((__package__, sys.version, numba.__version__, sources))
    return CACHE_HOME / f"compiled-{hashlib.sha256(state.encode()).hexdigest()[:16]}"
