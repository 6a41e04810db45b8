"""A small sheet as a plain HTML table. It draws several times faster than a grid, and its text can wrap."""

from html import escape

from engine.report.layout.table import html_of, lay_out
from engine.sheet import Sheet
from engine.text import _, show, width_of

# The characters that fit across a phone.
PHONE_WIDTH = 44
STYLE = """<style>
.printed { overflow: auto; font-size: 0.9rem; line-height: 1.3; border-block: 1px solid #8A8F9899 }
.printed table { width: 100%; border-collapse: separate; border-spacing: 0; font-variant-numeric: tabular-nums }
.printed :is(th, td) { padding: 0.3rem 0.6rem; text-align: right }
.printed td { white-space: nowrap; vertical-align: top }
.printed th { position: sticky; top: 0; z-index: 1; background: Canvas; box-shadow: 0 1px #8A8F9866;
  vertical-align: bottom; font-weight: 600; word-break: keep-all }
.printed tbody tr:nth-child(even) { background: #8A8F9814 }
.printed .long { white-space: normal; overflow-wrap: anywhere; min-width: 14rem }
.swipe { display: none; font-size: 0.8rem; opacity: 0.7; text-align: right }
@media (max-width: 640px) {
  .swipe { display: block }
  .printed :is(th, td) { padding-inline: 0.4rem }
  .swipe + .printed :is(th, td):first-child { position: sticky; left: 0; background: Canvas; white-space: normal;
    overflow-wrap: break-word; word-break: normal; min-width: var(--key); max-width: 40vw;
    border-right: 1px solid #8A8F9866 }
  .swipe + .printed th:first-child { z-index: 2 }
}
</style>"""


def printed(table: Sheet, rows: int) -> str:
    """It scrolls past `rows` rows, unless that would hide just one. On a phone its first column stays in view."""
    columns = lay_out(table)
    widths = [2 + max(column.width, *map(width_of, column.heading.split()), 0) for column in columns]
    wide = len(columns) > 2 and sum(widths) > PHONE_WIDTH
    cue = f'<div class="swipe" aria-hidden="true">{escape(_("Swipe for more columns →"))}</div>' if wide else ""
    height = f"max-height: {1.77 * (rows + 1.6):.1f}rem" if len(table.rows) > rows + 1 else ""
    return (
        f'{cue}<div class="printed" style="--key: {min(widths[0], 15)}ch; {height}" tabindex="0" role="region" '
        f'aria-label="{escape(show(table.title))}">{html_of(columns)}</div>'
    )
