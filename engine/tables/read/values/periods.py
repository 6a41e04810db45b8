"""One cell's text as a year, a quarter, a month or a date."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import Literal

from ..cells import FLAG, to_ascii
from ..words import MONTHS

# In order of preference, where a whole column can be read in several ways: 2000-01, 2001-02 are fiscal years.
Reading = Literal["year", "fiscal", "quarter", "month", "day_first", "month_first"]

_LAST_YEAR_OF_TWO_DIGITS = 2045
_EXCEL_EPOCH = date(1899, 12, 30).toordinal()
_Y = r"(?P<y>1\d{3}|2[0-2]\d\d)"
_YY = r"(?P<y>1\d{3}|2[0-2]\d\d|\d\d)"
_M = r"(?P<m>\d\d?)"
_D = r"(?P<d>\d\d?)"
_NAME = r"(?P<m>[^\W\d]{2,10})\.?"
_Q = r"(?P<q>[1-4一二三四])"
# Read as a whole year, half a year's figure would look like a collapse.
_PART_OF_YEAR = rf"ytd|part|half|[hqs]\d|\d+[hqm]|\w*(?:半年|季|月)|(?:{'|'.join(MONTHS)})\b"
_REMARK = rf"[aefpr]| (?:est|pro[jv])\.?| ?\((?!{_PART_OF_YEAR})\w+\.?\)| \d\)|规划|预测|预计|现状"
_AFTER_YEAR = rf"(?:[.,]0+| ?年[度末底]?| ?\[yr\d{{4}}\])?(?:{_REMARK})?"
_CLOCK = r"(?:[ t]\d\d?:\d\d[\d:.]*(?: ?[ap]m)?(?: ?(?:z|utc|[-+][\d:]+))?)?"


def _forms(*patterns: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(pattern + f"{FLAG}?", re.I) for pattern in patterns)


_FORMS = _forms(
    rf"(?:fy|wy|yr|y|x|f|')? ?{_Y}{_AFTER_YEAR}",
    rf"(?:fy ?)?{_Y} ?[-/] ?(?P<next>\d\d|\d{{4}})(?:年度?)?",
    rf"{_Y}[-/ .:_]?[qkt]{_Q}",
    rf"{_Y} ?年 ?第?{_Q}季度?",
    rf"[qkt]{_Q}[-/ .']?{_YY}",
    rf"{_Q}(?:q|\. ?quartal|(?:st|nd|rd|th) quarter)[-/ ]?{_YY}",
    rf"{_Y}(?:[-/]|[- ]?m| ?年 ?){_M} ?(?:月份?)?",
    rf"{_M}[-/]{_Y}",
    rf"{_NAME}[-/ ,']*{_YY}",
    rf"{_Y}[-/ 年]?{_NAME}",
    rf"{_Y} ?[-/.年] ?{_M} ?[-/.月] ?{_D}日?{_CLOCK}",
    rf"{_D}(?:\.|st|nd|rd|th)?[-/ ]?{_NAME}[-/ ,]*{_YY}{_CLOCK}",
    rf"{_NAME} {_D}(?:st|nd|rd|th)?,? {_Y}{_CLOCK}",
    rf"(?P<a>\d\d?)[-/.] ?(?P<b>\d\d?)[-/.] ?{_YY}{_CLOCK}",
)
# These look like any other number, so they count only in a column that is known to hold the time.
_NUMERIC_FORMS = _forms(
    rf"{_Y}\.?(?P<m>\d\d)",
    rf"{_M}\.{_Y}",
    rf"{_Y}(?P<m>\d\d)(?P<d>\d\d)",
    r"(?P<y>[12][,. ']\d{3})",
    r"(?P<serial>[1-6]\d{4})",
)
_QUARTER = re.compile(rf"(?:[qt第]|quarter |qtr ?)?{_Q}(?:季度?|q|\.0|\. ?quartal|(?:st|nd|rd|th) quarter)?", re.I)
_NUMBER = re.compile(r"m?(\d\d?)(?:月份?|日|\.0)?", re.I)
# Yearbooks print 二〇一九年 and 2 0 1 9.
_SPELLED_YEAR = re.compile(r"^(?:[一二][〇○零一二三四五六七八九]{3}|[12](?: \d){3})")
_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789", " ")
_TWO_DIGITS = re.compile(r"[\d〇○零一二三四五六七八九] ?[\d〇○零一二三四五六七八九]")
_ENDING = re.compile(rf"(?:(?<![a-z])(?:{_REMARK})|{FLAG})$", re.I)
_ISO_DATE = re.compile(r"(?:19|20)\d\d-\d\d-\d\d")
_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4}


def readings(cell: str, numeric: bool = False) -> dict[Reading, int]:
    """The cell's step (see Timeline) under each way of reading it; empty if it isn't a time."""
    if len(cell) > 40 or not _TWO_DIGITS.search(cell):
        return {}
    if _ISO_DATE.fullmatch(cell):  # A shortcut for long daily files.
        return dict(_steps({"y": cell[:4], "m": cell[5:7], "d": cell[8:]}))
    text = _SPELLED_YEAR.sub(lambda year: year[0].translate(_DIGITS), to_ascii(cell))
    found: dict[Reading, int] = {}
    for form in _FORMS + _NUMERIC_FORMS if numeric else _FORMS:
        if match := form.fullmatch(text):
            found.update(_steps(match.groupdict()))
    return found


def with_octobers(cells: Sequence[str]) -> list[str]:
    """Kept as a number, October's 2019.10 loses its zero."""
    if not any(re.fullmatch(r"\d{4}\.(?:0[1-9]|1[12])", cell) for cell in cells[:100]):
        return list(cells)
    return [re.sub(r"^\d{4}\.1$", r"\g<0>0", cell) for cell in cells]


