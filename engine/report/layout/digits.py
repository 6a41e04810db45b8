"""How many digits a column of numbers is shown with, on a page or in a file."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TypeGuard

from ...sheet import Cell


def is_number(cell: Cell) -> TypeGuard[int | float]:
    return isinstance(cell, int | float) and math.isfinite(cell)


def sizes_of(cells: Iterable[Cell]) -> list[int | float]:
    """Of the numbers that aren't zero, from the smallest."""
    return sorted(abs(cell) for cell in cells if is_number(cell) and cell)


def without_dust(cells: Sequence[Cell]) -> list[Cell]:
    """What rounding leaves of a zero, such as least squares' bias, is shown as zero."""
    dust = 1e-12 * min(max(sizes_of(cells), default=0.0), 1.0)
    return [0.0 if is_number(cell) and 0 < abs(cell) < dust else cell for cell in cells]


def decimals(cells: Iterable[Cell]) -> int | None:
    """The same decimals down a column, enough for about four digits; None where the sizes differ too much."""
    sizes = sizes_of(cells)
    if all(isinstance(size, int) for size in sizes):
        return 0
    typical = sizes[(len(sizes) - 1) // 2]
    if typical < 1e-4 or sizes[-1] >= min(1e10, 100 * typical):
        return None
    return max(0, 3 - math.floor(math.log10(max(typical, sizes[-1] / 10))))


def decimals_for_sums(rows: Iterable[Iterable[Cell]]) -> int | None:
    """Enough for four digits of the largest amount, and two decimals if that is under a thousand."""
    places = decimals(sizes_of(cell for row in rows for cell in row if isinstance(cell, float))[-1:])
    return places and max(places, 2)


def places_of(cells: Sequence[Cell]) -> list[int | None]:
    """Each cell's decimals: the column's, or None where those don't suit it and it takes four digits of its own.

    A few values that dwarf the rest, such as an exploding model's errors, don't set the column's decimals.
    """
    sizes = sizes_of(cells)
    bound = 100 * sizes[(len(sizes) - 1) // 2] if sizes else math.inf
    places = decimals(size for size in sizes if size < bound)
    if places is None:
        return [None] * len(cells)
    # Numbers that were rounded already would gain nothing but zeros.
    places = next((fewer for fewer in range(places) if all(round(size, fewer) == size for size in sizes)), places)
    return [
        places if isinstance(cell, float) and abs(cell) < bound and (not cell or round(cell, places)) else None
        for cell in cells
    ]


def exact_places(cells: Sequence[Cell], usual: Sequence[int | None]) -> list[int | None]:
    """As many decimals as any of the numbers was typed with, and no fewer than `usual`."""
    typed = (len(f"{Decimal(f'{size:.12g}'):f}".partition(".")[2]) for size in sizes_of(cells))
    places = max([*typed, *filter(None, usual)], default=0)
    return [places if is_number(cell) else None for cell in cells]


def is_published(value: float) -> bool:
    """Whether it has so few digits that they were typed, and not computed."""
    return 1e-4 <= abs(value) < 1e10 and math.isclose(value, float(f"{value:.6g}"), rel_tol=1e-12)


def own_places(cell: Cell) -> int | None:
    """Of a number that stands alone: those that it was published with, or else enough for four digits."""
    if not (isinstance(cell, float) and is_number(cell) and cell):
        return None
    return exact_places([cell], ())[0] if is_published(cell) else decimals([cell])
