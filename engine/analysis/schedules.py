"""Numbers by period, as they are typed on the page and on the command line: `2030:270, 2035:280`."""

import math
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress

from ..errors import InputError
from ..tables.quoting import clip
from ..text import msg
from .outlook import Schedule


def read_schedule(text: str) -> float | dict[str, float]:
    """One number, or periods each with its own. A comma parts them, so it can't also group digits."""
    pairs = [part.rpartition(":") for part in _parts(text)]
    stated = {period.strip(): read_number(value) for period, _, value in pairs}
    if len(pairs) == 1 and "" in stated:
        return stated[""]
    if not pairs or "" in stated or len(stated) < len(pairs):
        raise InputError(
            msg(
                "{text} can't be read. Write one number with no separators, or each period once, "
                "like 2030:270, 2035:280.",
                text=clip(text),
            )
        )
    return stated


def write_schedule(schedule: Schedule) -> str:
    if isinstance(schedule, Mapping):
        return ", ".join(f"{period}: {value:.15g}" for period, value in schedule.items())
    return f"{schedule:.15g}"


def read_numbers(text: str) -> tuple[float, ...]:
    return tuple(read_number(part.removesuffix("%")) for part in _parts(text))


def read_number(text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(value := float(unicodedata.normalize("NFKC", text))):
            return value
    raise InputError(msg("{text} is not a number. Write it with a decimal point and no separators.", text=clip(text)))


def _parts(text: str) -> list[str]:
    """Chinese keyboards give full-width digits and marks."""
    return [part.strip() for part in re.split("[,;、]", unicodedata.normalize("NFKC", text)) if part.strip()]