def has_remark(time: str, reading: Reading) -> bool:
    """Whether it can be read so without its ending: 2019* and 2030 (plan) can, but not the month 2019 Feb."""
    bare, endings = _ENDING.subn("", to_ascii(time))
    return bool(endings) and reading in readings(bare, numeric=True)


def quarter_of(cell: str) -> int | None:
    match = _QUARTER.fullmatch(to_ascii(cell))
    return "1234一二三四".index(match["q"]) % 4 + 1 if match else _ROMAN.get(cell)


def month_of(cell: str) -> int | None:
    number = day_of(cell) or MONTHS.get(cell.lower().removesuffix("."))
    return number if number and number <= 12 else None


def day_of(cell: str) -> int | None:
    match = _NUMBER.fullmatch(to_ascii(cell))
    return int(match[1]) if match else None


def _steps(parts: dict[str, str]) -> Iterator[tuple[Reading, int]]:
    if "serial" in parts:
        yield "day_first", _EXCEL_EPOCH + int(parts["serial"])
        yield "month_first", _EXCEL_EPOCH + int(parts["serial"])
        return
    year = int(re.sub(r"\D", "", parts["y"]))
    if year < 100:
        year = _LAST_YEAR_OF_TWO_DIGITS - (_LAST_YEAR_OF_TWO_DIGITS - year) % 100
    if "next" in parts:
        if int(parts["next"]) in (year + 1, (year + 1) % 100):
            yield "fiscal", year
    elif "q" in parts:
        if quarter := quarter_of(parts["q"]):
            yield "quarter", year * 4 + quarter - 1
    elif "a" in parts:
        yield from _date("day_first", year, int(parts["b"]), int(parts["a"]))
        yield from _date("month_first", year, int(parts["a"]), int(parts["b"]))
    elif "m" not in parts:
        yield "year", year
    elif month := month_of(parts["m"]):
        if "d" in parts:
            yield from _date("day_first", year, month, int(parts["d"]))
            yield from _date("month_first", year, month, int(parts["d"]))
        else:
            yield "month", year * 12 + month - 1


def _date(reading: Reading, year: int, month: int, day: int) -> Iterator[tuple[Reading, int]]:
    with suppress(ValueError):
        yield reading, date(year, month, day).toordinal()
