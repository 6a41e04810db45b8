"""Numba, set up once: compiled code is cached on disk and runs without the GIL."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

import numba
from platformdirs import user_cache_dir

P = ParamSpec("P")
R = TypeVar("R")

CACHE_HOME = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("fewcast"))

# The dashboard imports this package as `engine` and programs as `fewcast.engine`. Numba's cache
# breaks when both names share it, so the dashboard's name gets a folder of its own.
if __package__ == "engine":
    setattr(numba.config, "CACHE_DIR", str(CACHE_HOME / "dashboard"))  # noqa: B010


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile `function` at its first call. Division by zero gives inf or NaN, as in NumPy."""
    return cast(Callable[P, R], numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that is copied into its one caller, since each level of calls compiles all below it once more."""
    return cast(Callable[P, R], numba.njit(cache=True, error_model="numpy", inline="always")(function))
