"""Finds the table among a file's lines, and cuts it free of titles, notes, units and totals."""

import re
from collections.abc import Sequence
from functools import cache
from operator import itemgetter

from ..errors import InputError
from ..text import Message, msg
from .across import find_time_row, turn
from .cells import is_missing, is_numberlike, plain
from .grid import Grid, Line, left_out_note, unique_names
from .headings import read_heading
from .limits import MAX_ROWS, check_extent, too_many_columns
from .periods import readings
from .quoting import clip, few
from .words import CALENDAR, SUMMARY, TIME

_HEAD_LINES, _SAMPLE_LINES, _SAMPLE_CELLS = 300, 60, 20_000
_RULE = re.compile(r"[-=_+:|─━ ]*[-=_─━]{3}[-=_+:|─━ ]*")


class _Body:
    """What the table's rows look like, judged from a sample: the columns that hold values, and the time's."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.is_time = cache(lambda cell: bool(readings(cell)))
        count = max(5, min(_SAMPLE_LINES, _SAMPLE_CELLS // len(lines[0].cells)))
        sample = [line.cells for line in lines[:: len(lines) // count + 1]] + [lines[-1].cells]
        counts = [sum(map(self.is_value, filter(None, cells))) for cells in sample]
        sample = [cells for cells, count in zip(sample, counts, strict=True) if count and 3 * count >= max(counts)]
        columns = [[cell for cell in column if cell and not is_missing(cell)] for column in zip(*sample, strict=True)]
        self.valued = [
            j for j, cells in enumerate(columns) if cells and 2 * sum(map(self.is_value, cells)) >= len(cells)
        ]
        times = {j: sum(map(self.is_time, columns[j])) for j in self.valued}
        self.time = next((j for j in self.valued if 2 * times[j] > len(columns[j]) and times[j] > 1), None)
        self.periods = 0 if self.time is None else len(set(filter(self.is_time, columns[self.time])))

    def is_value(self, cell: str) -> bool:
        return is_numberlike(cell) or self.is_time(cell)

    def words(self, cells: Sequence[str]) -> int:
        """How many of the columns of values have words in this row."""
        return sum(not (self.is_value(cells[j]) or is_missing(cells[j])) for j in self.valued if cells[j])

    def holds(self, cells: Sequence[str]) -> bool:
        """Whether this is a row of data. One with a slip in it is, so that it gets refused and mended."""
        key = cells[self.valued[0] if self.time is None else self.time]
        if self.time is not None and self.is_time(key):
            return True
        if is_summary(cells) or SUMMARY.match(key) or TIME.match(key):
            return False
        if self.time is None and is_numberlike(key):
            return True
        if self.time is not None and not is_missing(key) and (len(key) > 20 or not re.search(r"\d", key)):
            return False
        filled = sum(bool(cells[j]) for j in self.valued)
        return filled > 0 and filled >= 2 * self.words(cells)


def is_summary(cells: Sequence[str]) -> bool:
    label = next(filter(None, cells))
    return SUMMARY.match(plain(label[:40])) is not None and not readings(label)


def cut(lines: Sequence[Line], group: str | None, max_bytes: int) -> Grid:
    """The table in these lines. `group` matters only where time runs across."""
    filled = [line for line in lines if any(line.cells) and not _is_rule(line.cells)]
    if not filled:
        raise InputError(msg("The file is empty."))
    width = max(len(line.cells) for line in filled)
    if width > 4 * MAX_ROWS:
        raise too_many_columns()
    check_extent(0, width * len(filled), max_bytes)
    padded = [
        line if len(line.cells) == width else Line(line.number, (*line.cells, *[""] * (width - len(line.cells))))
        for line in filled
    ]
    body = _Body(padded)
    head = _head(padded)
    if (time_row := find_time_row(head, body.periods)) is not None:
        return turn(padded, time_row, group)
    start = _first_data_row(head, body) if body.valued else None
    if start is None:
        raise InputError(msg("The file has no data rows: no numbers were found under a header."))
    return _cut_down(padded, start, body, {line.number: len(line.cells) for line in filled})


def _is_rule(cells: Sequence[str]) -> bool:
    first = cells[0] or cells[-1] or cells[len(cells) // 2]
    return not first[:1].isalnum() and all(len(cell) < 2000 and _RULE.fullmatch(cell) for cell in cells if cell)


def _head(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines among which a header is looked for: fewer if they are long."""
    cells = 0
    for count, line in enumerate(lines):
        cells += len(line.cells) - line.cells.count("")
        if count >= 5 and (cells > _SAMPLE_CELLS or cells - count > _HEAD_LINES * len(line.cells)):
            return lines[:count]
    return lines


