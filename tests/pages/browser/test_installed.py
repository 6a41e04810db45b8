"""The wheel, installed on its own and used from outside the checkout."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from browsing import click, download, needed, scoreboard, visit
from samples import DATASETS

from benchmarks.pages.server import serving

PROGRAM = """
import importlib.util, sys
from fewcast.datasets.catalogue import DATASETS
from fewcast.engine import compare, read_table
assert not any(map(importlib.util.find_spec, ["engine", "pages", "datasets"]))
assert compare(DATASETS["sediment"].table, models=[]).first.runs
print(compare(read_table(sys.argv[1]), target=sys.argv[2]).to_dict()["models"]["ppr_smart"]["holdout"]["mape"])
"""


def test_the_dashboard_and_then_the_command_line_and_the_library(page, tmp_path):
    where = "FEWCAST_INSTALLED, the bin folder of an environment with the wheel in it, as .ci/run makes"
    programs = Path(needed(os.environ.get("FEWCAST_INSTALLED"), where))
    with serving(command=[programs / "fewcast"], cwd=tmp_path) as address:
        visit(page, f"{address}/sediment")
        assert "20.15" in next(row for row in scoreboard(page) if row[0] == "Training mean")
        assert not page.get_by_role("button", name="Deploy").count(), "the shipped configuration was not read"
        click(page, "Export")
        assert b"<html" in download(page, "HTML report")
        page.keyboard.press("Escape")
        click(page, "中文", "radio")
        assert page.locator("h1").inner_text() == "流域含沙量"

    def output(program, *arguments):
        return subprocess.check_output([programs / program, *arguments], cwd=tmp_path)

    table, target = DATASETS / "sediment.csv", "sediment_concentration_kg_m3"
    models = json.loads(output("fewcast", "compare", table, "--target", target, "--json"))["models"]
    assert models["mean"]["holdout"]["mape"] == pytest.approx(20.15, abs=0.005)
    assert float(output("python", "-c", PROGRAM, table, target)) == models["ppr_smart"]["holdout"]["mape"]
