"""Text whose columns are set apart by spaces, where only its position tells which column a cell is in."""

import re
from collections import Counter
from itertools import pairwise
from unicodedata import east_asian_width

from ....errors import InputError
from ....text import msg
from ...limits import MAX_ROWS, too_many_columns
from ..cells import is_missing, is_numberlike
from ..grid import Line

# Not \S, since a no-break space groups digits.
_WORD = re.compile(r'"[^"]*"|[^ \t\n]+')
_PHRASE = re.compile(r'"[^"]*"|[^ \t\n]+(?: [^ \t\n]+)*')
_TWO_NUMBERS = re.compile(r"\d [-+]?(?!\d{3}\b)\d|(?:\d{4}|[.,]\d+) [-+]?\d")
_SAMPLE = 200

Span = tuple[int, int]


def split_aligned(rows: list[str]) -> list[Line]:
    filled = [row for row in rows if not row.isspace()]
    sample = filled[:: len(filled) // _SAMPLE + 1]
    if any(len(row.split()) > 2 * MAX_ROWS for row in sample):
        raise too_many_columns()
    sample = [row for row in sample if _holds_data(_WORD.findall(row)[:20])]
    # Where two spaces part the columns, a single one may stand inside a cell: 12 345, Inner Mongolia.
    roomy = all("  " in row.strip() and not _TWO_NUMBERS.search(row) for row in sample)
    cell = _PHRASE if roomy else _WORD
    counts = Counter(len(cell.findall(row)) for row in sample)
    width = max((count for count, seen in counts.items() if 4 * seen >= len(sample)), default=1)
    columns = _columns([spans for row in sample[:20] if len(spans := _spans(row, cell)) == width])
    return [Line(number, _cells(row, number, cell, width, columns)) for number, row in enumerate(rows, start=1)]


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
