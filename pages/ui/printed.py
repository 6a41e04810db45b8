"""A small sheet as a plain HTML table. It draws several times faster than a grid, and its text can wrap."""

from html import escape

from engine.report.sheets.digits import is_number, shown, without_dust
from engine.sheet import Sheet
from engine.text import show

LONG_TEXT = 28
STYLE = """<style>
.printed { overflow: auto; font-size: 0.9rem; line-height: 1.3; border-block: 1px solid #8A8F9899 }
.printed table { width: 100%; border-collapse: separate; border-spacing: 0; font-variant-numeric: tabular-nums }
.printed :is(th, td) { padding: 0.3rem 0.6rem; text-align: right }
.printed td { white-space: nowrap; vertical-align: top }
.printed th { position: sticky; top: 0; background: Canvas; box-shadow: 0 1px #8A8F9866; vertical-align: bottom;
  font-weight: 600; word-break: keep-all }
.printed tbody tr:nth-child(even) { background: #8A8F9814 }
.printed .text { text-align: left }
.printed .long { text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 14rem }
.printed .lowest { font-weight: 700 }
</style>"""


def printed(table: Sheet, rows: int) -> str:
    """It scrolls past `rows` rows, unless that would hide just one. In a column of errors, the lowest is bold."""
    headings, columns = zip(
        *(_column(table, at, table.header[at] in table.errors) for at in range(len(table.header))), strict=True
    )
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in zip(*columns, strict=True))
    height = f"max-height: {1.77 * (rows + 1.6):.1f}rem" if len(table.rows) > rows + 1 else ""
    return (
        f'<div class="printed" style="{height}" tabindex="0" role="region" aria-label="{escape(show(table.title))}">'
        f"<table><thead><tr>{''.join(headings)}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _column(table: Sheet, at: int, is_error: bool) -> tuple[str, list[str]]:
    cells = without_dust([row[at] for row in table.rows])
    kind = "" if at and all(cell is None or isinstance(cell, int | float) for cell in cells) else "text"
    lowest = min(filter(is_number, cells), default=None) if is_error else None
    drawn = []
    for cell, text in zip(cells, shown(cells), strict=True):
        style = "long" if len(text) > LONG_TEXT else "lowest" if is_number(cell) and cell == lowest else kind
        drawn.append(f'<td class="{style}">{escape(text)}</td>')
    return f'<th class="{kind}" scope="col">{escape(show(table.header[at]))}</th>', drawn
