"""Numba, set up once: compiled code is cached on disk and runs without the GIL."""

import hashlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

import numba
from llvmlite.binding import get_host_cpu_name
from platformdirs import user_cache_dir

P = ParamSpec("P")
R = TypeVar("R")


def _cache_folder() -> Path:
    """Named after all that compiled code depends on. Numba's own check misses a change in a kernel's callees."""
    files = [path for path in sorted(Path(__file__).parents[1].rglob("*.py")) if b"@kernel" in path.read_bytes()]
    sources = [(str(path), path.stat().st_mtime) for path in files]
    state = repr((__package__, sys.version, numba.__version__, get_host_cpu_name(), sources))
    home = os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("fewcast")
    return Path(home, hashlib.sha256(state.encode()).hexdigest()[:16])


CACHE = _cache_folder()

# The dashboard imports this package as `engine` and programs as `fewcast.engine`, and Numba's cache
# breaks when both names share it. A program's own Numba settings are left alone.
if __package__ == "engine.numerics":
    setattr(numba.config, "CACHE_DIR", str(CACHE))  # noqa: B010


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile `function` at its first call. Division by zero gives inf or NaN, as in NumPy."""
    return cast(Callable[P, R], numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that is copied into its one caller, since each level of calls compiles all below it once more."""
    return cast(Callable[P, R], numba.njit(cache=True, error_model="numpy", inline="always")(function))
