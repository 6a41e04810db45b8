"""What the user may settle about a file, and how large it may be."""

from dataclasses import dataclass
from typing import Literal

from ..errors import InputError
from ..text import Message, msg

MEGABYTE = 2**20
MAX_BYTES = 20 * MEGABYTE
MAX_GROUPED_BYTES = 200 * MEGABYTE
MAX_ROWS = 5000
MAX_DRIVERS = 200

ENCODINGS = ("utf-8", "gb18030", "big5", "utf-16", "cp1252", "cp1250", "cp1251", "cp1254", "shift_jis", "euc-kr")

Option = Literal["encoding", "sheet", "decimal", "day_first", "time", "group"]


@dataclass(frozen=True)
class ReadOptions:
    """None is automatic. `decimal` is "." or ","; `time` is a column's name, or "" for a table without one."""

    encoding: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    day_first: bool | None = None
    time: str | None = None
    group: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(msg("The decimal mark is a point or a comma, not {mark}.", mark=self.decimal))


AUTOMATIC = ReadOptions()


class Ambiguous(InputError):
    """The file can be read in more than one way; `option` is the field of ReadOptions that settles it."""

    def __init__(self, message: Message, option: Option) -> None:
        super().__init__(message)
        self.option = option

    def __reduce__(self) -> tuple[type["Ambiguous"], tuple[Message, Option]]:
        return Ambiguous, (self.message, self.option)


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


def too_many_columns() -> InputError:
    return InputError(
        msg(
            "The table has too many columns. The limit is a target and {drivers} drivers, besides the time.",
            drivers=MAX_DRIVERS,
        )
    )
