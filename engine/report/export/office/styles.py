"""A blank Word document in the style of a planning report: A4, numbered headings and three-line tables."""

from docx import Document as open_document
from docx.document import Document as WordDocument
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor

from ....text import language

TEXT_WIDTH = Mm(160)
TABLE_STYLE = "Three-line Table"
W = nsdecls("w")
# Latin and East Asian faces. Word, WPS and LibreOffice each find a stand-in for one that they lack.
SERIF, SANS, MATHS = ("Times New Roman", "宋体"), ("Arial", "黑体"), ("Cambria Math", "宋体")
LEFT, CENTRE = WD_ALIGN_PARAGRAPH.LEFT, WD_ALIGN_PARAGRAPH.CENTER
# Faces, size, bold, alignment, and the points before and after.
STYLES = {
    "Normal": (SERIF, 11, False, LEFT, 0, 6),
    "Body Text": (SERIF, 11, False, WD_ALIGN_PARAGRAPH.JUSTIFY, 0, 6),
    "List Bullet": (SERIF, 11, False, LEFT, 0, 6),
    "Title": (SANS, 18, True, CENTRE, 0, 6),
    "Subtitle": (SERIF, 10.5, False, CENTRE, 0, 12),
    "Heading 1": (SANS, 14, True, LEFT, 16, 8),
    "Heading 2": (SANS, 12, True, LEFT, 12, 6),
    "Heading 3": (SANS, 11, True, LEFT, 8, 4),
    "Appendix Heading": (SANS, 14, True, LEFT, 16, 8),
    "Caption": (SANS, 9.5, True, CENTRE, 8, 4),
    "Figure": (SERIF, 11, False, CENTRE, 6, 0),
    "Table Text": (SERIF, 9, False, LEFT, 1.5, 1.5),
    "Table Heading": (SERIF, 9, True, LEFT, 1.5, 1.5),
    "Note": (SERIF, 9, False, LEFT, 3, 8),
    "Warning": (SANS, 10.5, True, LEFT, 0, 8),
    "Equation": (MATHS, 10, False, LEFT, 3, 8),
    "Bibliography": (SERIF, 9.5, False, LEFT, 0, 3),
    "Footer": (SERIF, 9, False, CENTRE, 0, 0),
}
RULE = '<w:{side} w:val="single" w:sz="{eighths}" w:space="0" w:color="000000"/>'
THREE_LINES = f"""<w:style {W} w:type="table" w:customStyle="1" w:styleId="ThreeLineTable">
<w:name w:val="{TABLE_STYLE}"/><w:basedOn w:val="TableNormal"/>
<w:tblPr><w:tblBorders>{RULE.format(side="top", eighths=12)}{RULE.format(side="bottom", eighths=12)}</w:tblBorders>
<w:tblCellMar><w:left w:w="70" w:type="dxa"/><w:right w:w="70" w:type="dxa"/></w:tblCellMar></w:tblPr>
<w:tblStylePr w:type="firstRow"><w:tcPr><w:tcBorders>
{RULE.format(side="top", eighths=12)}{RULE.format(side="bottom", eighths=6)}
</w:tcBorders></w:tcPr></w:tblStylePr></w:style>"""
OUTLINE = f"""<w:abstractNum {W} w:abstractNumId="90"><w:multiLevelType w:val="multilevel"/>
<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:pStyle w:val="Heading1"/>
<w:suff w:val="space"/><w:lvlText w:val="%1"/></w:lvl>
<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:pStyle w:val="Heading2"/>
<w:suff w:val="space"/><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>"""


def blank_document() -> WordDocument:
    word = open_document()
    page = word.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(25)
    for name in STYLES:
        _restyle(word, name)
    word.styles.element.append(parse_xml(THREE_LINES))
    _number_headings(word)
    _speak(word)
    # The template is Word 2010's, which later ones would open in compatibility mode.
    for setting in word.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")
    return word


def _restyle(word: WordDocument, name: str) -> None:
    (latin, asian), size, bold, alignment, before, after = STYLES[name]
    if name not in word.styles:
        word.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = word.styles["Normal"]
    style = word.styles[name]
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:numPr[w:ilvl]"):
        inherited.getparent().remove(inherited)
    font, layout = style.font, style.paragraph_format
    font.name, font.size, font.bold, font.color.rgb = latin, Pt(size), bold, RGBColor(0, 0, 0)
    style.element.rPr.rFonts.set(qn("w:eastAsia"), asian)
    layout.alignment, layout.space_before, layout.space_after = alignment, Pt(before), Pt(after)
    layout.line_spacing = 1.15 if name in ("Body Text", "List Bullet") else 1.0


def _number_headings(word: WordDocument) -> None:
    numbering = word.part.numbering_part.element
    numbering.insert(0, parse_xml(OUTLINE))
    outline = numbering.add_num(90).numId
    for level, name in enumerate(("Heading 1", "Heading 2")):
        number = word.styles[name].element.get_or_add_pPr().get_or_add_numPr()
        number.get_or_add_ilvl().val, number.get_or_add_numId().val = level, outline
    appendix = word.styles["Appendix Heading"]
    appendix.paragraph_format.keep_with_next = True
    appendix.element.pPr.append(parse_xml(f'<w:outlineLvl {W} w:val="0"/>'))


def _speak(word: WordDocument) -> None:
    """Chinese text is set in 小四, and its paragraphs begin two characters in."""
    for spoken in word.styles.element.xpath("w:docDefaults//w:lang") + word.settings.element.xpath("w:themeFontLang"):
        spoken.set(qn("w:eastAsia"), "zh-CN")
    if language.get() == "zh":
        for name in ("Body Text", "List Bullet"):
            word.styles[name].font.size = Pt(12)
        word.styles["Body Text"].paragraph_format.first_line_indent = Pt(24)
