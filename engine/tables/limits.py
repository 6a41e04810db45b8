"""How large a file and a table may be."""

from ..errors import InputError
from ..text import msg

MEGABYTE = 2**20
MAX_BYTES = 20 * MEGABYTE
MAX_GROUPED_BYTES = 200 * MEGABYTE
MAX_ROWS = 5000
MAX_DRIVERS = 200
MAX_LINE = 250_000
MAX_CELL = 10_000
# Far past any measurement, and small enough that powers of it can be summed.
MAX_VALUE = 1e30


def check_size(rows: int, columns: int) -> None:
    """For one series, with `columns` of numbers besides its time."""
    if rows > MAX_ROWS:
        raise InputError(
            msg("The series has {count} rows, and the limit is {limit}.", count=f"{rows:,}", limit=f"{MAX_ROWS:,}")
        )
    if columns > MAX_DRIVERS + 1:
        raise too_many_columns()


def check_bytes(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise InputError(msg("The file is larger than the limit of {limit} MB.", limit=max_bytes // MEGABYTE))


def cell_limit(max_bytes: int) -> int:
    """Memory goes by cells rather than bytes, and an empty cell costs a file next to nothing."""
    return max_bytes // MEGABYTE * 150_000


def check_extent(lines: int, cells: int, max_bytes: int) -> None:
    most_lines = max_bytes // MEGABYTE * 10_000
    if lines > most_lines or cells > cell_limit(max_bytes):
        raise InputError(
            msg(
                "The file has more than {lines} lines or {cells} cells, counting empty ones. "
                "A series may have {rows} rows and {drivers} drivers.",
                lines=f"{most_lines:,}",
                cells=f"{cell_limit(max_bytes):,}",
                rows=f"{MAX_ROWS:,}",
                drivers=MAX_DRIVERS,
            )
        )


def too_long(row: int) -> InputError:
    return InputError(
        msg(
            "Row {number} is too long. A line may have {line} characters and a cell {cell}.",
            number=row,
            line=f"{MAX_LINE:,}",
            cell=f"{MAX_CELL:,}",
        )
    )


def too_many_columns() -> InputError:
    return InputError(
        msg(
            "The table has too many columns. The limit is a target and {drivers} drivers, besides the time.",
            drivers=MAX_DRIVERS,
        )
    )
