"""What the user may settle about a file."""

from dataclasses import dataclass
from typing import Literal

from ...errors import InputError
from ...text import Message, msg
from .grid import Cell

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


class Unreadable(InputError):
    """`cells` are those of the grid that are at fault, as (row index, column name)."""

    def __init__(self, message: Message, cells: tuple[Cell, ...] = ()) -> None:
        super().__init__(message)
        self.cells = cells


class Ambiguous(Unreadable):
    """The file can be read in more than one way; `option` is the field of ReadOptions that settles it."""

    def __init__(self, message: Message, option: Option, cells: tuple[Cell, ...] = ()) -> None:
        super().__init__(message, cells)
        self.option = option

    def __reduce__(self) -> tuple[type["Ambiguous"], tuple[Message, Option, tuple[Cell, ...]]]:
        return Ambiguous, (self.message, self.option, self.cells)
