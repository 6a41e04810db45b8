"""The user's text inside a message, which stays short whatever the file holds."""

from collections.abc import Iterable
from itertools import islice

from ..text import Argument, msg

LONGEST = 60
MOST = 8


def clip(text: str, longest: int = LONGEST) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def few(items: Iterable[Argument], count: int | None = None) -> tuple[Argument, ...]:
    """The first items, and how many more there are. Given their `count`, the rest are never made."""
    rest = iter(items)
    shown = tuple(clip(item) if isinstance(item, str) else item for item in islice(rest, MOST))
    more = sum(1 for _ in rest) if count is None else count - len(shown)
    return (*shown, msg("and {count} more", count=more)) if more else shown
