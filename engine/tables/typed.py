"""A time that the user types, in any form that a file may use, as steps of a table's timeline."""

import re
from datetime import date

from ..errors import InputError
from ..text import msg
from .quoting import clip
from .read.cells import to_ascii
from .read.values.periods import readings
from .table import MONTHS_IN, Timeline


def steps_of(time: Timeline, typed: str | int) -> range:
    """Every step that `typed` covers, whether or not the table has or could have a row there.

    In a monthly table, 2030 is twelve steps; in a yearly one, 2030-06 is the step of 2030.
    So `[0]` is where something starts, and `[-1]` where it ends.
    """
    text = " ".join(to_ascii(str(typed)).split())
    if time.period == "row":
        if re.fullmatch(r"\d{1,15}", text):
            return range(int(text), int(text) + 1)
        raise _unreadable(time, text)
    found = readings(text, numeric=True)
    if time.period == "year" and "fiscal" in found:
        return range(found["fiscal"], found["fiscal"] + 1)
    months = [(step * MONTHS_IN[period], MONTHS_IN[period]) for period, step in found.items() if period in MONTHS_IN]
    spans = [(_first_day(start), _first_day(start + count) - 1) for start, count in months]
    spans += [(day, day) for reading, day in found.items() if reading in ("day_first", "month_first")]
    steps = {range(_step(time, first), _step(time, last) + 1) for first, last in spans}
    if len(steps) != 1:
        raise _unreadable(time, text)
    return steps.pop()


def _first_day(month: int) -> int:
    return date(month // 12, month % 12 + 1, 1).toordinal()


def _step(time: Timeline, ordinal: int) -> int:
    day = date.fromordinal(ordinal)
    return ordinal if time.period == "day" else (day.year * 12 + day.month - 1) // MONTHS_IN[time.period]


def _unreadable(time: Timeline, text: str) -> InputError:
    example = time.label(time.steps[-1])
    return InputError(
        msg("{text} can't be read as one time. Write it like {example}.", text=clip(text), example=example)
    )
