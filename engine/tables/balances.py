"""Columns that a table of sectors implies and does not hold: their total, or what they leave of it."""

from dataclasses import dataclass

from ..arrays import Floats
from ..text import Message, msg
from .rounding import DECIMALS
from .table import Table


@dataclass(frozen=True)
class Balance:
    """The new column `name`: the sum of the columns `added`, less those `taken`."""

    name: str
    added: tuple[str, ...]
    taken: tuple[str, ...] = ()

    def of(self, table: Table) -> Floats:
        values: Floats = table.columns(self.added).sum(axis=1) - table.columns(self.taken).sum(axis=1)
        return values.round(DECIMALS)

    @property
    def note(self) -> Message:
        if self.taken:
            return msg(
                "{name} is what is left of {total} after {parts}.", name=self.name, total=self.added, parts=self.taken
            )
        return msg("{name} is the sum of {parts}.", name=self.name, parts=self.added)
