"""Fits a table to a page of paper."""

import math
from dataclasses import replace

from ...sheet import Sheet
from ...text import Message, msg, width_of
from ..sheets.layout import Column, Entry, lay_out

END_ROWS = 60
BOLD = 1.15
WIDEST = 24


def abridged(sheet: Sheet) -> tuple[list[Column], Message | None]:
    """A table that is too long loses its middle, and a note says so."""
    hidden = len(sheet.rows) - 2 * END_ROWS
    if hidden <= 0:
        return lay_out(sheet), None
    columns = lay_out(replace(sheet, rows=[*sheet.rows[:END_ROWS], *sheet.rows[-END_ROWS:]]))
    for column in columns:
        column.entries.insert(END_ROWS, Entry(None, "…"))
    return columns, msg("Rows left out here: {count}. The Excel workbook has them all.", count=hidden)


def parts_of(columns: list[Column], room: float) -> list[list[Column]]:
    """The fewest even runs of columns that each fit in `room` characters.

    The leading columns of text say what a row is, so each part repeats them.
    """
    count = 2 if len(columns) > 2 and columns[1].is_text else 1
    keys, rest = columns[:count], columns[count:]
    for size in dict.fromkeys(math.ceil(len(rest) / parts) for parts in range(1, len(rest) + 1)):
        parts = [[*keys, *rest[start : start + size]] for start in range(0, len(rest), size)]
        if size == 1 or all(sum(map(least_width, part)) <= room for part in parts):
            return parts
    return [keys]


def least_width(column: Column) -> float:
    """Headings, which are bold, wrap between words, and long text wraps anywhere."""
    heading = max((BOLD * width_of(word) for word in column.heading.split()), default=0)
    return 2 + min(WIDEST, max(heading, column.width))
