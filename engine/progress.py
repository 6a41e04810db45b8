"""How a long job tells of its progress, to a terminal, a page or a program."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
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


_listener: ContextVar[Callable[[], None]] = ContextVar("listener", default=lambda: None)


def pulse() -> None:
    """A sign of life from deep in a job that can't tell its share, and a point at which it can be stopped."""
    _listener.get()()


@contextmanager
def listening(listener: Callable[[], None]) -> Iterator[None]:
    """`listener` hears this thread's pulses. To stop the job, it raises what is no `Exception`: models catch those."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def at_each_pulse(watch: Watcher) -> Iterator[Watcher]:
    """A watcher that repeats its latest report at each pulse, so that one long fit can be stopped too."""
    latest: list[Progress] = []

    def note(progress: Progress) -> None:
        latest[:] = [progress]
        watch(progress)

    def repeat() -> None:
        if latest:
            watch(latest[0])

    with listening(repeat):
        yield note
