"""How a long job tells of its progress, to a terminal, a page or a program."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .text import Message


@dataclass(frozen=True)
class Progress:
    """The `share` of the work that is done, what is being done, and the results so far if there are any to show."""

    share: float
    doing: Message
    so_far: Any = None


# A watcher stops the job by raising.
Watcher = Callable[[Progress], None]


def unwatched(progress: Progress) -> None:
    """The watcher of a job that nobody follows."""
