"""Opening each study page and changing a setting, against a bare page with the same charts."""

import asyncio
import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.async_api import Page

from .server import STREAMLIT, serving
from .watching import changing, chromium, new_visitor, opening

REPEATS = 7
# A setting of each paper's own model, and a new value for it.
CHANGES = {
    "qinghai": ("Components", 3.0),
    "sediment": ("Span S", 0.6),
    "shaying": ("Hidden units", 17.0),
    "jiangsu": ("Penalty λ", 5.0),
    "dongting": ("Penalty C", 100.0),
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
                for name in sys.argv[1:] or CHANGES:
                    await _race(page, name, f"{ours}/{name}", bare, figures)


async def _race(page: Page, name: str, ours: str, bare: str, figures: Path) -> None:
    """The first round warms both servers and the browser's cache, and is not counted."""
    times = defaultdict(list)
    for repeat in range(REPEATS + 1):
        times["open"].append(await opening(page, ours))
        await _reseed(page, repeat + 1)
        before = await page.evaluate(FIGURES)
        times["change"].append(await changing(page, *CHANGES[name]))
        figures.write_text(json.dumps([before, await page.evaluate(FIGURES)]), "utf-8")
        times["bare open"].append(await opening(page, bare))
        await page.wait_for_timeout(1000)
        times["bare change"].append(await changing(page, "Setting", 1))
    pairs = [(median(times[step][1:]), median(times[f"bare {step}"][1:])) for step in ("open", "change")]
    print(f"| {name} |", *(f"{own:.2f} | {plain:.2f} | {own / plain:.2f}× |" for own, plain in pairs), flush=True)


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
