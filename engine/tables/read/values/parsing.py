"""A grid of text to a table of numbers, or to one table a group."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....arrays import Floats, Ints
from ....errors import InputError
from ....text import Argument, Message, msg
from ...limits import MAX_DRIVERS, check_size, too_many_columns
from ...quoting import clip, few
from ...table import Table, Timeline
from ..cells import is_numberlike
from ..grid import Grid, filled_down
from ..options import AUTOMATIC, Ambiguous, ReadOptions
from ..words import COUNTER, SURE_COUNTER, TIME
from .clock import UNREADABLE, coarsened, read_clock, repeats_time, time_cells
from .numerals import empty_columns_note, read_numbers

_MOST_COLUMNS = 5 * MAX_DRIVERS
_MOST_CANDIDATES = 12


def parse_grid(grid: Grid, options: ReadOptions = AUTOMATIC) -> Table:
    """The whole grid as one series."""
    _check_width(grid)
    if options.group is None and (groups := group_candidates(grid, options)):
        raise Ambiguous(
            msg(
                "Times occur more than once, so the file seems to hold a series for each value of {name}. "
                "Choose that as the group column.",
                name=clip(groups[0]),
            ),
            "group",
        )
    check_size(len(grid.rows), 0)
    return _Parsed(grid, options).table(np.arange(len(grid.rows)))


def split_groups(grid: Grid, options: ReadOptions) -> dict[str, Table | InputError]:
    """A table for each value of `options.group`, in the file's order, or the reason why it has none."""
    if options.group is None:
        raise Ambiguous(msg("Choose the column that names the groups."), "group")
    _check_width(grid)
    cells = grid.column(options.group)
    if not all(cells):
        note = msg("Blank cells in column {name} were given the group above them.", name=clip(options.group))
        grid = replace(grid, notes=(*grid.notes, note))
    members = defaultdict(list)
    for row, group in enumerate(filled_down(cells)):
        members[group].append(row)
    parsed = _Parsed(grid, options)
    tables: dict[str, Table | InputError] = {}
    for group, rows in members.items():
        try:
            check_size(len(rows), 0)
            tables[group] = parsed.table(np.array(rows))
        except InputError as error:
            tables[group] = error.with_traceback(None)
    return tables


def group_candidates(grid: Grid, options: ReadOptions = AUTOMATIC) -> tuple[str, ...]:
    """Where times repeat, the columns of text or codes that tell the repeats apart; text first."""
    try:
        columns, times = time_cells(grid, replace(options, group=None))
    except InputError:
        return ()
    count = len(times)
    if not count or len(set(times) - {""}) > min(0.8 * count, count - 2):
        return ()
    first = dict(zip(grid.header, grid.rows[0], strict=True))
    names = [name for name, cell in first.items() if name not in columns and not re.fullmatch(r"-?\d*[.,]\d+|", cell)]
    found = []
    for name in sorted(names, key=lambda name: is_numberlike(first[name]))[:_MOST_CANDIDATES]:
        cells = grid.column(name)
        cells = cells if all(cells) else filled_down(cells)
        most = count / 3 if is_numberlike(first[name]) else count / 1.5
        # One group's duplicate year is that group's fault, and shouldn't hide the column.
        if 1 < len(set(cells)) <= most and len(set(zip(cells, times, strict=True))) >= 0.95 * count:
            found.append(name)
    return tuple(found)


def _check_width(grid: Grid) -> None:
    if not grid.rows:
        raise InputError(msg("The table has no data rows."))
    if len(grid.header) > _MOST_COLUMNS:
        raise too_many_columns()


