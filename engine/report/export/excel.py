"""A document as an Excel workbook: one worksheet a section, with native charts."""

import io
import math
import re
from collections.abc import Collection
from functools import cache, partial
from typing import Any

import xlsxwriter

from ...errors import InputError
from ...sheet import Cell, Sheet
from ...tables.quoting import clip
from ...text import _, msg, show, width_of
from ..figures.style import BLUE, ORANGE
from ..sheets.digits import decimals, is_number
from ..sheets.layout import Entry, Verbatim, is_text, lay_out
from .document import Chart, Document, Section, Shaded, Text

NAME_LENGTH = 31
MOST_ROWS = 1_048_000
TEXT_WIDTH = 100
NARROWEST, WIDEST = 11, 44
LINE_HEIGHT = 15
CHART_SIZE, CHART_ROWS = {"width": 720, "height": 380}, 20
DASHES = {"dot": "round_dot", "dash": "dash", "dashdot": "dash_dot", "longdash": "long_dash"}
WRAPPED: dict[str, Any] = {"text_wrap": True, "valign": "top"}
STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 14},
    "heading": {"bold": True, "font_size": 12},
    "verdict": {"bold": True},
    "note": {"font_color": "#52606D"},
    "equation": {"font_name": "Consolas"},
}
HEADER = {"bold": True, "text_wrap": True, "valign": "vcenter", "bottom": 1, "bg_color": "#F4F6F8"}
HEAT = {"type": "3_color_scale", "min_color": ORANGE, "mid_color": "#FFFFFF", "max_color": "#56B4E9"}
HEAT_RANGE = {"min_value": -100, "mid_value": 0, "max_value": 60} | dict.fromkeys(
    ("min_type", "mid_type", "max_type"), "num"
)


def to_workbook(document: Document) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": document.labelled("Fewcast")})
        for section in document.sections:
            if section.blocks_for("xlsx"):
                _Worksheet(book, document, section).fill()
    return file.getvalue()


def sheet_name(title: str, taken: Collection[str]) -> str:
    """Excel allows 31 UTF-16 units, bars some characters and the name History, and ignores case."""
    legal = " ".join(re.sub(r"[\[\]:*?/\\'\x00-\x1f\ud800-\U0010ffff]", " ", title).split()) or "_"
    used, name, number = (
        {"history", *map(str.lower, taken)},
        clip(legal, NAME_LENGTH),
        1,
    )
    while name.lower() in used:
        number += 1
        name = f"{legal[: NAME_LENGTH - 4].strip()} {number}"
    return name


