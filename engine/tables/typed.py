"""A time that the user types, in any form that a file may use, as steps of a table's timeline."""

import re
from functools import lru_cache

import numpy as np

from ..errors import InputError
from ..text import msg
from .quoting import clip
from .read.cells import to_ascii
from .read.values.periods import readings
from .table import Period, Timeline, first_steps, month_numbers


def steps_of(time: Timeline, typed: str | int) -> range:
    """Every step that `typed` covers, whether or not the table has or could have a row there.

    In a monthly table, 2030 is twelve steps; in a yearly one, 2030-06 is the step of 2030.
    So `[0]` is where something starts, and `[-1]` where it ends.
    """
    text = " ".join(to_ascii(str(typed)).split())
    if (steps := _covered(time.period, text)) is None:
        example = time.label(time.steps[-1])
        raise InputError(
            msg("{text} can't be read as one time. Write it like {example}.", text=clip(text), example=example)
        )
    return steps


@lru_cache(maxsize=1024)
def _covered(own: Period, text: str) -> range | None:
    if own == "row":
        return range(int(text), int(text) + 1) if re.fullmatch(r"\d{1,15}", text) else None
    found = readings(text, numeric=True)
    if own == "year" and "fiscal" in found:
        return range(found["fiscal"], found["fiscal"] + 1)
    days = [np.array([day, day]) for reading, day in found.items() if reading in ("day_first", "month_first")]
    for period in ("year", "quarter", "month"):
        if period in found:
            days.append(first_steps("day", month_numbers(period, found[period] + np.arange(2))) - [0, 1])
    ends = days if own == "day" else [first_steps(own, month_numbers("day", pair)) for pair in days]
    steps = {range(first, last + 1) for first, last in ends}
    return steps.pop() if len(steps) == 1 else None