def _first_data_row(head: Sequence[Line], body: _Body) -> int | None:
    """The first below the line that is most like a header, since lines above that may hold numbers too."""
    data = [i for i, line in enumerate(head) if body.holds(line.cells)]
    if not data:
        return None
    others = sorted(set(range(data[len(data) // 2])) - set(data))
    header = max(others, key=lambda i: body.words(head[i].cells), default=-1)
    if header >= 0 and 2 * body.words(head[header].cells) <= len(body.valued):
        header = -1
    start = next(i for i in data if i > header)
    # A header of numbers, such as the codes of gauges, with no name for the time.
    return start + 1 if start == 0 and body.time is not None and not head[0].cells[body.time] and head[1:] else start


def _cut_down(lines: Sequence[Line], start: int, body: _Body, lengths: dict[int, int]) -> Grid:
    rows: list[Line] = []
    rest: list[Line] = []
    for line in lines[start:]:
        (rows if body.holds(line.cells) else rest).append(line)
    if not rows:
        raise InputError(msg("The file has no data rows: no numbers were found under a header."))
    width = len(lines[0].cells)
    inside = [line for line in rest if line.number < rows[-1].number]
    if width == 1:
        words = [line for line in inside if not is_summary(line.cells) and line.cells[0][0] != "#"]
        rows, rest = sorted(rows + words), sorted(set(rest) - set(words)) if words else rest
    used = [j for j in range(width) if any(map(itemgetter(j), (line.cells for line in rows)))]
    heading = read_heading(lines[:start], [j for j in used if j in body.valued or rows[0].cells[j]], width)
    names = heading.names
    if heading.lines:
        names = _fitted(names, max(lengths[line.number] for line in heading.lines), rows, body)
    _refuse_second_table(inside, heading.lines, body)

    strays = [j for j in used if heading.lines and not names[j] and j != body.time and _is_sparse(rows, j)]
    kept = sorted({*used, *(j for j, name in enumerate(names) if name)} - set(strays))
    cells = [tuple(line.cells) if len(kept) == width else tuple([line.cells[j] for j in kept]) for line in rows]
    summaries = [line for line in rest if is_summary(line.cells)]
    others = [line for line in lines[:start] if line not in heading.lines]
    notes = left_out_note(others + [line for line in rest if not is_summary(line.cells)]) + heading.notes
    if summaries:
        labels = (next(filter(None, line.cells)) for line in summaries)
        notes.append(msg("Rows of totals and means were left out: {labels}.", labels=few(labels)))
    if strays:
        loose = (line.cells[j] for j in strays for line in rows if line.cells[j])
        notes.append(msg("Cells beside the table were left out: {cells}.", cells=few(loose)))
    if blank := rows[-1].number - rows[0].number + 1 - len(rows) - sum(line.number < rows[-1].number for line in rest):
        notes.append(msg("Blank rows inside the table were left out: {count}.", count=blank))
    return _unfolded([names[j] for j in kept], cells, [line.number for line in rows], notes)


def _is_sparse(rows: Sequence[Line], j: int) -> bool:
    return 2 * sum(bool(line.cells[j]) for line in rows) < len(rows)


def _fitted(names: list[str], length: int, rows: Sequence[Line], body: _Body) -> list[str]:
    """Numbers past the header's end mean that cells have slipped sideways, except under R's header."""
    long = [line for line in rows if any(map(is_numberlike, filter(None, line.cells[length:])))]
    if not long:
        return names
    row_names = rows[0].cells[0] == "1" or (body.time == 0 and not TIME.match(names[0]))
    if row_names and length == len(names) - 1 and 2 * len(long) > len(rows):
        return ["", *names[:-1]]
    raise InputError(
        msg(
            "Row {number} has more cells than the header: {text}. Does a number hold a comma without quotes round it?",
            number=long[0].number,
            text=clip(long[0].text),
        )
    )


def _refuse_second_table(inside: Sequence[Line], heading: Sequence[Line], body: _Body) -> None:
    repeats = {tuple(line.cells) for line in heading}
    for line in inside:
        if tuple(line.cells) not in repeats and body.words(line.cells) >= max(2, 0.75 * len(body.valued)):
            raise InputError(
                msg(
                    "Row {number} looks like the header of a second table: {text}. Keep one table in a file or sheet.",
                    number=line.number,
                    text=clip(line.text),
                )
            )


def _unfolded(names: list[str], rows: list[tuple[str, ...]], lines: list[int], notes: list[Message]) -> Grid:
    """Yearbooks save paper by setting a long table in blocks side by side, each under the same header."""
    size = names.index(names[0], 1) if names[0] in names[1:] and CALENDAR.match(names[0]) else len(names)
    if size < len(names) and names == names[:size] * (len(names) // size) and rows[0][0] != rows[0][size]:
        blocks = [
            (row[j : j + size], line)
            for j in range(0, len(names), size)
            for row, line in zip(rows, lines, strict=True)
            if any(row[j : j + size])
        ]
        names, rows, lines = names[:size], [row for row, _ in blocks], [line for _, line in blocks]
        notes = [*notes, msg("Blocks that stood side by side were joined into one table.")]
    header, renamed = unique_names(names)
    return Grid(header, tuple(rows), tuple(lines), (*notes, *renamed))
