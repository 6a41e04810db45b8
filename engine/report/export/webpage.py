"""A document as one HTML file that needs nothing else."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from ...sheet import Sheet
from ...text import _, language, show
from ..figures.style import PALETTE
from ..layout.table import html_of
from .document import Block, Document, Figures, Text, sheet_of
from .paper import abridged, parts_of

# Characters of a table that fit across a page.
PAGE_WIDTH = 112
AXIS = {"gridcolor": "#E4E7EB", "zerolinecolor": "#CBD2D9", "automargin": True}
LOOK = {
    "font": {"family": "system-ui, sans-serif", "color": "#1F2933"},
    "colorway": PALETTE,
    "xaxis": AXIS,
    "yaxis": AXIS,
}


def to_html(document: Document) -> bytes:
    sections = [
        {
            "title": show(section.title),
            "appendix": section.appendix,
            "blocks": [each for block in section.blocks for each in _laid_out(block, document)],
        }
        for section in document.sections_for("html")
    ]
    page = _template().render(
        language=language.get(),
        title=str(document.title),
        provenance=document.provenance,
        sections=sections,
        colophon=document.colophon,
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
    elif sheet := sheet_of(block):
        yield from _tables(sheet, document)


def _figure(figure: go.Figure, document: Document) -> dict[str, Any]:
    title = figure.layout.title.text = document.labelled(figure.layout.title.text or "")
    drawing = json.loads(figure.to_json())
    # The default look differs once Streamlit is imported. The page applies its own.
    drawing["layout"].pop("template", None)
    return {"kind": "figure", "title": title, "drawing": drawing, "height": figure.layout.height or 320}


def _tables(sheet: Sheet, document: Document) -> Iterator[dict[str, Any]]:
    """A table too wide for the page is cut into several, and one too long loses its middle."""
    columns, hidden = abridged(sheet)
    for number, part in enumerate(parts_of(columns, PAGE_WIDTH)):
        title = document.labelled(sheet.title)
        table = html_of(part, _("{title}, continued", title=title) if number else title)
        yield {"kind": "table", "table": table, "short": len(sheet.rows) <= 12}
    if hidden:
        yield {"kind": "note", "paragraphs": [str(hidden)]}
