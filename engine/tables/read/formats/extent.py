"""How many cells a workbook's sheets span, found without laying them out: one far cell can cost gigabytes."""

import re
import struct
from functools import reduce
from posixpath import basename
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

# The column and row of a cell with something in it; one that is only formatted closes at once.
_CELL = re.compile(rb"""<(?:\w++:)?c\s(?:[^<>]*?\s)?r=["']([A-Za-z]{1,3})(\d{1,9})["'][^<>]*+(?<!/)>""")
# BIFF8's DIMENSIONS record: the first row, the row after the last, and the same for columns.
_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(..\x00\x00..[\x00\x01]\x00.\x00.[\x00\x01])\x00\x00", re.S)


def xlsx_extent(archive: ZipFile, sheet: str | None) -> int:
    """Of the named sheet, or of all that are visible. The size that a sheet states for itself is often wrong."""
    members = {basename(name).lower(): name for name in archive.namelist()}
    if "workbook.xml" not in members:
        return 0
    links = fromstring(archive.read(members["workbook.xml.rels"]))
    files = {link.get("Id"): basename(link.get("Target", "")).lower() for link in links}
    cells = 0
    for about in fromstring(archive.read(members["workbook.xml"])).iterfind(".//{*}sheet"):
        link = next((value for key, value in about.items() if key.endswith("}id")), None)
        if about.get("state", "visible") == "visible" and sheet in (None, about.get("name")):
            cells += _span(archive.read(members[files[link]]))
    return cells


def _span(xml: bytes) -> int:
    letters, rows = set(), set()
    for cell in _CELL.finditer(xml):
        letters.add(cell[1])
        rows.add(cell[2])
    columns = [reduce(lambda number, letter: 26 * number + letter - 64, name.upper(), 0) for name in letters]
    numbers = list(map(int, rows))
    return (max(columns) - min(columns) + 1) * (max(numbers) - min(numbers) + 1) if rows else 0


def xls_extent(data: bytes) -> int:
    """Of all the sheets, since all are laid out when the file is opened."""
    sizes = (struct.unpack("<IIHH", record) for record in _DIMENSIONS.findall(data))
    return sum(max(0, end - top) * max(0, right - left) for top, end, left, right in sizes)
