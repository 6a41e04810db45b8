"""Fits a table to a page of paper."""

import math
import re
from dataclasses import replace

from ...sheet import Sheet
from ...text import Message, msg, width_of
from ..layout.table import Column, Entry, lay_out

# The width of a column in a journal that has two.
COLUMN_MM = 84
END_ROWS = 60
# Against a plain letter.
BOLD, DIGIT = 1.4, 1.2
WRAPPED, WIDEST = 12, 17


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
        if size == 1 or all(sum(map(_least_width, part)) <= room for part in parts):
            return parts
    return [keys]


def shares_of(columns: list[Column], room: float) -> list[float]:
    """Of the page's width. Each column gets what it must have, then room for its cells, and then for its heading."""
    widths = [_least_width(column) for column in columns]
    for wanted in ([DIGIT * each.width for each in columns], [BOLD * width_of(each.heading) for each in columns]):
        lacking = [max(0, 3 + full - width) for full, width in zip(wanted, widths, strict=True)]
        spread = min(1, max(0, room - sum(widths)) / (sum(lacking) or 1))
        widths = [width + spread * more for width, more in zip(widths, lacking, strict=True)]
    return [width / sum(widths) for width in widths]


def _least_width(column: Column) -> float:
    """Long text wraps. So do headings, between words or Chinese characters or after an underscore."""
    heading = min(WIDEST, BOLD * _longest_word([column.heading]))
    if not column.is_text:
        return 2 + max(heading, DIGIT * column.width)
    return 2 + max(heading, min(WRAPPED, column.width), min(WIDEST, DIGIT * _longest_word(column.texts)))


def _longest_word(texts: list[str]) -> int:
    return max((width_of(word) for text in texts for word in re.findall("[!-^`-\u2e7f]+_?|\\S{1,2}", text)), default=0)
