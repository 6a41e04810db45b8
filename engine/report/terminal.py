"""Sentences and sheets as lines of text."""

import unicodedata
from collections.abc import Iterable, Iterator

from ..sheet import Sheet
from ..text import Message, show, width_of

Part = str | Message | Sheet


def lines(parts: Iterable[Part]) -> Iterator[str]:
    """Control characters in users' text are dropped, so that it can't drive the terminal."""
    for part in parts:
        for line in _aligned(part) if isinstance(part, Sheet) else [str(part)]:
            yield "".join(character for character in line if unicodedata.category(character) != "Cc")


def _aligned(sheet: Sheet) -> Iterator[str]:
    rows = [[show(cell) for cell in row] for row in (sheet.header, *sheet.rows)]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for first, *rest in rows:
        cells = (" " * (width - width_of(cell)) + cell for cell, width in zip(rest, widths[1:], strict=True))
        yield "  ".join([first + " " * (widths[0] - width_of(first)), *cells])
