"""What one cell's text is: a number, a mark for missing, or words."""

import datetime
import re
from collections.abc import Sequence

# Not NFKC, which would turn the footnote in 12¹ into the number 121.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ") | dict.fromkeys("−–—―‐‑", "-") | {"’": "'", "。": "."}
)

MISSING = re.compile(
    r"[-.…_/\\?*x×·]*|:(?: ?[a-z]{1,3})?|n[./]?[ad]\.?|n\.?d\.?|k\. ?a\.|nan|nat|null|none|nil|missing|no data|<na>"
    r"|\((?:na|d|x)\)|#(?:n/a|nv|div/0!|value!|wert!|ref!|num!|null!|name\?)|ice|eqp|ssn|缺|缺测|缺失|缺省|无|无数据|暂无|空",
    re.IGNORECASE,
)
# Footnote signs, and the letters and words that mark provisional and estimated values.
FLAG = (
    r"(?: ?(?:\*+|[#†‡①-⑳¹²³⁴-⁹]+\)?|\[\w{1,2}\]|\([a-zA-Z]\))| [bcdefnprsuzEP]{1,3}"
    r"| *\(?(?i:provisional|preliminary|estimated?|revised|初步数?|预计数?|估[计算]值?)\)?)"
)
_NUMBERLIKE = re.compile(
    rf"[-+(]{{0,2}}[$€£¥]? ?[-+]?[.,]?\d(?:[.,' ]*+\d++)*+[.,']*+(?:[eE][-+]?\d+)?\)?(?: ?[%‰$€£¥])?{FLAG}?"
)
_FIGURE = re.compile(r"[-+<>≤≥~(]? ?\d.{0,20}$")
# 1.234 and 1,234: a thousand and more, or a little over one.
TWO_WAYS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_TWO_WAYS = re.compile(TWO_WAYS)


def to_ascii(text: str) -> str:
    """With full-width characters, typographic dashes and odd spaces as their ASCII twins."""
    return text if text.isascii() else text.translate(_PLAIN)


def is_missing(cell: str) -> bool:
    return MISSING.fullmatch(to_ascii(cell)) is not None


def is_numberlike(cell: str) -> bool:
    """A number in some convention, or a typo away from one."""
    text = to_ascii(cell)
    if _NUMBERLIKE.fullmatch(text):
        return True
    return text[:1].isdigit() and len(text) < 30 and 2 * sum(map(str.isdigit, text)) > len(text)


def has_figures(cells: Sequence[str]) -> bool:
    """However oddly they are written, as <0.1 or 12 mm: such a row is data, to be read or mended."""
    return any(map(is_numberlike, cells)) or sum(_FIGURE.match(to_ascii(cell)) is not None for cell in cells) > 1


def text_of(value: object) -> str:
    """A typed value, from a workbook or a data frame, as text that can be read in one way only."""
    if isinstance(value, float):
        text = repr(float(value)).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." and _TWO_WAYS.fullmatch(text) else text
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else " ".join(str(value).split())
