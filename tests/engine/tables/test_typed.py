from datetime import date

import pytest

from engine.errors import InputError
from engine.tables import Timeline, steps_of

TIMES = {
    "year": Timeline("t", "year", (2018, 2019)),
    "fiscal": Timeline("t", "year", (2018, 2019), fiscal=True),
    "quarter": Timeline("t", "quarter", (8076, 8077)),
    "month": Timeline("t", "month", (24228, 24229)),
    "day": Timeline("t", "day", (date(2019, 1, 1).toordinal(),)),
    "row": Timeline("", "row", (1, 2)),
}


@pytest.mark.parametrize(
    ("period", "typed", "first", "last"),
    [
        ("year", 2030, "2030", "2030"),
        ("year", "２０３０年", "2030", "2030"),
        ("year", "2030-06", "2030", "2030"),
        ("fiscal", "2030/31", "2030/31", "2030/31"),
        ("fiscal", "2011-12", "2011/12", "2011/12"),
        ("quarter", "2021Q4", "2021-Q4", "2021-Q4"),
        ("quarter", "2021年第二季度", "2021-Q2", "2021-Q2"),
        ("quarter", "2030年", "2030-Q1", "2030-Q4"),
        ("month", " 2030 ", "2030-01", "2030-12"),
        ("month", "2011-12", "2011-12", "2011-12"),
        ("month", 202403, "2024-03", "2024-03"),
        ("month", "2024q2", "2024-04", "2024-06"),
        ("day", "Feb 2024", "2024-02-01", "2024-02-29"),
        ("day", "31.03.2024", "2024-03-31", "2024-03-31"),
        ("row", 8, "8", "8"),
    ],
)
def test_a_typed_time_covers_its_steps(period, typed, first, last):
    steps = steps_of(TIMES[period], typed)
    assert (TIMES[period].label(steps[0]), TIMES[period].label(steps[-1])) == (first, last)


@pytest.mark.parametrize(("period", "typed"), [("year", "soon"), ("day", "01/02/2024"), ("row", "2024-03")])
def test_what_is_no_time_or_two_is_refused_with_an_example(period, typed):
    with pytest.raises(InputError, match=f"{typed} .* like {TIMES[period].labels[-1]}"):
        steps_of(TIMES[period], typed)
