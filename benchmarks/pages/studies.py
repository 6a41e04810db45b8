"""Opening each page and changing a setting, against a bare page with the same charts."""

import asyncio
import json
import math
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.async_api import Page

from engine import Analysis, Outlook, Rule, Scenario, Target, read_table
from engine.sharing.links import pack_link, to_token
from engine.sharing.snapshot import Snapshot, View
from engine.tables.source import Provenance, Source

from .server import STREAMLIT, serving
from .watching import changing, chromium, fresh_csv, new_visitor, opening

REPEATS = 7
# A setting of each paper's own model, or of a visitor's model or scenario, and a new value for it.
CHANGES = {
    "qinghai": ("Components", 3.0),
    "sediment": ("Span S", 0.6),
    "shaying": ("Hidden units", 17.0),
    "jiangsu": ("Penalty λ", 5.0),
    "dongting": ("Penalty C", 100.0),
    "your_data": ("Penalty k", 0.5),
    "scenario": ("Growth, % a year", 2.0),
}
FIGURES = """[...document.querySelectorAll('.js-plotly-plot')].map(
    ({data, layout: {template, ...layout}}) => JSON.parse(JSON.stringify({data, layout})))"""


async def main() -> None:
    print("| Page | Opening, s | Bare, s | Ratio | A change, s | Bare, s | Ratio |\n|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        figures, script = Path(folder, "figures.json"), Path(__file__).with_name("bare.py")
        with serving() as ours, serving(str(figures), command=(*STREAMLIT, script)) as bare:
            async with chromium() as browser:
                page = await new_visitor(browser)
                for name in sys.argv[1:] or ("home", *CHANGES):
                    await _race(page, name, ours, bare, figures)


async def _race(page: Page, name: str, ours: str, bare: str, figures: Path) -> None:
    """The first round warms both servers and the browser's cache, and is not counted."""
    times = defaultdict(list)
    for repeat in range(REPEATS + 1):
        times["open"].append(await _arrive(page, name, ours))
        if name in CHANGES:
            await _reseed(page, repeat + 1)
        before = await page.evaluate(FIGURES)
        if name in CHANGES:
            times["change"].append(await changing(page, *CHANGES[name]))
        figures.write_text(json.dumps([before, await page.evaluate(FIGURES)]), "utf-8")
        # The tab would hand this round's work to the next.
        await page.evaluate("sessionStorage.clear()")
        times["bare open"].append(await opening(page, bare))
        if name in CHANGES:
            await page.wait_for_timeout(1000)
            times["bare change"].append(await changing(page, "Setting", 1))
    cells = []
    for step in ("open", "change"):
        own, plain = (median(times[each][1:] or [math.nan]) for each in (step, f"bare {step}"))
        cells.append(f"{own:.2f} | {plain:.2f} | {own / plain:.2f}× |" if times[step] else "| | |")
    print(f"| {name} |", *cells, flush=True)


async def _arrive(page: Page, name: str, ours: str) -> float:
    """A visitor's table, of 30 rows × 6 drivers, comes by link. As with a study's, the server has seen it before."""
    if name not in ("your_data", "scenario"):
        return await opening(page, f"{ours}/{name.replace('home', '')}")
    outlook = Outlook(scenarios=(Scenario(rules={"x0": Rule("growth", 1.0)}),))
    source = Source(Provenance("table.csv"), {"": read_table(fresh_csv(30, 6))})
    snapshot = Snapshot("your_data", source, Analysis((Target("y"),), outlook=outlook), View(model="ridge"))
    link = f"{ours}/your_data?a={to_token(pack_link(snapshot))}"
    await opening(page, link)
    await page.evaluate("sessionStorage.clear()")
    seconds = await opening(page, link)
    if name == "your_data":
        await page.get_by_text("Model settings").click()
    return seconds


async def _reseed(page: Page, seed: int) -> None:
    """So that the change finds no fit of an earlier round in the cache."""
    await page.get_by_text("Hold-out and split").click()
    await page.wait_for_timeout(700)
    await page.locator('input[aria-label="Seed"]').fill(str(seed))
    await page.keyboard.press("Enter")
    await page.wait_for_timeout(1500)
    await page.get_by_text("Hold-out and split").click()
    await page.wait_for_timeout(1000)


if __name__ == "__main__":
    asyncio.run(main())