class _Worksheet:
    """A section's blocks, one under another."""

    def __init__(self, book: Any, document: Document, section: Section) -> None:
        self.book, self.document, self.section = book, document, section
        self.page = book.add_worksheet(sheet_name(show(section.title), book.sheetnames))
        self.format = cache(lambda **properties: book.add_format(properties))
        self.blocks = section.blocks_for("xlsx")
        self.widths = _widths([block.sheet if isinstance(block, Chart) else block for block in self.blocks])
        self.row = 0

    def fill(self) -> None:
        page, provenance = self.page, self.document.provenance
        page.hide_gridlines(2)
        page.set_landscape()
        page.fit_to_pages(1 + len(self.widths) // 25, 0)
        for column, width in enumerate(self.widths):
            page.set_column(column, column, width)
        first = self.section is self.document.sections[0]
        self._cell(0, 0, self.document.title if first else self.section.title, self.format(**STYLES["title"]))
        origin = _("{name}: {reason}", name=provenance.label, reason=provenance.name)
        self._cell(1, 0, origin, self.format(**STYLES["note"]))
        self.row = 3
        # A chart comes first, where it is seen, even if its table is the last.
        places = {}
        for block in self.blocks:
            if isinstance(block, Chart) and block.series:
                places[id(block)], self.row = self.row, self.row + CHART_ROWS
        for block in self.blocks:
            if isinstance(block, Text):
                self._text(block)
            elif isinstance(block, Sheet):
                self._table(block)
            elif isinstance(block, Chart):
                header = self._table(block.sheet)
                if block.series:
                    page.insert_chart(places[id(block)], 0, self._chart(block, header), {"object_position": 2})

    def _cell(self, row: int, column: int, cell: Cell, style: Any) -> None:
        """The typed methods never make a formula or a link of text, as `write` would."""
        if is_number(cell):
            self.page.write_number(row, column, cell, style)
        elif is_text(cell) and (text := show(cell)).startswith("<r>"):
            # XlsxWriter would take this for its own markup, unless it comes in pieces.
            self.page.write_rich_string(row, column, text[0], text[1], text[2:], style)
        elif is_text(cell):
            self.page.write_string(row, column, text, style)

    def _text(self, text: Text) -> None:
        style, span = self.format(**WRAPPED, **STYLES.get(text.style, {})), 1
        while span < len(self.widths) and sum(self.widths[:span]) < TEXT_WIDTH:
            span += 1
        for paragraph in text.paragraphs:
            if span > 1:
                self.page.merge_range(self.row, 0, self.row, span - 1, "", style)
            self._cell(self.row, 0, paragraph, style)
            self._heighten(self.row, 1.05 * width_of(paragraph) / sum(self.widths[:span]))
            self.row += 1
        self.row += text.style != "heading"

    def _heighten(self, row: int, lines: float) -> None:
        """Spreadsheets can't be relied on to fit a row to its wrapped text."""
        self.page.set_row(row, min(409, LINE_HEIGHT * math.ceil(lines) + 3))

    def _table(self, sheet: Sheet) -> int:
        """Returns the row of its header."""
        if self.row + len(sheet.rows) > MOST_ROWS:
            raise InputError(msg("There are more rows than a worksheet can hold. Export fewer groups at a time."))
        self._cell(self.row, 0, self.document.labelled(sheet.title), self.format(bold=True))
        header, last = self.row + 1, self.row + 1 + len(sheet.rows)
        for at, column in enumerate(lay_out(sheet)):
            side, indent = "left" if column.is_text else "right", int(column.is_text and at > 0)
            self._cell(header, at, column.heading, self.format(**HEADER, align=side, indent=indent))
            style = cache(partial(self.format, **WRAPPED, align=side, indent=indent))
            for row, entry in enumerate(column.entries, header + 1):
                digits = "General" if isinstance(sheet, Verbatim) else _number_format(entry)
                self._cell(row, at, entry.value, style(num_format=digits, bold=entry.lowest))
        for row, line in enumerate([sheet.header, *sheet.rows], header):
            fills = (
                width_of(show(cell)) / (width - 2)
                for cell, width in zip(line, self.widths, strict=False)
                if is_text(cell)
            )
            if (fullest := max(fills, default=0)) > 1:
                self._heighten(row, fullest)
        if isinstance(sheet, Shaded):
            self.page.conditional_format(header + 1, 1, last, len(sheet.header) - 1, HEAT | HEAT_RANGE)
        if header < 6 and sheet is self.blocks[-1]:
            self.page.freeze_panes(header + 1, 1)
        self.row = last + 2
        return header

    def _chart(self, chart: Chart, header: int) -> Any:
        """Every name is a reference to a cell, since a name given as text can be read as a formula."""
        name, last = self.page.name, header + len(chart.sheet.rows[: chart.rows])
        drawn = self.book.add_chart({"type": chart.kind})
        for heading, line in chart.series.items():
            column = chart.sheet.header.index(heading)
            appearance: dict[str, Any]
            if line is None:
                dot = {"type": "circle", "size": 5 if last - header < 120 else 2}
                appearance = {
                    "line": {"none": True},
                    "marker": dot | {"fill": {"color": "#1F2933"}, "border": {"color": "#1F2933"}},
                }
            elif chart.kind == "bar":
                appearance = {"fill": {"color": line.get("color", BLUE)}, "gap": 60}
            else:
                appearance = {
                    "line": {"color": line["color"], "width": 1.75, "dash_type": DASHES.get(line["dash"], "solid")}
                }
            places = {"categories": [name, header + 1, 0, last, 0], "values": [name, header + 1, column, last, column]}
            drawn.add_series({"name": [name, header, column], **places, **appearance})
        values = {"num_format": "General", "major_gridlines": {"visible": True, "line": {"color": "#E4E7EB"}}}
        drawn.set_x_axis(values if chart.kind == "bar" else {"label_position": "low"})
        names = {"reverse": True, "interval_unit": 1, "label_position": "low", "num_font": {"size": 8}}
        drawn.set_y_axis(names if chart.kind == "bar" else values)
        drawn.set_title({"name": [name, header - 1, 0], "name_font": {"size": 12}})
        drawn.set_legend({"position": "bottom"})
        drawn.set_size(CHART_SIZE)
        return drawn


def _number_format(entry: Entry) -> str:
    """A number that exploded is still in its cell, and reads as the word."""
    if entry.exploded:
        return f'"{entry.text}";"{entry.text}"'
    if not isinstance(entry.value, float):
        return "General"
    places = decimals([entry.value]) if entry.places is None else entry.places
    return "0.000E+00" if places is None else f"#,##0.{'0' * places}".rstrip(".")


def _widths(blocks: list[Any]) -> list[int]:
    """Wide enough for each column's text, and for its heading on two lines. Text alone gets one wide column."""
    widths: dict[int, int] = {}
    for sheet in blocks:
        for column, heading in enumerate(sheet.header if isinstance(sheet, Sheet) else ()):
            texts = {row[column] for row in sheet.rows if is_text(row[column])}
            words = [*show(heading).split(), *map(show, texts)]
            needed = max(NARROWEST, width_of(show(heading)) // 2 + 2, *map(width_of, words)) + 3
            widths[column] = max(widths.get(column, 0), min(needed, WIDEST))
    spare = TEXT_WIDTH - sum(widths.values())
    return [*widths.values(), *([spare] if spare > 0 else [])]
