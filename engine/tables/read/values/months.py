"""A table of years by twelve months, as one monthly series."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ....errors import InputError
from ....text import Message, msg
from ...quoting import few
from ..cells import is_numberlike
from ..grid import Cell, Grid, unique_names
from ..options import ReadOptions
from .clock import Clock, time_cells
from .periods import month_of

_UNNAMED = re.compile(r"column \d+")


def month_columns(header: Sequence[str]) -> dict[str, int]:
    """The twelve columns that are a year's months, each with its number; empty if there are none."""
    # With no header, a thirteenth after the year is the year's total.
    if len(header) in (13, 14) and all(map(_UNNAMED.fullmatch, header)):
        return {name: month for month, name in enumerate(header[1:13], start=1)}
    months = {name: month for name in header if (month := month_of(name.rpartition(" ")[2]))}
    return months if sorted(months.values()) == list(range(1, 13)) else {}


def stacking_note(grid: Grid, clock: Clock | None) -> list[Message]:
    if clock is None or clock.period != "year" or not month_columns(grid.header):
        return []
    return [msg("Twelve columns look like months. They can be stacked into one monthly series.")]


def stack_months(grid: Grid, options: ReadOptions) -> tuple[Grid, Callable[[int, str], Cell]]:
    """Twelve rows for each of the grid's, and the way back from a cell of those to the grid's own."""
    months, time = month_columns(grid.header), time_cells(grid, options)[0]
    if not months or len(time) != 1:
        raise InputError(msg("Months can be stacked only where there is a column of years and one for each month."))
    others = [name for name in grid.header if name not in months]
    kept = [name for name in others if name in (*time, options.group) or not any(map(is_numberlike, grid.column(name)))]
    above = {name.rpartition(" ")[0] for name in months} - {"", "column"}
    header = unique_names([*kept, "month", above.pop() if len(above) == 1 else "value"])[0]
    labels, places = [grid.position(name) for name in kept], {grid.position(name): m for name, m in months.items()}
    rows = tuple((*(row[j] for j in labels), str(month), row[at]) for row in grid.rows for at, month in places.items())
    notes = [msg("The twelve columns of months were stacked into one monthly series.")]
    if lost := [name for name in others if name not in kept]:
        notes.append(msg("Columns that aren't times were left out: {names}.", names=few(lost)))

    def origin(row: int, name: str) -> Cell:
        return row // 12, name if name in kept else list(months)[row % 12]

    lines = tuple(line for line in grid.lines for _ in months)
    return replace(grid, header=header, rows=rows, lines=lines, notes=(*grid.notes, *notes)), origin
