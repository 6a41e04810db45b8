"""Text and tables as LaTeX. Whatever the user wrote is set as text."""

import re
import unicodedata
from collections.abc import Sequence

from ....sheet import Sheet
from ....text import Message, _, show
from ...layout.digits import is_number
from ...layout.table import Column, Entry, rows_of
from ..document import printable
from ..paper import abridged, parts_of, shares_of

# Characters of a table that fit across the page, and the most rows of one that floats.
PAGE_WIDTH = 120
FLOATING_ROWS = 36
TEXT_SYMBOLS = {
    **{character: f"\\{character}" for character in "#$%&"},
    "_": r"\_\allowbreak{}",
    **{character: f"{{{character}}}" for character in "[]*"},
    # BibTeX counts braces, escaped or not.
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': "”",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
    "ŷ": r"\^y",
}
MATHS_SYMBOLS = {
    **{"−": "-", "×": r"\times", "÷": r"\div", "±": r"\pm", "≤": r"\le", "≥": r"\ge", "≈": r"\approx", "≠": r"\ne"},
    **{"→": r"\to", "∞": r"\infty", "√": r"\surd", "◆": r"\diamond", "′": "{}'", "∑": r"\Sigma", "∈": r"\in"},
    **{
        letter: "\\" + name.replace("amda", "ambda")
        for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
        for name in [unicodedata.name(letter).split()[-1].capitalize()]
        for name in [name.lower() if letter.islower() else name]
    },
}
# What pdfLaTeX sets as it stands: Western European letters, dashes and quotation marks.
BEYOND_PDFLATEX = re.compile("[^\0-\xff–—‘’“”…€‰ĀāĆćČčĒēĚěĞğĪīİıŁłŃńŌōŐőŒœŘřŚśŞşŠšŪūŰűŹźŻżŽž]|[«»ÐðÞþ]")


def escaped(text: str | Message) -> str:
    return re.sub(r"([-,'])(?=\1)", r"\1{}", "".join(map(_character, " ".join(printable(show(text)).split()))))


def table(sheet: Sheet, title: str, label: str, notes: Sequence[str | Message] = ()) -> str:
    """A booktabs table, cut into several if it is too wide for the page."""
    columns, hidden = abridged(sheet)
    parts, said = parts_of(columns, PAGE_WIDTH), " ".join(escaped(note) for note in (*notes, hidden) if note)
    written = []
    for number, part in enumerate(parts):
        caption = f"\\caption{{{escaped(_('{title}, continued', title=title) if number else title)}}}"
        caption += "" if number else f"\\label{{tab:{label}}}"
        note = f"\\par\\smallskip\\noindent\\parbox{{\\linewidth}}{{{said}}}\n" if said and part is parts[-1] else ""
        written.append(_tabular(part, caption, note))
    return "\n".join(written)


def _tabular(columns: list[Column], caption: str, note: str) -> str:
    sides = (r"\raggedright" if column.is_text else r"\raggedleft" for column in columns)
    layout = "\n".join(
        f"  >{{{side}\\arraybackslash}}p{{\\dimexpr{share:.3f}\\linewidth-2\\tabcolsep}}"
        for side, share in zip(sides, (0.995 * share for share in shares_of(columns, PAGE_WIDTH)), strict=True)
    )
    head = f"\\toprule\n{' & '.join(escaped(column.heading) for column in columns)} \\\\\n\\midrule\n"
    body = "".join(f"{' & '.join(map(_cell, row))} \\\\\n" for row in rows_of(columns)) + "\\bottomrule\n"
    small = r"\footnotesize\setlength{\tabcolsep}{3pt}"
    if len(columns[0].entries) > FLOATING_ROWS:
        rows = f"{caption} \\\\\n{head}\\endfirsthead\n{head}\\endhead\n{body}"
        return f"{{{small}\n\\begin{{longtable}}{{\n{layout}}}\n{rows}\\end{{longtable}}\n{note}}}\n"
    tabular = f"\\begin{{tabular}}{{\n{layout}}}\n{head}{body}\\end{{tabular}}\n"
    return f"\\begin{{table}}[!htbp]\n\\centering{small}\n{caption}\\smallskip\n{tabular}{note}\\end{{table}}\n"


def _cell(entry: Entry) -> str:
    text = escaped(entry.text.replace("-", "−") if is_number(entry.value) else entry.text)
    return f"\\textbf{{{text}}}" if entry.lowest else text


def _character(character: str) -> str:
    kind, *codes = unicodedata.decomposition(character).split() or [""]
    if kind in ("<super>", "<sub>"):
        return f"\\text{kind[1:-1]}script{{{''.join(_character(chr(int(code, 16))) for code in codes)}}}"
    if character in MATHS_SYMBOLS:
        return f"\\ensuremath{{{MATHS_SYMBOLS[character]}}}"
    return TEXT_SYMBOLS.get(character, character)
