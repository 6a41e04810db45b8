"""Which of a file's lines are rows of data."""

import re
from collections.abc import Sequence
from functools import cache

from ..cells import is_missing, is_numberlike, to_ascii
from ..grid import Line
from ..values.periods import readings
from ..words import SPAN, SUMMARY, TIME, UNIT

SAMPLE_CELLS = 20_000
_SAMPLE_LINES = 60
# A shortcut for long files: a row that starts with a plain number or date is data.
_PLAIN_KEY = re.compile(r"\d\d++|\d++\.\d++|\d++[-/.]\d++[-/.][\d :]++")
_MISTYPED_TIME = re.compile(r"(?=.*\d)[^=]{2,20}")
_FIGURES = re.compile(r"\d+(?:[.,]\d+)?")
_USUAL_YEARS = range(1700, 2101)


class Body:
    """What the rows look like, judged from a sample: the columns that hold values, and the time's among them."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._readings = cache(readings)
        size = max(5, min(_SAMPLE_LINES, SAMPLE_CELLS // len(lines[0].cells)))
        sample = [line.cells for line in [*lines[: -1 : len(lines) // size + 1], lines[-1]]]
        # Where all rows are called totals or means, that is the name of what they measure.
        ordinary = [cells for cells in sample if not _is_statistic(next(filter(None, cells)))]
        sample = ordinary if sum(any(map(self.is_value, cells)) for cells in ordinary) > 1 else sample
        counts = [sum(map(self.is_value, filter(None, cells))) for cells in sample]
        ranked = sorted(filter(None, counts)) or [0]
        sample = [cells for cells, n in zip(sample, counts, strict=True) if 2 * n > ranked[3 * len(ranked) // 4]]
        columns = [[cell for cell in column if not is_missing(cell)] for column in zip(*sample, strict=True)]
        self.valued = [
            j for j, cells in enumerate(columns) if cells and 2 * sum(map(self.is_value, cells)) >= len(cells)
        ]
        self.time = next((j for j in self.valued if self._are_times(columns[j])), None)
        self._key = next(iter(self.valued), 0) if self.time is None else self.time
        self.periods = 0 if self.time is None else len(set(filter(self._readings, columns[self.time])))

    def _are_times(self, cells: Sequence[str]) -> bool:
        """Rainfall of 1200 to 1900 mm reads as years too, but seldom as usual ones or in order."""
        times = list(filter(None, map(self._readings, cells)))
        years = [time["year"] for time in times if "year" in time]
        likely = sum(year in _USUAL_YEARS for year in years) >= 0.8 * len(years) or years == sorted(years)
        return len(times) >= max(2, len(cells) / 2) and likely

    def is_value(self, cell: str) -> bool:
        return is_numberlike(cell) or bool(self._readings(cell))

    def words(self, cells: Sequence[str]) -> int:
        """How many of the columns of values have words in this row."""
        return sum(not (self.is_value(cells[j]) or is_missing(cells[j])) for j in self.valued if cells[j])

    def has_numbers(self, cells: Sequence[str]) -> bool:
        """Whether numbers outweigh words, the time aside."""
        others = [cells[j] for j in self.valued if j != self.time and not is_missing(cells[j])]
        return bool(others) and 2 * sum(map(self.is_value, others)) >= len(others)

    def _is_mostly_values(self, cells: Sequence[str]) -> bool:
        words = self.words(cells)
        return any(cells[j] for j in self.valued) and (not words or (words == 1 and self.has_numbers(cells)))

    def is_full(self, cells: Sequence[str]) -> bool:
        """A time, and a value in every other column."""
        return (
            self.time is not None
            and bool(self._readings(cells[self.time]))
            and all(self.is_value(cells[j]) for j in self.valued)
        )

    def is_preface(self, cells: Sequence[str], following: Sequence[str]) -> bool:
        """The first and the last year, on a line above a wider table."""
        years = list(filter(None, cells))
        wider = len(self.valued) > 3 and len(years) == 2 and self.time is not None
        return wider and all(map(self._readings, years)) and years[0] <= following[self._key] <= years[1]

    def is_lone_number(self, cells: Sequence[str]) -> bool:
        """One that is no time, with nothing beside it, where rows have a time and values."""
        filled = list(filter(None, cells))
        timed = self.time is not None and len(self.valued) > 1
        return timed and len(filled) == 1 and is_numberlike(filled[0]) and not self._readings(filled[0])

    def is_summary(self, cells: Sequence[str]) -> bool:
        """A total, a mean or a rate of change. Among single years, so is a row for 1991-1995."""
        labels = [next(filter(None, cells)), cells[self._key]]
        spanning = self.time is not None and SPAN.match(to_ascii(labels[1]))
        return bool(spanning) or any(map(_is_statistic, labels))

    def holds(self, cells: Sequence[str]) -> bool:
        """Whether this is a row of data wherever it stands. One with a typo is, so that it gets refused and mended."""
        key = cells[self._key]
        if (self._key == 0 and _PLAIN_KEY.fullmatch(key)) or (self.time is not None and self._readings(key)):
            return True
        if self.is_summary(cells) or TIME.match(key):
            return False
        if self.time is None:
            return is_numberlike(key) or self._is_mostly_values(cells)
        if all(len(cell) < 40 and UNIT.fullmatch(cell) for cell in cells if cell) or numbers_the_columns(cells):
            return False
        mistyped = is_missing(key) or key.isdigit() or _MISTYPED_TIME.fullmatch(key) is not None
        return mistyped and (self.has_numbers(cells) or is_numberlike(key))

    def continues(self, line: Line, rows: Sequence[Line]) -> bool:
        """Whether a line beside the nearest of `rows` has numbers like theirs, and so is data whatever its label."""
        cells = line.cells
        if self.time is None or abs(line.number - rows[0].number) > 1 or not self.has_numbers(cells):
            return False
        if self.is_summary(cells) or cells[0].startswith("#") or TIME.match(cells[self.time]):
            return False
        filled = (j for j in self.valued if j != self.time and not is_missing(cells[j]))
        alike = [_is_like(cells[j], [row.cells[j] for row in rows]) for j in filled]
        return 2 * sum(alike) > len(alike) and not numbers_the_columns(cells)


def _is_like(cell: str, others: Sequence[str]) -> bool:
    """Whether its figures are within a factor of three of theirs. The decimal mark isn't known yet, so it is rough."""
    figures = (_FIGURES.search(each) for each in (cell, *others))
    own, *rest = (float(found[0].replace(",", ".")) if found else None for found in figures)
    sizes = [size for size in rest if size is not None]
    return is_numberlike(cell) and own is not None and bool(sizes) and min(sizes) / 3 <= own <= 3 * max(sizes)


def _is_statistic(label: str) -> bool:
    return SUMMARY.match(to_ascii(label[:60])) is not None


def numbers_the_columns(cells: Sequence[str]) -> bool:
    """Statistical forms have a row of 甲, 1, 2, 3 or (1), (2), (3) under the header."""
    marks = [to_ascii(cell).strip("()") for cell in cells if cell]
    if len(marks) < 3:
        return False
    marks = marks[1:] if marks[0] in ("甲", "A", "栏次") else marks
    return marks == [str(j + 1) for j in range(len(marks))]
