"""Sentences and sheets as lines of text."""

import unicodedata
from collections.abc import Iterable, Iterator

from ...sheet import Sheet
from ...text import Message
from .table import aligned

Part = str | Message | Sheet


def lines(parts: Iterable[Part]) -> Iterator[str]:
    """Control characters in users' text are dropped, so that it can't drive the terminal."""
    for part in parts:
        for line in aligned(part) if isinstance(part, Sheet) else [str(part)]:
            yield "".join(character for character in line if unicodedata.category(character) != "Cc")
