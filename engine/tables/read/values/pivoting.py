"""Long tables, which have a row for each time and series, turned so that each series is a column."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....text import Message, msg
from ...limits import MAX_DRIVERS, MAX_ROWS, too_many_columns
from ...quoting import clip, few
from ..cells import is_missing, is_numberlike
from ..grid import Cell, filled_down, unique_names
from ..keys import Labels, by_preference, count_distinct, determines, find_keys, series_names, spelling_note
from ..words import CODE, MEASURE, PLACE, REMARK, SERIES, UNIT_HEADING, VALUE
from .clock import UNREADABLE, Clock
from .columns import Columns

_MOST_LABELS = 24
# More series than this side by side make a poor table to compare models on.
_HANDFUL = 20
_SAMPLE = 200


@dataclass(frozen=True)
class Keys:
    """The columns that tell apart the rows of one group and time. `unit` and `numeric` name other columns."""

    names: tuple[str, ...]
    labels: Labels
    unit: str | None
    numeric: tuple[str, ...]

    @property
    def value(self) -> str | None:
        """The column whose heading says only that it holds the values."""
        return next(filter(VALUE.match, self.numeric), None)

    @cached_property
    def series(self) -> list[str]:
        return series_names(self.labels, self.names)

    def is_measure(self, key: str) -> bool:
        """Whether it says what was measured: by its name, or since the unit goes with it."""
        units = self.labels[self.unit] if self.unit else ()
        return MEASURE.search(key) is not None or (len(set(units)) > 1 and determines(self.labels[key], units))

    @property
    def groups(self) -> tuple[str, ...]:
        """Those that could name groups, the likeliest first."""
        others = [key for key in self.names if not self.is_measure(key)]
        return tuple(sorted(others, key=lambda key: PLACE.search(key) is None))

    @property
    def make_one_table(self) -> bool:
        """Measures are one table's columns, and places are tables of their own, unless they are few and come mixed."""
        count = len(set(self.series))
        if not self.groups:
            return count <= MAX_DRIVERS + 1
        if count > _HANDFUL:
            return False
        # One column of numbers holds several measures, unless each key is plainly a place or a series' name.
        wholes = [key for key in self.groups if PLACE.search(key) or (self.value is None and SERIES.search(key))]
        alone = self.value is not None or len(self.numeric) == 1
        return len(self.groups) < len(self.names) or (alone and len(wholes) < len(self.names))


