"""Units that a file gives apart from its names, in a row or a column of their own."""

import re
from collections.abc import Iterable

from ...text import is_chinese
from .words import TIME

# Besides blanks: dashes, and the widths and types in a USGS file.
_NO_UNIT = re.compile(r"[-—–/]*|\d+[sdn]")
_BRACKETED = re.compile(r"[(（\[](.*)[)）\]]$")


def with_unit(name: str, cell: str) -> str:
    """The time keeps its name, which it is known by, and so does a column that has brackets already."""
    unit = " ".join(cell.split())
    unit = bare[1] if (bare := _BRACKETED.match(unit)) else unit
    if not name or _NO_UNIT.fullmatch(unit) or TIME.match(name) or _BRACKETED.search(name):
        return name
    return f"{name}（{unit}）" if is_chinese(name) else f"{name} ({unit})"


def have_units(names: Iterable[str]) -> bool:
    """Whether a table's next version must be read with its units, to get these names again."""
    return any(map(_BRACKETED.search, names))
