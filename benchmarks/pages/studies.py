"""Opening each study page and changing a setting, against a bare page with the same charts."""

import asyncio
import json
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.async_api import Page

from datasets.catalogue import STUDIES

from .server import STREAMLIT, serving
from .watching import changing, chromium, new_visitor, opening

REPEATS = 5
FIGURES = """[...document.querySelectorAll('.js-plotly-plot')].map(
    ({data, layout: {template, ...layout}}) => JSON.parse(JSON.stringify({data, layout})))"""


async def main() -> None:
    print("| Page | Opening, s | Bare, s | Ratio | A change, s | Bare, s | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    bare_page = Path(__file__).with_name("bare.py")
    with (
        tempfile.TemporaryDirectory() as folder,
        serving() as ours,
        serving(str(figures := Path(folder, "figures.json")), command=(*STREAMLIT, bare_page)) as bare,
    ):
        async with chromium() as browser:
            page = await new_visitor(browser)
            for name in sys.argv[1:] or [study.id for study in STUDIES]:
                await _race(page, name, f"{ours}/{name}", bare, figures)


async def _race(page: Page, name: str, ours: str, bare: str, figures: Path) -> None:
    """The browser has the scripts cached, as on any visit but the first. A new hold-out touches every model and chart."""
    await opening(page, ours)
    await page.wait_for_timeout(2000)
    figures.write_text(json.dumps(await page.evaluate(FIGURES)), "utf-8")
    addresses = (ours, bare)
    opened: dict[str, list[float]] = {address: [] for address in addresses}
    changed: dict[str, list[float]] = {address: [] for address in addresses}
    for repeat in range(REPEATS + 1):
        for address in addresses:
            opened[address].append(await opening(page, address))
            if address == ours:
                await page.get_by_text("Hold-out and split").click()
                await page.wait_for_timeout(1000)
                await changing(page, "Seed", repeat + 1)  # So that no fit of an earlier repeat is reused.
            await page.wait_for_timeout(1000)
            changed[address].append(await changing(page, "Rows held out", 3))
    cells = []
    for times in (opened, changed):
        own, yardstick = (median(times[address][1:]) for address in addresses)
        cells += [f"{own:.2f}", f"{yardstick:.2f}", f"{own / yardstick:.2f}×"]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
