"""The first chart from a server with no compiled code, against that from a restarted one that has it."""

import asyncio
import tempfile
import time
from statistics import median
from typing import Any

from playwright.async_api import Page

from engine.comparing.warmup import warm_up

from .server import serving
from .watching import chromium, fresh_csv, new_visitor, send_table

REPEATS = 3
VISITS = {"Home": "", "A study": "sediment", "An upload": "your_data"}


async def main() -> None:
    warm_up()
    print("| Visit | First start, s | Restart, s | Ratio |\n|---|--:|--:|--:|")
    async with chromium() as browser:
        for name, path in VISITS.items():
            first, again = [], []
            for _ in range(REPEATS):
                with tempfile.TemporaryDirectory() as empty:
                    first.append(await _first_chart(await new_visitor(browser), path, NUMBA_CACHE_DIR=empty))
                again.append(await _first_chart(await new_visitor(browser), path))
            cold, warm = median(first), median(again)
            print(f"| {name} | {cold:.1f} | {warm:.1f} | {cold / warm:.2f}× |", flush=True)


async def _first_chart(page: Page, path: str, **environment: Any) -> float:
    """Seconds from starting the server."""
    start = time.perf_counter()
    with serving(**environment) as address:
        async with page:
            await page.goto(f"{address}/{path}", wait_until="commit")
            if path == "your_data":
                await send_table(page, fresh_csv(30, 6))
            await page.wait_for_function("document.querySelector('.scatterlayer .trace')")
            return time.perf_counter() - start


if __name__ == "__main__":
    asyncio.run(main())
