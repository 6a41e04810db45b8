"""The timeline of one series, or the question that its times raise."""

from datetime import date

import numpy as np

from ....arrays import Ints
from ....text import Message, msg
from ...aggregate import year_of
from ...quoting import clip, few
from ...table import Period, Timeline, month_numbers
from ..grid import Cell, Grid
from ..options import Ambiguous, ReadOptions, Unreadable
from .clock import UNREADABLE, Clock, coarsened
from .columns import Columns

# The months in which water years start, the commonest first.
_STARTS = (10, 4, 7, 9, 11, 6, 5, 8, 3, 12, 2)


class Timing:
    """Lays rows of `columns` along their clock. `grid` is where a refusal points."""

    def __init__(self, grid: Grid, columns: Columns, clock: Clock, options: ReadOptions) -> None:
        self.grid, self.columns, self.clock, self.options = grid, columns, clock, options

    def timeline(self, rows: Ints, notes: list[Message]) -> tuple[Timeline, Ints]:
        """The timeline of these rows, and the rows in its order."""
        clock, name = self.clock, self.clock.columns[0]
        self._refuse_unreadable(rows)
        self._ask_if_mistyped(rows)
        period, steps = self._periods(rows, notes)
        order = np.argsort(steps, kind="stable")
        joined = "date" if period == "day" else "time"
        heading = joined if len(clock.columns) > 1 and joined not in self.columns.cells else name
        time = Timeline(heading, period, tuple(steps[order].tolist()), clock.fiscal)
        self._refuse_repeats(time, rows[order])
        if period != clock.period:
            example = clock.cells[rows[order[0]]]
            notes.append(
                msg("Each date stands for its whole period: {cell} is {time}.", cell=example, time=time.labels[0])
            )
        rises = np.diff(steps)
        if (rises < 0).any():
            if period == "row" and (rises > 0).any():
                question = msg(
                    "The numbers in column {name} aren't in order. Write years in full, or choose the time column.",
                    name=clip(name),
                )
                raise Ambiguous(question, "time")
            notes.append(msg("The rows were put in order of time, oldest first."))
        return time, rows[order]

    def _place(self, row: int) -> Message:
        return self.grid.place(self.columns.rows[row])

    def _cells(self, rows: Ints) -> tuple[Cell, ...]:
        return tuple(self.columns.origin(row, name) for row in rows.tolist() for name in self.clock.columns)

    def _refuse_unreadable(self, rows: Ints) -> None:
        if not len(bad := rows[self.clock.steps[rows] == UNREADABLE]):
            return
        name, cell, place = clip(self.clock.columns[0]), self.clock.cells[bad[0]], self._place(bad[0])
        if not cell:
            raise Unreadable(msg("Column {name} has no time at {place}.", name=name, place=place), self._cells(bad))
        message = msg(
            "The cell {cell} in column {name}, at {place}, isn't a year, quarter, month or date like the rest.",
            cell=clip(cell),
            name=name,
            place=place,
        )
        raise Ambiguous(message, "time") if 2 * len(bad) > len(rows) else Unreadable(message, self._cells(bad))

    def _ask_if_mistyped(self, rows: Ints) -> None:
        if len(odd := rows[self.clock.doubtful[rows]]):
            question = msg(
                "{cell} in column {name}, at {place}, doesn't fit the times round it. "
                "Mend it if it is mistyped, or take the times as written.",
                cell=clip(self.clock.cells[odd[0]]),
                name=clip(self.clock.columns[0]),
                place=self._place(odd[0]),
            )
            raise Ambiguous(question, "as_written", self._cells(odd))

    def _periods(self, rows: Ints, notes: list[Message]) -> tuple[Period, Ints]:
        """Events such as floods fall on any day, so their dates don't tell the length of a row's period."""
        period, steps = self.clock.period, self.clock.steps[rows]
        coarse = coarsened(period, steps)
        if period not in ("day", "month") or len(set(steps)) < 4 or coarse[0] == "quarter":
            return coarse
        months = month_numbers(period, steps)
        gaps = np.diff(np.sort(months))
        if gaps.mean() < 2 or len(set(gaps)) == 1:
            return coarse
        if self.options.per or self.options.as_written:
            return period, steps
        if gaps.mean() >= 9 and (start := _year_start(months)):
            if start > 1:
                notes.append(msg("There is one date in each water year, taken to start in month {month}.", month=start))
            return "year", year_of(months, start)
        if period == "day" and np.median(gaps) >= 2 and len({date.fromordinal(day).day for day in steps}) > 4:
            question = msg(
                "The dates in column {name} are irregular and far apart, as those of floods are. "
                "Combine the rows into years, or take the times as written.",
                name=clip(self.clock.columns[0]),
            )
            raise Ambiguous(question, "per")
        return coarse

    def _refuse_repeats(self, time: Timeline, rows: Ints) -> None:
        steps = np.array(time.steps)
        if not len(repeated := steps[1:][np.diff(steps) == 0]):
            return
        twins = rows[steps == repeated[0]]
        label, places = time.label(int(repeated[0])), few(map(self._place, twins), len(twins))
        if len(twins) == 2:
            message = msg("{time} occurs twice, at {places}. Each time needs one row.", time=label, places=places)
        else:
            message = msg(
                "{time} occurs {count} times, at {places}. Each time needs one row.",
                time=label,
                count=len(twins),
                places=places,
            )
        raise Unreadable(message, self._cells(twins))


def _year_start(months: Ints) -> int | None:
    """The month with which years must start for each date to have its own: January, unless October fits better."""
    years = {start: year_of(months, start) for start in (1, *_STARTS)}
    fitting = [start for start, each in years.items() if len(set(each)) == len(each)]
    gapless = [start for start in fitting if start in (1, 10) and np.ptp(years[start]) < len(months)]
    return next(iter(gapless + fitting), None)
