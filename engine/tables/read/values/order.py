"""What the order of a file's rows says about their times: that one is mistyped, or that a year is a water year."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

import numpy as np

from ....arrays import Bools, Ints
from ....text import Message, msg
from ...quoting import clip
from ...table import Period
from ..options import Ambiguous, NamedBy

# Further than any yearbook's first row or any plan's last.
_FAR_YEARS = 75
_STEPS_A_YEAR: dict[Period, int] = {"year": 1, "quarter": 4, "month": 12, "day": 365}
_YEAR_AND_MONTH = re.compile(r"(\d{4})(-([MQ]?)(\d\d?)(?:-\d+)?)")


def mistyped(steps: Ints, period: Period, series: Iterable[object]) -> Bools:
    """The rows whose time doesn't fit the others of their series."""
    members = defaultdict(list)
    for row, (name, step) in enumerate(zip(series, steps.tolist(), strict=True)):
        if step >= 0:
            members[name].append(row)
    found = np.zeros(len(steps), dtype=bool)
    for rows in members.values():
        if len(rows) > 3 and period != "row":
            found[rows] = _out_of_place(steps[rows], period)
    return found


def _out_of_place(steps: Ints, period: Period) -> Bools:
    found, ranked, rises = np.zeros(len(steps), dtype=bool), np.sort(steps), np.diff(steps)
    gaps, far = np.diff(ranked), _FAR_YEARS * _STEPS_A_YEAR[period]
    usual = np.sort(gaps)[len(gaps) // 2 - 1]
    for end in (0, -1):
        if gaps[end] >= max(far, 5 * usual):
            found |= steps == ranked[end]
    # 2042 after 2023: two digits have changed places.
    if period == "year" and gaps[-1] > usual > 0 and sorted(str(ranked[-1])) == sorted(str(ranked[-2] + usual)):
        found |= steps == ranked[-1]
    if 0 < min((rises > 0).sum(), (rises < 0).sum()) <= max(1, len(rises) / 4):
        # Its neighbours leave room that no row fills. A time that occurs twice is refused as that.
        low, high = (steps[:-2], steps[2:]) if np.median(rises) > 0 else (steps[2:], steps[:-2])
        room = (high - low >= 1.8 * usual) & (np.searchsorted(ranked, high) == np.searchsorted(ranked, low, "right"))
        once = np.searchsorted(ranked, steps[1:-1], "right") - np.searchsorted(ranked, steps[1:-1]) == 1
        found[1:-1] |= room & once & (high > low)
    return found


def in_calendar_years(times: list[str], column: str, named_by: NamedBy | None) -> tuple[list[str], list[Message]]:
    """Where January follows December within a year, that year is a water year, and some months lie in another."""
    found = {time: _YEAR_AND_MONTH.fullmatch(time) for time in times}
    parts = {
        time: (int(part[1]), 3 * int(part[4]) - 2 if part[3] == "Q" else int(part[4]), part[2])
        for time, part in found.items()
        if part
    }
    months = [month for month, _ in groupby(parts[time][:2] for time in times if time in parts)]
    if (start := _first_month(months) or _first_month(months[::-1])) is None:
        return times, []
    if named_by is None:
        question = msg(
            "In column {name}, January follows December within one year, as in a water year. "
            "Choose whether each is named by the year in which it starts or ends.",
            name=clip(column),
        )
        raise Ambiguous(question, "named_by")
    shift = -1 if named_by == "end" else 0
    moved = {time: f"{year + shift + (month < start)}{rest}" for time, (year, month, rest) in parts.items()}
    year = months[0][0]
    note = msg(
        "Column {name} holds water years: {year} starts in {month}.",
        name=clip(column),
        year=str(year),
        month=f"{year + shift}-{start:02}",
    )
    return [moved.get(time, time) for time in times], [note]


def _first_month(months: Sequence[tuple[int, int]]) -> int | None:
    """That of the water year, if the months run on in order, and the year changes elsewhere than at January."""
    steps = [(later - earlier) % 12 for (_, earlier), (_, later) in pairwise(months)]
    if 2 * max(steps.count(1), steps.count(3)) <= len(steps):
        return None
    years = [[month for _, month in run] for _, run in groupby(months, key=lambda time: time[0])]
    turning = [i for i, year in enumerate(years) if year[-1] < year[0] and year != sorted(year, reverse=True)]
    start = min((years[i][0] for i in turning), default=1)
    # One January with last year's number is a typo, and the year after it starts in February.
    following = [years[i + 1][0] for i in turning if i + 1 < len(years)]
    return start if start > 1 and max(following, default=start) >= start else None
