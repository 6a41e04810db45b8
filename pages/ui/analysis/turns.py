"""Visitors' jobs take turns. Python runs one thread at a time, so side by side each would take longer than all."""

import time
from collections import deque
from threading import Condition, get_ident

# A job that takes longer carries on beside the others, and holds nobody up.
TURN_SECONDS = 2.0


class Queue:
    """Of threads, served in the order of their coming."""

    def __init__(self, longest: float = TURN_SECONDS) -> None:
        self.longest, self._turn_ends = longest, 0.0
        self._threads: deque[int] = deque()
        self._moved = Condition()

    def wait(self, seconds: float) -> bool:
        """Join if this thread hasn't yet, and wait up to `seconds`. Whether its turn has come."""
        me = get_ident()
        with self._moved:
            if not self._threads:
                self._next_turn()
            if me not in self._threads:
                self._threads.append(me)
            if self._threads[0] != me and time.monotonic() > self._turn_ends:
                self._threads.popleft()
                self._next_turn()
            return self._moved.wait_for(lambda: me not in self._threads or self._threads[0] == me, seconds)

    def leave(self) -> None:
        me = get_ident()
        with self._moved:
            if me in self._threads:
                if self._threads[0] == me:
                    self._next_turn()
                self._threads.remove(me)

    def _next_turn(self) -> None:
        self._turn_ends = time.monotonic() + self.longest
        self._moved.notify_all()


# A page joins before it runs its models, and leaves once it is drawn.
queue = Queue()
