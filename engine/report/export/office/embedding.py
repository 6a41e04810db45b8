"""Puts a native chart into a Word document. It is made in a small workbook, which stays with it for Edit Data."""

import io
import re
import zipfile
from collections.abc import Callable
from typing import Any

import xlsxwriter
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.text.paragraph import Paragraph

from .charts import Plotter

FRAME = f"""<w:drawing {nsdecls("w", "wp", "a", "c", "r")}><wp:inline><wp:extent cx="{{width}}" cy="{{height}}"/>
<wp:docPr id="{{number}}" name="Chart {{number}}"/><a:graphic>
<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart"><c:chart r:id="{{link}}"/></a:graphicData>
</a:graphic></wp:inline></w:drawing>"""
# XlsxWriter leaves out Excel 2007's defaults. In a later kind of file their absence means the opposite, such as
# hidden axes, smoothed lines and zeros for gaps.
EXPLICIT = (
    ("<c:lang [^>]*>", r'\g<0><c:roundedCorners val="0"/>'),
    ("<c:(grouping|scatterStyle) [^>]*>", r'\g<0><c:varyColors val="0"/>'),
    ("</c:scaling>(?!<c:delete)", r'\g<0><c:delete val="0"/>'),
    ("(?<!<c:plotArea>)<c:layout/>", r'\g<0><c:overlay val="0"/>'),
    ("</c:plotArea>(?!<c:legend>)|</c:legend>", r'\g<0><c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/>'),
    (r'(?<="gap"/>)<c:plotVisOnly val="1"/>|<c:pt idx="\d+"><c:v></c:v></c:pt>|<c:printSettings>.*', ""),
)
EXPLICIT_IN_SERIES = {
    "lineChart|scatterChart": ("</c:ser>", '<c:smooth val="0"/></c:ser>'),
    "barChart": ("<c:cat>", '<c:invertIfNegative val="0"/><c:cat>'),
}


def embed(holder: Paragraph, plot: Callable[[Plotter], Any], size: tuple[int, int], number: int, about: str) -> None:
    """`number` is the chart's in the document, and `about` describes it to those who can't see it."""
    file, package = io.BytesIO(), holder.part.package
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        plotter = Plotter(book, book.add_worksheet())
        chart = plot(plotter)
        plotter.page.insert_chart(0, plotter.column, chart)
    numbers = Part(PackURI(f"/word/embeddings/chart{number}.xlsx"), CONTENT_TYPE.SML_SHEET, file.getvalue(), package)
    markup = _explicit(zipfile.ZipFile(file).read("xl/charts/chart1.xml").decode())
    markup += '<c:externalData r:id="rId1"><c:autoUpdate val="0"/></c:externalData></c:chartSpace>'
    part = Part(PackURI(f"/word/charts/chart{number}.xml"), CONTENT_TYPE.DML_CHART, markup.encode(), package)
    part.load_rel(RELATIONSHIP_TYPE.PACKAGE, numbers, "rId1")
    link = holder.part.relate_to(part, RELATIONSHIP_TYPE.CHART)
    frame: Any = parse_xml(FRAME.format(width=size[0], height=size[1], number=number, link=link))
    frame.find(f".//{qn('wp:docPr')}").set("descr", about)
    holder.add_run()._r.append(frame)


def _explicit(markup: str) -> str:
    for pattern, replacement in EXPLICIT:
        markup = re.sub(pattern, replacement, markup)
    for kinds, change in EXPLICIT_IN_SERIES.items():
        for plot in re.finditer(rf"<c:({kinds})>.*?</c:\1>", markup, re.DOTALL):
            markup = markup.replace(plot[0], plot[0].replace(*change))
    return markup
