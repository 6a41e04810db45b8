"""Tables of the data themselves."""

from collections.abc import Mapping

from ...sheet import Sheet
from ...tables.table import Table, Timeline
from ...text import Message, msg


def time_heading(time: Timeline) -> str | Message:
    return time.name or msg("Row")


def long_table(tables: Mapping[str, Table], group_column: str) -> Sheet:
    """The groups' tables, one under another, with every column that any of them has."""
    fullest = sorted(tables.values(), key=lambda table: -len(table.names))
    names = list(dict.fromkeys(name for table in fullest for name in table.names))
    rows = []
    for group, table in tables.items():
        for label, values in zip(table.time.labels, table.values.tolist(), strict=True):
            rows.append((group, time_cell(label), *map(dict(zip(table.names, values, strict=True)).get, names)))
    return Sheet(msg("Data"), [group_column, time_heading(fullest[0].time), *names], rows)


def time_cell(label: str) -> int | str:
    """A year or a row's number is a number, as spreadsheets and data frames expect."""
    return int(label) if label.isdecimal() else label
