"""Sheets as CSV that Excel opens with its Chinese intact and its text inert."""

import csv
import io
import math

from ...sheet import Cell, Sheet
from ...tables.source import Provenance
from ...text import show

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def to_csv(sheet: Sheet, provenance: Provenance | None = None) -> bytes:
    """Data that are not the user's own say what they are in a last line."""
    text = io.StringIO()
    label = [] if provenance is None or provenance.kind == "upload" else [[f"# {provenance.label}"]]
    csv.writer(text).writerows([map(_field, row) for row in (sheet.header, *sheet.rows, *label)])
    return text.getvalue().encode("utf-8-sig")


def is_formula(text: str) -> bool:
    return text.lstrip().startswith(FORMULA_STARTS)


def _field(cell: Cell) -> str | int | float:
    if isinstance(cell, int | float):
        return cell if math.isfinite(cell) else ""
    text = "" if cell is None else show(cell)
    return f"'{text}" if is_formula(text) else text
