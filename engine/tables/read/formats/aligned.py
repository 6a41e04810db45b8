"""Text whose columns are set apart by spaces, where only its position tells which column a cell is in."""

import re
from collections import Counter
from itertools import pairwise
from unicodedata import east_asian_width

from ....errors import InputError
from ....text import msg, width_of
from ...limits import MAX_ROWS, too_many_columns
from ..cells import is_missing, is_numberlike
from ..grid import Line
from ..words import UNIT

# Not \S, since a no-break space groups digits.
_WORD = re.compile(r'"[^"]*"|[^ \t\n]+')
_PHRASE = re.compile(r'"[^"]*"|[^ \t\n]+(?: [^ \t\n]+)*')
_TWO_NUMBERS = re.compile(r"\d [-+]?(?!\d{3}\b)\d|(?:\d{4}|[.,]\d+) [-+]?\d")
_SAMPLE = 200
_LONGEST_REMARK = 80

Span = tuple[int, int]


def split_aligned(rows: list[str]) -> list[Line]:
    filled = [row for row in rows if not row.isspace()]
    sample = filled[:: len(filled) // _SAMPLE + 1]
    if any(len(row.split()) > 2 * MAX_ROWS for row in sample):
        raise too_many_columns()
    sample = [row for row in sample if _holds_data(_WORD.findall(_without_remark(row))[:20])]
    # Words after the last number of only some rows are remarks, and no column.
    remarked = 0 < sum(_without_remark(row) != row for row in sample) < len(sample)
    sample = [_without_remark(row) for row in sample] if remarked else sample
    # Where two spaces part the columns, a single one may stand inside a cell: 12 345, Inner Mongolia.
    roomy = all("  " in row.strip() and not _TWO_NUMBERS.search(row) for row in sample)
    cell = _PHRASE if roomy else _WORD
    counts = Counter(len(cell.findall(row)) for row in sample)
    width = max((count for count, seen in counts.items() if 4 * seen >= len(sample)), default=1)
    columns = _columns([spans for row in sample[:20] if len(spans := _spans(row, cell)) == width])
    split = _cells_and_remark if remarked else _cells
    return [Line(number, split(row, number, cell, width, columns)) for number, row in enumerate(rows, start=1)]


def _cells_and_remark(row: str, number: int, cell: re.Pattern[str], width: int, columns: list[Span]) -> list[str]:
    """A remark stands past the last column, and the header may have a name for it."""
    bare = _without_remark(row)
    if bare != row and _holds_data(_WORD.findall(bare)[:20]):
        past = bool(columns) and width_of(row) - width_of(row[len(bare) :].lstrip()) > columns[-1][1]
        if past or len(cell.findall(bare)) >= width:
            return [*_cells(bare, number, cell, width, columns), row[len(bare) :].strip()]
    named = len(cell.findall(row)) == width + 1 and not any(map(is_numberlike, row.split()))
    return _cells(row, number, cell, width + named, columns)


def _without_remark(row: str) -> str:
    """Up to its last number or mark for a missing one, if words follow. A unit or a flag belongs to its number."""
    words = list(_WORD.finditer(row[-_LONGEST_REMARK:]))
    last = next((word for word in reversed(words) if is_numberlike(word[0]) or is_missing(word[0])), None)
    end = len(row) if last is None else max(0, len(row) - _LONGEST_REMARK) + last.end()
    rest = row[end:].strip()
    attached = row[end : end + 2] != "  " and (len(rest) < 3 or UNIT.fullmatch(rest))
    return row[:end] if rest and not attached else row


def _holds_data(words: list[str]) -> bool:
    return any(map(is_numberlike, words)) and 2 * sum(is_numberlike(word) or is_missing(word) for word in words) > len(
        words
    )


def _spans(row: str, cell: re.Pattern[str]) -> list[Span]:
    """Where each cell starts and ends on the screen, on which a Chinese character takes two places."""
    places = [0]
    for character in row:
        places.append(places[-1] + 1 + (east_asian_width(character) in "WF"))
    return [(places[match.start()], places[match.end()]) for match in cell.finditer(row)]


def _columns(rows: list[list[Span]]) -> list[Span]:
    """The room that each column takes; nothing if the rows aren't aligned."""
    columns = [(min(start for start, _ in spans), max(end for _, end in spans)) for spans in zip(*rows, strict=True)]
    return columns if all(left[1] < right[0] for left, right in pairwise(columns)) else []


def _cells(row: str, number: int, cell: re.Pattern[str], width: int, columns: list[Span]) -> list[str]:
    if len(found := cell.findall(row)) == width:
        return [text.strip('"') for text in found] if '"' in row else found
    words = _WORD.findall(row)[: 2 * width + 20]
    is_data = _holds_data(words) and len(words) > 1
    # A header may be spaced otherwise than the numbers under it.
    for found in (_PHRASE.findall(row), [] if is_data else words):
        if len(found) == width:
            return [text.strip('"') for text in found]
    if not is_data and (len(_PHRASE.findall(row)) < 2 or all(word[0] == '"' for word in words)):
        # One word short is R's header, which has no name for the row names.
        return [word.strip('"') for word in words] if len(words) == width - 1 else [row.strip()]
    pattern = cell if is_data or len(words) < width else _PHRASE
    if not columns or len(row) > 2 * columns[-1][1] + 200:
        if is_data:
            raise InputError(
                msg("Row {number} doesn't have the {count} cells of the other rows.", number=number, count=width)
            )
        return pattern.findall(row)
    cells = [""] * width
    for text, (start, end) in zip(pattern.findall(row), _spans(row, pattern), strict=True):
        overlaps = [min(end, right) - max(start, left) for left, right in columns]
        j = overlaps.index(max(overlaps))
        cells[j] = f"{cells[j]}  {text}".strip()
    return cells
