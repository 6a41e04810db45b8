"""Numbers by period, as they are typed on the page and on the command line: `2030:270, 2035:280`."""

import math
import re
import unicodedata
from collections.abc import Mapping

from ..errors import InputError
from ..tables.quoting import clip
from ..text import msg
from .outlook import Schedule


def read_schedule(text: str) -> float | dict[str, float]:
    """One number, or periods each with its own. A comma parts them, so it can't also group digits."""
    pairs = [part.rpartition(":") for part in _parts(text)]
    stated = {period.strip(): _number(value, text) for period, _, value in pairs}
    if len(pairs) == 1 and "" in stated:
        return stated[""]
    if not pairs or "" in stated or len(stated) < len(pairs):
        raise _unreadable(text)
    return stated


def write_schedule(schedule: Schedule) -> str:
    if isinstance(schedule, Mapping):
        return ", ".join(f"{period}: {value:.15g}" for period, value in schedule.items())
    return f"{schedule:.15g}"


def read_numbers(text: str) -> tuple[float, ...]:
    try:
        return tuple(float(part.removesuffix("%")) for part in _parts(text))
    except ValueError:
        raise InputError(msg("Write numbers with commas between them, not {text}.", text=clip(text))) from None


def _parts(text: str) -> list[str]:
    """Chinese keyboards give full-width digits and marks."""
    return [part.strip() for part in re.split("[,;、]", unicodedata.normalize("NFKC", text)) if part.strip()]


def _number(part: str, text: str) -> float:
    try:
        value = float(part)
    except ValueError:
        raise _unreadable(text) from None
    if not math.isfinite(value):
        raise _unreadable(text)
    return value


def _unreadable(text: str) -> InputError:
    return InputError(
        msg(
            "{text} can't be read. Write one number with no separators, or each period once, like 2030:270, 2035:280.",
            text=clip(text),
        )
    )