class _Parsed:
    """Every cell of a grid, read once; `table` then makes a series of some of its rows."""

    def __init__(self, grid: Grid, options: ReadOptions) -> None:
        self.grid = grid
        self.clock = clock = read_clock(grid, options)
        self.notes = [*grid.notes, *(clock.notes if clock else ())]
        taken = (*(clock.columns if clock else ()), options.group)
        cells = {
            name: column
            for name, column in zip(grid.header, zip(*grid.rows, strict=True), strict=True)
            if name not in taken
        }
        if clock is None:
            self.notes.append(msg("There is no time column, so the rows are taken in order, oldest first."))
        elif len(clock.columns) > 1:
            self.notes.append(msg("The time was put together from the columns {names}.", names=few(clock.columns)))
        elif options.time is None and not TIME.match(clock.columns[0]):
            self.notes.append(msg("The time was taken from {name}.", name=clip(clock.columns[0])))
        counters = [name for name, column in cells.items() if self._is_counter(name, column)]
        if counters:
            self.notes.append(msg("Columns that only count the rows were left out: {names}.", names=few(counters)))
        times = [name for name in cells if clock and repeats_time(grid, name)]
        if times:
            self.notes.append(msg("Further columns of times were left out: {names}.", names=few(times)))
        for name in {*counters, *times}:
            del cells[name]
        # One row is enough to refuse most tables that are too wide, before every cell is read.
        check_size(0, sum(is_numberlike(column[len(column) // 2]) for column in cells.values()))
        self.numbers = read_numbers(cells, options.decimal, grid.point_is_decimal)
        self.notes += self.numbers.notes
        if not self.numbers.names:
            raise InputError(msg("The table has no column of numbers besides its time."))
        check_size(0, len(self.numbers.names))

    def _is_counter(self, name: str, cells: tuple[str, ...]) -> bool:
        named = COUNTER.match(name) is not None
        leading = self.clock is not None and name == self.grid.header[0]
        if not (named or leading) or not all(re.fullmatch(r"\d{1,9}\.?|", cell) for cell in cells):
            return False
        numbers = [int(cell.rstrip(".")) for cell in cells if cell]
        if SURE_COUNTER.match(name):
            return True
        if len(numbers) < 3:
            return False
        if not named:
            return numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(cells)))
        # An index keeps its numbers when rows are sorted or filtered.
        near = min(numbers) <= len(cells) and max(numbers) < 3 * len(cells)
        unnamed = leading and name == "column 1" and numbers == sorted(numbers)
        return len(set(numbers)) == len(cells) and (near or unnamed)

    def _ends_with_total(self, rows: Ints) -> bool:
        """Whether the last row has no time, and is the sum or the mean of the rest in every column that it fills."""
        if len(rows) < 4 or (self.clock and self.clock.cells[rows[-1]]):
            return False
        last, rest = self.numbers.values[rows[-1]], self.numbers.values[rows[:-1]]
        filled = ~np.isnan(last) & (last != 0)
        sums, counts = np.nansum(rest, axis=0), np.sum(~np.isnan(rest), axis=0).clip(1)
        # With no time column, only the sums tell a total from data, so they must be exact.
        fits = np.isclose(last, sums, rtol=1e-3 if self.clock else 1e-9, atol=0)
        if self.clock:
            fits |= np.isclose(last, sums / counts, rtol=5e-3, atol=0)
        return filled.sum() >= (1 if self.clock else 2) and bool(fits[filled].all())

    def table(self, rows: Ints) -> Table:
        self._refuse_bad_cells(rows)
        notes = list(self.notes)
        if self._ends_with_total(rows):
            notes.append(msg("Rows of totals and means were left out: {labels}.", labels=self.grid.place(rows[-1])))
            rows = rows[:-1]
        time, rows = self._timeline(rows, notes)
        values, names = self.numbers.values[rows], self.numbers.names
        present = ~np.isnan(values)
        if not present.any():
            raise InputError(msg("The table has no data rows."))
        if not all(filled := np.any(present, axis=0).tolist()):
            notes.append(empty_columns_note([name for name, kept in zip(names, filled, strict=True) if not kept]))
            values, names = values[:, filled], tuple(name for name, kept in zip(names, filled, strict=True) if kept)
        # Portals list every year, with data or not. Under a lone column, blanks at the end ask for a forecast.
        used = np.flatnonzero(present.any(axis=1))
        start, stop = used[0], used[-1] + 1 if len(names) > 1 else len(rows)
        if stop - start < len(rows):
            bare = time.steps[:start] + time.steps[stop:]
            notes.append(
                msg(
                    "Rows at either end with no values were left out: {times}.",
                    times=few(map(time.label, bare), len(bare)),
                )
            )
            time, values = replace(time, steps=time.steps[start:stop]), values[start:stop]
        return Table(time, names, np.ascontiguousarray(values), (*notes, *_holes(time, names, values)))

    def _refuse_bad_cells(self, rows: Ints) -> None:
        bad = np.argwhere(self.numbers.bad[rows])
        if not len(bad):
            return
        row, name = rows[bad[0, 0]], self.numbers.names[bad[0, 1]]
        place, time = self.grid.place(row), self.clock.cells[row] if self.clock else ""
        raise InputError(
            msg(
                "The cell {cell} in column {name}, at {place}, isn't a number like the rest. "
                "Mend it, or empty it if it is missing.",
                cell=clip(self.grid.rows[row][self.grid.position(name)]),
                name=clip(name),
                place=msg("{name} ({time})", name=place, time=clip(time)) if time else place,
            )
        )

    def _timeline(self, rows: Ints, notes: list[Message]) -> tuple[Timeline, Ints]:
        """The timeline of these rows, and the rows in its order."""
        if (clock := self.clock) is None:
            return Timeline("", "row", tuple(range(1, len(rows) + 1))), rows
        name, steps = clock.columns[0], clock.steps[rows]
        if len(unreadable := rows[steps == UNREADABLE]):
            cell, place = clock.cells[unreadable[0]], self.grid.place(unreadable[0])
            if not cell:
                raise InputError(msg("Column {name} has no time at {place}.", name=clip(name), place=place))
            message = msg(
                "The cell {cell} in column {name}, at {place}, isn't a year, quarter, month or date like the rest.",
                cell=clip(cell),
                name=clip(name),
                place=place,
            )
            raise Ambiguous(message, "time") if 2 * len(unreadable) > len(rows) else InputError(message)
        period, steps = coarsened(clock.period, steps)
        order = np.argsort(steps, kind="stable")
        if len(clock.columns) > 1:
            name = "date" if period == "day" else "time"
        time = Timeline(
            name if name not in self.numbers.names else clock.columns[0],
            period,
            tuple(steps[order].tolist()),
            clock.fiscal,
        )
        self._refuse_repeats(time, rows[order])
        if period != clock.period:
            example = clock.cells[rows[order[0]]]
            notes.append(
                msg("Each date stands for its whole period: {cell} is {time}.", cell=example, time=time.labels[0])
            )
        rises = np.diff(steps)
        if (rises < 0).any():
            if period == "row" and (rises > 0).any():
                raise Ambiguous(
                    msg(
                        "The numbers in column {name} aren't in order. Write years in full, or choose the time column.",
                        name=clip(name),
                    ),
                    "time",
                )
            notes.append(msg("The rows were put in order of time, oldest first."))
        return time, rows[order]

    def _refuse_repeats(self, time: Timeline, rows: Ints) -> None:
        steps = np.array(time.steps)
        if not len(repeated := steps[1:][np.diff(steps) == 0]):
            return
        places = [self.grid.place(row) for row in rows[steps == repeated[0]]]
        label = time.label(int(repeated[0]))
        if len(places) == 2:
            raise InputError(
                msg("{time} occurs twice, at {places}. Each time needs one row.", time=label, places=few(places))
            )
        raise InputError(
            msg(
                "{time} occurs {count} times, at {places}. Each time needs one row.",
                time=label,
                count=len(places),
                places=few(places),
            )
        )


def _holes(time: Timeline, names: tuple[str, ...], values: Floats) -> Iterator[Message]:
    """Notes on the times that have no row and the cells that have no value."""
    if len(before := np.flatnonzero(np.diff(time.ticks) > 1)):
        yield msg(
            "The table has no rows for {times}.", times=few((_gap(time, i) for i in before.tolist()), len(before))
        )
    if len(missing := np.argwhere(np.isnan(values))):
        cells = (msg("{name} ({time})", name=clip(names[j]), time=time.label(time.steps[i])) for i, j in missing)
        yield msg(
            "These cells have no value, and count as missing, not as zero: {cells}.", cells=few(cells, len(missing))
        )


def _gap(time: Timeline, before: int) -> Argument:
    first, last = time.label(time.steps[before] + time.stride), time.label(time.steps[before + 1] - time.stride)
    return first if first == last else msg("{first} to {last}", first=first, last=last)
