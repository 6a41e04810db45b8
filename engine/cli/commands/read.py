"""`fewcast read`: the table as understood."""

import argparse
import csv
import math
import sys

from ...report.sheets.data import long_table
from ...tables import write_csv
from ...tables.source import Source
from ...text import msg
from ..opening import open_source
from ..options.reading import add_reading
from ..output import report_left_out, write_text


def declare(command: argparse.ArgumentParser) -> None:
    add_reading(command)


def run(options: argparse.Namespace) -> None:
    source, saved = open_source(options)
    if options.per:  # Combining rows drops or scales incomplete periods, which the CSV can't say.
        notes = [(group, note) for group, table in source.tables.items() for note in table.notes]
        write_text(
            (msg("{name}: {reason}", name=group, reason=note) if group else note for group, note in notes), sys.stderr
        )
    if not source.shows_all(group := saved.view.group if saved else None):
        sys.stdout.write(write_csv(source.table(group)))
        return
    _write_groups(source)
    report_left_out(source.refused)


def _write_groups(source: Source) -> None:
    """As `write_csv` does for one table, with the group in the first column."""
    sheet, timed = long_table(source.tables, source.group or ""), bool(source.table().time.name)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for group, time, *cells in (sheet.header, *sheet.rows):
        numbers = (
            cell if not isinstance(cell, float) else "" if math.isnan(cell) else repr(cell).removesuffix(".0")
            for cell in cells
        )
        writer.writerow([group, *([time] if timed else []), *numbers])
