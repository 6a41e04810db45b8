"""A document as one HTML file that needs nothing else."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from ...sheet import Sheet
from ...text import _, language, show, width_of
from ...version import VERSION
from ..figures.style import PALETTE
from ..sheets.digits import is_number, shown
from .document import Block, Chart, Document, Figures, Text, Verbatim, column_of, is_text

# Characters of a table that fit across a page, and the rows kept from each end of a long one.
PAGE_WIDTH = 112
END_ROWS = 60
BOLD = 1.15
AXIS = {"gridcolor": "#E4E7EB", "zerolinecolor": "#CBD2D9", "automargin": True}
LOOK = {
    "font": {"family": "system-ui, sans-serif", "color": "#1F2933"},
    "colorway": PALETTE,
    "xaxis": AXIS,
    "yaxis": AXIS,
}


@dataclass(frozen=True)
class _Column:
    heading: str
    cells: list[str]
    is_text: bool

    @property
    def width(self) -> float:
        """Headings, which are bold, wrap between words, and long text wraps anywhere."""
        heading = max((BOLD * width_of(word) for word in self.heading.split()), default=0)
        return 2 + min(24, max(heading, *map(width_of, self.cells)))


def to_html(document: Document) -> bytes:
    sections = [
        {
            "title": show(section.title),
            "minor": section.minor,
            "blocks": [each for block in section.blocks_for("html") for each in _laid_out(block, document)],
        }
        for section in document.sections
        if section.blocks_for("html")
    ]
    page = _template().render(
        language=language.get(),
        title=str(document.title),
        provenance=document.provenance,
        sections=sections,
        colophon=_("Made with Fewcast {version}.", version=VERSION),
        look=LOOK,
        plotly=get_plotlyjs(),
    )
    return page.encode()


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(Path(__file__).with_name("report.jinja").read_text(encoding="utf-8"))


def _laid_out(block: Block, document: Document) -> Iterator[dict[str, Any]]:
    if isinstance(block, Text):
        yield {"kind": block.style, "paragraphs": block.paragraphs}
    elif isinstance(block, Figures):
        yield from (_figure(figure, document) for figure in block.draw())
    elif isinstance(block, Sheet | Chart):
        yield from _tables(block.sheet if isinstance(block, Chart) else block, document)


def _figure(figure: go.Figure, document: Document) -> dict[str, Any]:
    title = figure.layout.title.text = document.labelled(figure.layout.title.text or "")
    drawing = json.loads(figure.to_json())
    # The default look differs once Streamlit is imported. The page applies its own.
    drawing["layout"].pop("template", None)
    return {"kind": "figure", "title": title, "drawing": drawing, "height": figure.layout.height or 320}


def _tables(sheet: Sheet, document: Document) -> Iterator[dict[str, Any]]:
    """A table too wide for the page is cut into several, and one too long loses its middle."""
    hidden = max(0, len(sheet.rows) - 2 * END_ROWS)
    if hidden:
        sheet = replace(sheet, rows=[*sheet.rows[:END_ROWS], *sheet.rows[-END_ROWS:]])
    columns = [
        _Column(show(heading), _shown(sheet, at), at == 0 or any(is_text(row[at]) for row in sheet.rows))
        for at, heading in enumerate(sheet.header)
    ]
    # The leading columns of text say what a row is, so each part repeats them.
    keys = 2 if len(columns) > 2 and columns[1].is_text else 1
    room = PAGE_WIDTH - sum(column.width for column in columns[:keys])
    for number, share in enumerate(_shares(columns[keys:], room)):
        part = [*columns[:keys], *share]
        title = document.labelled(sheet.title)
        yield {
            "kind": "table",
            "title": _("{title}, continued", title=title) if number else title,
            "columns": part,
            "rows": list(zip(*(column.cells for column in part), strict=True)),
            "gap_after": END_ROWS if hidden else None,
            "gap": _("Rows left out here: {count}. The Excel workbook has them all.", count=hidden),
        }


def _shares(columns: list[_Column], room: float) -> list[list[_Column]]:
    """The fewest even runs of columns that each fit."""
    for count in range(1, len(columns)):
        size = math.ceil(len(columns) / count)
        shares = [columns[start : start + size] for start in range(0, len(columns), size)]
        if all(sum(column.width for column in share) <= room for share in shares):
            return shares
    return [[column] for column in columns] or [[]]


def _shown(sheet: Sheet, column: int) -> list[str]:
    cells = column_of(sheet, column)
    if isinstance(sheet, Verbatim):
        return [f"{cell:.12g}" if is_number(cell) else show(cell) for cell in cells]
    return shown(cells)
