"""Reads a page that was run without a browser."""

from xml.etree import ElementTree


def tables(block):
    """Each table on show, as columns of text."""
    bodies = [each.proto.body for each in block.get("html") if each.proto.body.startswith('<div class="printed"')]
    rows = [
        [[cell.text or "" for cell in row] for row in ElementTree.fromstring(body).find("*/tbody")] for body in bodies
    ]
    return [list(zip(*each, strict=True)) for each in rows] + [list(each.value.T.values) for each in block.dataframe]


def words(block):
    return " ".join(each.value for each in (*block.markdown, *block.caption, *block.info)).replace("\\", "")
