"""What it takes to run a library's optimiser as quietly and repeatably as our own."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

import numpy as np

from ...arrays import Floats

# The most rows on which settings are chosen, the latest: a search on more would keep a page waiting.
SEARCHED_ROWS = 300

_lock = RLock()


@contextmanager
def quietly() -> Iterator[None]:
    """A search meets candidates that warn, and drops them. The filters are the whole process's, hence the lock."""
    with _lock, warnings.catch_warnings(action="ignore"):
        yield


def steadied(scaled: Floats) -> Floats:
    """Without the last digits, in which a change of unit shows, and which an optimiser would magnify."""
    return np.round(scaled, 8) + 0.0
