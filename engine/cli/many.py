"""The command line's output for many groups."""

import csv
import json
import math
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from ..analysis.outlook import Outlook
from ..groups.comparison import GroupComparison
from ..report.sheets import groups as sheets
from ..tables.source import Provenance, Source
from ..text import Message, _
from .printing import print_lines, print_sheet

BAR_WIDTH = 30


def print_groups(comparison: GroupComparison, provenance: Provenance) -> None:
    if provenance.kind != "upload":
        print_lines(f"- {provenance.label}")
    print_lines(*(f"- {note}" for note in comparison.shared_notes))
    for target, overall in comparison.targets.items():
        print_lines("", target, " ".join(map(str, overall.verdict)), "")
        print_sheet(sheets.overall_ranking(overall))
        print_lines("", *sheets.ranking_notes(overall), "")
        print_sheet(sheets.by_group(overall))
        if comparison.analysis.outlook != Outlook():
            for sheet in (sheets.forecasts(overall, last_only=True), sheets.without_forecast(overall)):
                if sheet.rows:
                    print_lines("", sheet.title)
                    print_sheet(sheet)


def write_json(comparison: GroupComparison) -> None:
    for number, (group, text) in enumerate(comparison.json_by_group()):
        print("," if number else "{", json.dumps(group, ensure_ascii=False), ": ", text, sep="")
    print("}")


def write_groups(source: Source) -> None:
    """As `write_csv` does for one table, with the group in the first column."""
    sheet, timed = sheets.long_table(source.tables, source.group or ""), bool(source.table().time.name)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for group, time, *cells in (sheet.header, *sheet.rows):
        numbers = (
            cell if not isinstance(cell, float) else "" if math.isnan(cell) else repr(cell).removesuffix(".0")
            for cell in cells
        )
        writer.writerow([group, *([time] if timed else []), *numbers])


def report_left_out(failed: Mapping[str, Message]) -> None:
    lines = (_("{name} was left out. {reason}", name=group, reason=reason) for group, reason in failed.items())
    print_lines(*lines, file=sys.stderr)


@contextmanager
def progress_line() -> Iterator[Callable[[int, int], None] | None]:
    """A bar on standard error that is wiped at the end; None where that is not a terminal."""
    if not sys.stderr.isatty():
        yield None
        return

    def draw(done: int, count: int) -> None:
        bar = ("#" * (BAR_WIDTH * done // count)).ljust(BAR_WIDTH, ".")
        text = _("Groups compared: {done} of {count}.", done=done, count=count)
        print(f"\r{bar} {text}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        print("\r" + " " * 79, end="\r", file=sys.stderr, flush=True)
