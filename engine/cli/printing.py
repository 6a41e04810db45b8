"""Results as text for a terminal."""

import unicodedata
from typing import TextIO

from ..comparing.comparison import Comparison
from ..report.sheets.comparison import sat_out, scoreboard, scoreboard_notes
from ..report.sheets.forecast import forecast_table, outlooks
from ..sheet import Sheet
from ..tables.source import Provenance
from ..text import _, show, width_of
from ..validation.verdict import verdict


def print_comparison(comparison: Comparison, provenance: Provenance) -> None:
    forecast = comparison.forecast() if comparison.forecast_wanted else None
    for note in (*([provenance.label] if provenance.kind != "upload" else []), *comparison.plan.notes):
        print_lines(f"- {note}")
    for target, results in comparison.targets.items():
        print_lines("", target, " ".join(map(str, verdict(results))), "")
        print_sheet(scoreboard(results))
        print_lines("", *scoreboard_notes(results))
        print_lines(*(_("{name}: {reason}", name=name, reason=reason) for name, reason in sat_out(results).rows))
        if forecast:
            print_lines("", _("Forecast (model: {model})", model=forecast.model.name))
            print_sheet(forecast_table(forecast, target))
            print_lines(*outlooks(forecast, target))


def print_sheet(sheet: Sheet) -> None:
    rows = [[show(cell) for cell in row] for row in (sheet.header, *sheet.rows)]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for first, *rest in rows:
        cells = (" " * (width - width_of(cell)) + cell for cell, width in zip(rest, widths[1:], strict=True))
        print_lines("  ".join([first + " " * (widths[0] - width_of(first)), *cells]))


def print_lines(*lines: object, file: TextIO | None = None) -> None:
    """Control characters in users' text are dropped, so that it can't drive the terminal."""
    for line in lines:
        print("".join(character for character in str(line) if unicodedata.category(character) != "Cc"), file=file)
