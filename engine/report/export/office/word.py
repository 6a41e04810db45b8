"""A document in Word, with real styles, numbered captions, and tables and charts that can be edited."""

import io
import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import pairwise
from typing import Any

import plotly.graph_objects as go
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Mm
from docx.text.paragraph import Paragraph

from ....progress import pulse
from ....sheet import Sheet
from ....text import _, show, width_of
from ...layout.table import Column, rows_of
from ..document import Block, Document, Figures, Section, Text, printable, sheet_of
from ..drawing import Panel
from ..drawing.translate import drawing_of, title_of
from ..paper import BOLD, abridged, parts_of, shares_of
from .charts import Plotter, is_sideways
from .embedding import embed
from .styles import TABLE_STYLE, TEXT_WIDTH, blank_document

# Characters of a table that fit across the page, and the rows of one that is never broken by a page's end.
PAGE_WIDTH = 100
UNBROKEN_ROWS = 16
PLOT_MM, PANEL_MM = 68, 48
PARAGRAPH_STYLES = {
    "heading": "Heading 2",
    "subheading": "Heading 3",
    "list": "List Bullet",
    "note": "Note",
    "warning": "Warning",
    "equation": "Equation",
    "references": "Bibliography",
}


def to_word(document: Document) -> bytes:
    writer, file = _Writer(document), io.BytesIO()
    word, about = writer.word, writer.word.core_properties
    about.title, about.author, about.comments = printable(document.labelled(document.title))[:255], "", ""
    about.created = about.modified = datetime.now(UTC)
    writer.paragraph(show(document.title), "Title")
    writer.paragraph(show(document.origin), "Subtitle")
    for section in document.sections_for("docx"):
        writer.section(section)
    writer.paragraph(show(document.colophon), "Note")
    _field(word.sections[0].footer.paragraphs[0], "PAGE", "1")
    word.save(file)
    return file.getvalue()