def keys_of(columns: Columns) -> Keys | None:
    """None unless many times repeat within a group, and some labels account for nearly all of that."""
    if columns.clock is None:
        return None
    count, times = len(columns.rows), list(zip(columns.groups, columns.clock.cells, strict=True))
    if count - len(set(times)) < (2 if any(map(MEASURE.search, columns.cells)) else max(2, count / 5)):
        return None
    labels = {name: filled_down(cells) for name, cells in columns.cells.items() if _holds_labels(name, cells)}
    for name in by_preference(labels)[_MOST_LABELS:]:
        del labels[name]
    # A duplicate row is its own fault, and shouldn't hide the keys or add to them.
    slack = max(1, min(count // 50, len(set(columns.clock.cells)) // 2))
    unit = next(filter(UNIT_HEADING.match, labels), None)
    names = find_keys({name: cells for name, cells in labels.items() if name != unit}, times, slack)
    # One measure in two units is two series.
    if unit and not determines(list(zip(columns.groups, *(labels[name] for name in names), strict=True)), labels[unit]):
        names.append(unit)
    if not names or count_distinct(times, *(labels[name] for name in names)) < min(0.95 * count, count - 1):
        return None
    numeric = [name for name, cells in columns.cells.items() if name not in names and _holds_numbers(cells)]
    return Keys(tuple(names), labels, unit, tuple(numeric))


def _holds_labels(name: str, cells: Sequence[str]) -> bool:
    if not cells[0] or VALUE.match(name) or re.fullmatch(r"-?\d*[.,]\d+", cells[0]):
        return False
    return len(set(cells)) <= len(cells) / (3 if _holds_numbers(cells) else 1.5)


def _holds_numbers(cells: Sequence[str]) -> bool:
    sample = [cell for cell in cells[:: len(cells) // _SAMPLE + 1] if not is_missing(cell)]
    return 3 * sum(cell[:1].isdigit() or is_numberlike(cell) for cell in sample) > len(sample)


def pivot(columns: Columns, clock: Clock, keys: Keys) -> Columns:
    """A row for each group and time. A column that is alike for all series at each time, such as rain, stays one."""
    wide, firsts = _wide_rows(columns.groups, clock, keys.series)
    series = list(zip(columns.groups, keys.series, strict=True))
    values = [name for name in keys.numeric if name == keys.value or not determines(series, columns.cells[name])]
    values = [name for name in values if not (CODE.search(name) or REMARK.search(name))] or list(keys.numeric)
    shared = [name for name in values if name != keys.value and determines(wide, columns.cells[name])]
    spread = [name for name in values if name not in shared]
    numbers = {name: j for j, name in enumerate(dict.fromkeys(keys.series))}
    # Groups that share no series would make a table far larger than the file.
    if len(firsts) * len(numbers) > max(10 * len(wide), 20 * MAX_ROWS):
        raise too_many_columns()
    where = np.full((len(numbers), len(firsts)), -1)
    where[[numbers[name] for name in keys.series], wide] = np.arange(len(wide))
    sources = [
        (label if name == keys.value or len(spread) == 1 else f"{name} {label}", name, where[j])
        for label, j in numbers.items()
        for name in spread
    ] + [(name, name, np.array(firsts)) for name in shared]
    header, renamed = unique_names(title for title, _, _ in sources)
    found = {title: (name, rows) for title, (_, name, rows) in zip(header, sources, strict=True)}

    def origin(row: int, title: str) -> Cell:
        name, rows = found.get(title, (title, firsts))
        return columns.origin(int(rows[row]), name)

    return Columns(
        {title: _taken(columns.cells[name], rows.tolist()) for title, (name, rows) in found.items()},
        clock.take(firsts),
        [columns.groups[row] for row in firsts],
        columns.rows[firsts],
        origin,
        (*columns.notes, *_notes(keys, [name for name in columns.cells if name not in values]), *renamed),
    )


def _taken(cells: Sequence[str], rows: list[int]) -> list[str]:
    return [cells[row] if row >= 0 else "" for row in rows]


def _wide_rows(groups: Sequence[str], clock: Clock, series: Sequence[str]) -> tuple[list[int], list[int]]:
    """The wide row of each long one, and a long row for each wide one. A faulty row gets its own, to be refused."""
    places: dict[tuple[object, ...], int] = {}
    seen: Counter[tuple[str, int, str]] = Counter()
    latest: dict[tuple[str, int, str], int] = {}
    wide: list[int] = []
    firsts: list[int] = []
    apart = (clock.steps == UNREADABLE) | clock.doubtful
    for row, key in enumerate(zip(groups, clock.steps.tolist(), series, strict=True)):
        place = places.setdefault((row,) if apart[row] else (*key[:2], seen[key]), len(places))
        if place == len(firsts):
            firsts.append(row)
        if seen[key]:
            firsts[wide[latest[key]]] = latest[key]
        seen[key] += 1
        latest[key] = row
        wide.append(place)
    return wide, firsts


def _notes(keys: Keys, unused: Sequence[str]) -> list[Message]:
    notes = [msg("The table is long, so each value of {names} became a column.", names=few(keys.names))]
    notes += [note for key in keys.names for note in spelling_note(keys.labels[key])]
    if keys.unit and keys.unit not in keys.names:
        units = dict(zip(keys.series, keys.labels[keys.unit], strict=True))
        pairs = (msg("{name} ({time})", name=clip(name), time=clip(unit)) for name, unit in units.items())
        notes.append(msg("The units are: {units}.", units=few(pairs, len(units))))
    if labels := [name for name in unused if name not in (*keys.names, keys.unit)]:
        notes.append(msg("Columns of labels and flags were left out: {names}.", names=few(labels)))
    return notes
