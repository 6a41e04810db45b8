"""The dashboard under load: a table at the limits, and a visitor beside it."""

import asyncio
import time

import numpy as np
from playwright.async_api import Browser, Page

from engine.tables import MAX_DRIVERS, MAX_ROWS

from .server import IDLE, serving
from .watching import chromium, fresh_csv, new_visitor, peak_megabytes, send_table, server_process


async def main() -> None:
    async with chromium() as browser:
        with serving() as address:
            page = await _arrive(browser, address)
            await _compare(page)
            print(f"One visitor alone, 30 rows × 6 drivers: {await _compare(page):.1f} s")
            await page.close()
            await _limits(browser, address)
            print(f"The server's peak memory: {peak_megabytes(server_process()):,.0f} MB")


async def _limits(browser: Browser, address: str) -> None:
    heavy, light = await _arrive(browser, address), await _arrive(browser, address)
    await _compare(light)
    content, start = fresh_csv(MAX_ROWS, MAX_DRIVERS), time.perf_counter()
    await send_table(heavy, content)
    await heavy.locator(".printed").wait_for()
    print(f"{MAX_ROWS:,} rows × {MAX_DRIVERS} drivers: first results after {time.perf_counter() - start:.1f} s")
    beside = [await _compare(light) for _ in range(3)]
    print(f"Another visitor meanwhile: {np.median(beside):.1f} s")
    stopped = time.perf_counter()
    await heavy.get_by_role("button", name="Stop").last.click()
    await heavy.get_by_text("The run was stopped").wait_for()
    print(f"Stop takes effect after {time.perf_counter() - stopped:.1f} s")
    await heavy.get_by_role("button", name="Carry on").click()
    await heavy.get_by_text("The run was stopped").wait_for(state="detached")
    await _finished(heavy)
    print(f"All results and the forecast after {time.perf_counter() - start:.0f} s")


async def _arrive(browser: Browser, address: str) -> Page:
    page = await new_visitor(browser)
    await page.goto(f"{address}/your_data")
    await page.get_by_text("Bring a table").wait_for()
    return page


async def _compare(page: Page) -> float:
    """Seconds from an upload of a fresh table to its scoreboard and forecast."""
    content, start = fresh_csv(30, 6), time.perf_counter()
    previous = await page.locator(".st-key-outlook").all_text_contents()
    await send_table(page, content)
    await page.wait_for_function(
        "previous => ![undefined, previous[0]].includes(document.querySelector('.st-key-outlook')?.textContent)",
        arg=previous,
    )
    await _finished(page)
    return time.perf_counter() - start


async def _finished(page: Page) -> None:
    await page.locator(".st-key-fan-chart .plot-container").wait_for()
    await page.locator(IDLE).wait_for(state="attached")
    assert not await page.get_by_test_id("stException").count()


if __name__ == "__main__":
    asyncio.run(main())