class _Writer:
    def __init__(self, document: Document) -> None:
        self.document, self.word = document, blank_document()
        # Looking a style up by name, as python-docx does for each paragraph, takes most of the time.
        self.styles = {style.name: style.style_id for style in self.word.styles}
        self.counts: Counter[str] = Counter()
        self.introduction: Paragraph | None = None

    def section(self, section: Section) -> None:
        self.introduction = None
        if section.appendix:
            self.counts["appendix"] += 1
            title = _("Appendix {letter}: {title}", letter=chr(64 + self.counts["appendix"]), title=section.title)
            self.paragraph(title, "Appendix Heading").paragraph_format.page_break_before = self.counts["appendix"] == 1
        else:
            self.paragraph(show(section.title), "Heading 1")
        for block in section.blocks:
            self._block(block, numbered=not section.appendix)

    def paragraph(self, text: str, style: str, paragraph: Paragraph | None = None) -> Paragraph:
        paragraph = paragraph or self.word.add_paragraph()
        paragraph._p.style = self.styles[style]
        paragraph.add_run(printable(text))
        return paragraph

    def _block(self, block: Block, numbered: bool) -> None:
        if isinstance(block, Text):
            style = "subheading" if block.style == "heading" and not numbered else block.style
            written = [self.paragraph(text, PARAGRAPH_STYLES.get(style, "Body Text")) for text in block.paragraphs]
            if block.style not in ("list", "paragraph"):
                self.introduction = written[-1] if block.style == "introduction" else None
        elif isinstance(block, Figures):
            for figure in block.draw():
                self._figure(figure)
        elif sheet := sheet_of(block):
            self._tables(sheet)

    def _caption(self, kind: str, title: str) -> Paragraph:
        """Word renumbers these fields, and the reference in the paragraph before, when the chapter joins a report."""
        self.counts.update([kind, "bookmark"])
        number, mark = str(self.counts[kind]), f"_Ref9000{self.counts['bookmark']:05}"
        label, identity = f"{kind}\N{NO-BREAK SPACE}", {qn("w:id"): str(self.counts["bookmark"])}
        caption = self.paragraph(label, "Caption")
        caption._p.append(OxmlElement("w:bookmarkStart", identity | {qn("w:name"): mark}))
        _field(caption, f"SEQ {kind} \\* ARABIC", number)
        caption._p.append(OxmlElement("w:bookmarkEnd", identity))
        caption.add_run(printable(f"\N{EN SPACE}{self.document.labelled(title)}"))
        if self.introduction is not None:
            before, after = _(" See {reference}.", reference="|").split("|")
            self.introduction.paragraph_format.keep_with_next = True
            self.introduction.add_run(before + label)
            _field(self.introduction, f"REF {mark} \\h", number)
            self.introduction.add_run(after)
            self.introduction = None
        return caption

    def _tables(self, sheet: Sheet) -> None:
        columns, hidden = abridged(sheet)
        for number, part in enumerate(parts_of(columns, PAGE_WIDTH)):
            if number:
                caption = self.paragraph(_("{title}, continued", title=self.document.labelled(sheet.title)), "Caption")
            else:
                caption = self._caption(_("Table {number}", number="").strip(), show(sheet.title))
            caption.paragraph_format.keep_with_next = True
            self._table(part)
        self.paragraph(show(hidden) if hidden else "", "Note" if hidden else "Table Text")

    def _table(self, columns: list[Column]) -> None:
        rows = rows_of(columns)
        table = self.word.add_table(len(rows) + 1, len(columns), TABLE_STYLE)
        table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
        widths = [Emu(int(TEXT_WIDTH * share)) for share in shares_of(columns, PAGE_WIDTH)]
        for column, width in zip(table.columns, widths, strict=True):
            column.width = width
        after_numbers = [column for before, column in pairwise(columns) if column.is_text and not before.is_text]
        for at, row in enumerate(table.rows):
            pulse()
            marks = ("w:cantSplit", *(() if at else ("w:tblHeader",)))
            row._tr.get_or_add_trPr().extend(map(OxmlElement, marks))
            for cell, column, width in zip(row.cells, columns, widths, strict=True):
                cell.width, cell.vertical_alignment = width, WD_CELL_VERTICAL_ALIGNMENT.CENTER
                text, style = (
                    (column.entries[at - 1].text, "Table Text") if at else (_heading(column, width), "Table Heading")
                )
                paragraph = self.paragraph(text, style, cell.paragraphs[0])
                paragraph.paragraph_format.alignment = None if column.is_text else WD_ALIGN_PARAGRAPH.RIGHT
                paragraph.paragraph_format.keep_with_next = (at < len(rows) <= UNBROKEN_ROWS or not at) or None
                paragraph.paragraph_format.left_indent = Mm(2) if column in after_numbers else None
                paragraph.runs[0].bold = (at > 0 and column.entries[at - 1].lowest) or None

    def _figure(self, figure: go.Figure) -> None:
        if (drawing := drawing_of(figure)) is None:
            self.paragraph(_("The HTML report also has this figure: {title}.", title=title_of(figure)), "Note")
            return
        first, *others = panels = drawing.panels
        if not others:
            self._charts(drawing.title, [partial(Plotter.chart, panel=first)], 1, _height(first))
        for start in range(0, len(panels) if others else 0, 2):
            pair = [partial(Plotter.chart, panel=panel, legend=False) for panel in panels[start : start + 2]]
            self._charts(drawing.title, pair, 0.5, PANEL_MM)
        if others and first.named:
            self._charts(drawing.title, [partial(Plotter.legend, panel=first)], 1, 3 + _legend_height(first))
        self._caption(_("Figure {number}", number="").strip(), drawing.title).paragraph_format.space_after = Mm(4)

    def _charts(self, title: str, plots: Sequence[Callable[[Plotter], Any]], share: float, height: float) -> None:
        """Side by side, each a `share` of the page's width."""
        holder = self.paragraph("", "Figure")
        holder.paragraph_format.keep_with_next = True
        for plot in plots:
            self.counts["chart"] += 1
            embed(holder, plot, (int(0.99 * share * TEXT_WIDTH), Mm(height)), self.counts["chart"], printable(title))


def _heading(column: Column, width: int) -> str:
    """One that must wrap does so before its unit, or after an underscore, where Word would not."""
    room = PAGE_WIDTH * width / TEXT_WIDTH - 2
    if width_of(column.heading) + 2 < room:
        return column.heading
    lines = [""]
    for piece in re.split("(?<=_)", re.sub(r"(?<=\S) ?(?=[(（][^(（]*[)）]$)", "\n", column.heading)):
        if lines[-1] and BOLD * width_of(lines[-1] + piece) > room:
            lines.append("")
        lines[-1] += piece
    return "\n".join(lines)


def _height(panel: Panel) -> float:
    """In millimetres."""
    return (min(30 + 2.5 * panel.bar_rows, 170) if is_sideways(panel) else PLOT_MM) + _legend_height(panel)


def _legend_height(panel: Panel) -> float:
    longest = max((width_of(series.name) for series in panel.named), default=0)
    return 5 * math.ceil(len(panel.named) / max(1, 90 // (longest + 10)))


def _field(paragraph: Paragraph, code: str, shown: str) -> None:
    """A field with its present value, so that it reads right before Word has updated anything."""
    instruction = OxmlElement("w:instrText", {qn("xml:space"): "preserve"})
    instruction.text = f" {code} "
    begin, separate, end = (OxmlElement("w:fldChar", {qn("w:fldCharType"): at}) for at in ("begin", "separate", "end"))
    for mark in (begin, instruction, separate):
        paragraph.add_run()._r.append(mark)
    paragraph.add_run(shown)
    paragraph.add_run()._r.append(end)
