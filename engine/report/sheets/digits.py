"""How many digits a column of numbers is shown with, on a page or in a file."""

import math
from collections.abc import Iterable, Sequence
from typing import TypeGuard

from ...sheet import Cell
from ...text import show


def is_number(cell: Cell) -> TypeGuard[int | float]:
    return isinstance(cell, int | float) and math.isfinite(cell)


def without_dust(cells: Sequence[Cell]) -> list[Cell]:
    """What rounding leaves of a zero, such as least squares' bias, is shown as zero."""
    dust = 1e-12 * min(max((abs(cell) for cell in cells if is_number(cell)), default=0.0), 1.0)
    return [0.0 if is_number(cell) and 0 < abs(cell) < dust else cell for cell in cells]


def decimals(cells: Iterable[Cell]) -> int | None:
    """The same decimals down a column, enough for about four digits; None where the sizes differ too much."""
    sizes = sorted(abs(cell) for cell in cells if is_number(cell) and cell)
    if all(isinstance(size, int) for size in sizes):
        return 0
    typical = sizes[(len(sizes) - 1) // 2]
    if typical < 1e-4 or sizes[-1] >= min(1e10, 100 * typical):
        return None
    return max(0, 3 - math.floor(math.log10(max(typical, sizes[-1] / 10))))


def shown(cells: Sequence[Cell]) -> list[str]:
    """A column as text. Whole numbers are counts and years, and get no separators.

    A few values that dwarf the rest, such as an exploding model's errors, don't set the decimals.
    """
    sizes = sorted(abs(cell) for cell in cells if is_number(cell) and cell)
    bound = 100 * sizes[(len(sizes) - 1) // 2] if sizes else math.inf
    places = decimals(size for size in sizes if size < bound)

    def text(cell: Cell) -> str:
        if places is not None and isinstance(cell, float) and abs(cell) < bound and not vanishes(cell, places):
            return f"{cell:z,.{places}f}"
        return show(cell)

    return list(map(text, cells))


def vanishes(value: float, places: int) -> bool:
    """Whether a number that isn't zero would be shown as zero."""
    return value != 0 and round(value, places) == 0
