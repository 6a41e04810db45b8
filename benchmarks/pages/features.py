"""Scenarios, plans, files and the subset search: in Python, on the command line and on the page, at two sizes."""

import asyncio
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from playwright.async_api import Page

from engine import Rule, Scenario, compare, compare_groups, read_groups, read_table
from engine.analysis.outlook import Outlook
from engine.models.fitting import forget_fits

from .server import ROOT, serving
from .watching import FORGET, changing, chromium, drawing, fresh_csv, new_visitor, send_table

ROWS, DRIVERS, PLACES = 30, 6, 31
SECTORS = {
    "irrigation_1e8m3": "irrigated_area_kha",
    "industrial_1e8m3": "industrial_gva_bn_yuan",
    "urban_1e8m3": "urban_population_million",
    "rural_1e8m3": "rural_population_million",
}


@dataclass
class Job:
    """The page does the work in `action`, once `opened` is uploaded; or else on opening what `python` returned."""

    python: Callable[[], Any]
    arguments: list[str | Path]
    opened: Any = None
    action: Callable[[Page], Awaitable[float]] | None = None


def scenario(table: Path, scale: int) -> Job:
    """The command line has no results to keep, so its time takes in the comparison."""
    table.write_bytes(fresh_csv(ROWS * scale, DRIVERS))
    before, after = (Scenario("Plan", rules={"x0": Rule("growth", rate)}) for rate in (1.0, 2.0))
    result = compare(read_table(table), "y", scenarios=[before])
    result.forecast()
    edit = partial(changing, label="Growth, % a year" if scale == 1 else "Growth, % a period", value=2)
    arguments: list[str | Path] = [table, "--target", "y", "--scenario", "Plan", "x0=2%"]
    return Job(lambda: result.forecast(Outlook(scenarios=(after,))), arguments, result, edit)


def plan(table: Path, scale: int) -> Job:
    table.write_bytes(places_csv(PLACES * scale))
    source = read_groups(table, "place")

    def run() -> Any:
        forget_fits()
        result = compare_groups(source, models=["recommended"], sectors=SECTORS, until=2035, sum="All", jobs=1)
        # The sum is made when it is first asked for.
        assert "All" in result.summaries
        return result

    sectors = (f"{use}={activity}" for use, activity in SECTORS.items())
    options = ["--group", "place", "--models", "recommended", "--until", "2035", "--sum", "All", "--jobs", "1"]
    return Job(run, [table, *options, "--sectors", *sectors])


def export(suffix: str, button: str, table: Path, scale: int) -> Job:
    table.write_bytes(fresh_csv(ROWS * scale, DRIVERS))
    result, file = compare(read_table(table), "y"), table.with_suffix(suffix)

    async def download(page: Page) -> float:
        await page.get_by_role("button", name="Export").click()
        await page.get_by_role("button", name=button).hover()
        start = time.perf_counter()
        async with page.expect_download():
            await page.get_by_role("button", name=button).click()
            # A large file is made first.
            if scale > 1:
                await page.get_by_role("button", name=f"Save: {button}").click()
        return time.perf_counter() - start

    return Job(lambda: result.export(file), [table, "--target", "y", "--export", file], result, download)


def subsets(table: Path, scale: int) -> Job:
    """The search grows with the drivers, so they are what is multiplied."""
    table.write_bytes(fresh_csv(ROWS, DRIVERS * scale))

    def run() -> Any:
        forget_fits()
        return compare(read_table(table), "y", models=["subsets"])

    return Job(run, [table, "--target", "y", "--models", "subsets"])


JOBS: dict[str, tuple[str, Callable[[Path, int], Job]]] = {
    "scenario": ("A scenario edit, 30 or 300 rows", scenario),
    "plan": ("A plan by 4 sectors with its sum, 31 or 310 places", plan),
    "word": ("The Word file, 30 or 300 rows", partial(export, ".docx", "Word chapter")),
    "bundle": ("The paper bundle, 30 or 300 rows", partial(export, ".zip", "Paper bundle")),
    "subsets": ("The subset search, 6 or 60 drivers", subsets),
}


def places_csv(count: int) -> bytes:
    """Twenty years a place, with growing activities and falling quotas."""
    rng, lines = np.random.default_rng(), [",".join(["place", "year", *SECTORS, *SECTORS.values()])]
    for place in range(count):
        activities = rng.uniform(20, 200, 4) * np.exp(rng.normal(0.02, 0.02, (20, 4)).cumsum(axis=0))
        uses = 0.1 * activities * np.exp(rng.normal(-0.02, 0.03, (20, 4)).cumsum(axis=0))
        for year, row in enumerate(np.hstack([uses, activities]), 2005):
            lines.append(",".join([f"Place {place}", str(year), *(f"{value:.3f}" for value in row)]))
    return "\n".join(lines).encode()


async def measure(job: Job, page: Page, address: str, folder: Path) -> list[float]:
    start = time.perf_counter()
    result = job.python()
    middle = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "engine", "compare", *job.arguments], cwd=ROOT, check=True, capture_output=True
    )
    seconds = [middle - start, time.perf_counter() - middle]
    (job.opened or result).export(saved := folder / "analysis.fewcast")
    await page.goto(f"{address}/your_data")
    await page.get_by_text("Bring a table").wait_for()
    opening = await drawing(page, send_table(page, saved.read_bytes()))
    seconds.append(await job.action(page) if job.action else opening)
    await page.evaluate(FORGET)
    return seconds


async def main() -> None:
    print("| Job | Python, s | Ten times | Command line, s | Ten times | Page, s | Ten times |\n|---|" + "--:|" * 6)
    with tempfile.TemporaryDirectory() as name, serving() as address:
        async with chromium() as browser:
            page = await new_visitor(browser)
            for title, make in (JOBS[job] for job in sys.argv[1:] or JOBS):
                sizes = []
                # The first round loads the code that the job needs, and is not counted.
                for scale in (1, 1, 10):
                    sizes.append(await measure(make(Path(name, "table.csv"), scale), page, address, Path(name)))
                pairs = (f"{usual:.2f} | {large:.2f} |" for usual, large in zip(*sizes[1:], strict=True))
                print(f"| {title} |", *pairs, flush=True)


if __name__ == "__main__":
    asyncio.run(main())
