"""Every printed equation gives the predictions shown, read as a person reads it and as a spreadsheet does."""

import math
import re

import numpy as np
import pytest
from samples import DATASETS, random_table, table_of

from engine import compare, read_table
from engine.models import MODELS
from engine.report.sheets.equations import PrintedEquation

RANDOM = random_table(3, rows=40)
TABLES = {
    "patents": (read_table(DATASETS / "jiangsu.csv"), "invention_patents_granted"),
    "sediment": (read_table(DATASETS / "sediment.csv"), "sediment_concentration_kg_m3"),
    "monthly": (
        table_of(24_005, "month", y=RANDOM["y"] * (2 + np.sin(np.arange(40) * np.pi / 6)), a=RANDOM["x1"]),
        "y",
    ),
}
WITH_EQUATIONS = [
    name
    for name in (
        "last",
        "mean",
        "drift",
        "ols",
        "ridge",
        "pls",
        "pls_backward",
        "ppr_poly",
        "quota",
        "gm11",
        "gm1n",
        "gm1n_ridge",
        "pcr",
        "subsets",
        "dgm",
        "verhulst",
    )
    if name in MODELS
]


@pytest.fixture(scope="module", params=TABLES)
def results(request):
    return compare(*TABLES[request.param], models=WITH_EQUATIONS, settings={"ppr_poly": {"degree": 5}}).first


def rows_from_the_start(printed):
    """Each row's position, with its k."""
    ticks, origin = printed.table.time.ticks, printed.equation.origin
    first = ticks[0] if origin is None else origin
    return [(row, int(tick - first + 1)) for row, tick in enumerate(ticks) if tick >= first]


def as_read(printed):
    values, before = {}, {}
    for row, k in rows_from_the_start(printed):
        known = {name: printed.table[name][row] for name in printed.table.names} | {"k": k}
        for line in printed.text.splitlines():
            symbol, _, text = line.partition(" = ")
            text = re.sub(r"(\w+)\(k − 1\)", lambda found, before=before: f"({before.get(found[1], 0)})", text)
            text = text.replace("×", "*").replace("−", "-").replace("^", "**").replace("k = 1,", "k == 1")
            value = eval(text, {"exp": math.exp}, known)
            known[symbol] = value[(k - 1) % len(value)] if isinstance(value, list) else value
        values[row], before = known["y"], known
    return values


def as_a_spreadsheet(printed):
    functions = {"EXP": math.exp, "MIN": min, "MAX": max, "N": float, "MOD": lambda a, b: a % b}
    functions |= {"IF": lambda test, a, b: a if test else b, "CHOOSE": lambda at, *options: options[at - 1]}
    values, above = {}, {f"{cell[:-1]}1": 0 for cell, _, _ in printed.formulas.rows}
    for row, k in rows_from_the_start(printed):
        cells = {"ROW": lambda k=k: k + 1, **above}
        for cell, holds, formula in printed.formulas.rows:
            typed = isinstance(formula, str) and formula[1:].replace("^", "**").replace("=", "==")
            cells[cell] = eval(typed, functions, cells) if typed else printed.table[holds][row]
        values[row], above = cells[cell], {f"{name[:-1]}1": cells[name] for name in cells if name.endswith("2")}
    return values


@pytest.mark.parametrize("read", [as_read, as_a_spreadsheet])
@pytest.mark.parametrize("model", WITH_EQUATIONS)
def test_it_gives_the_predictions_to_a_hundredth_of_a_percent(results, model, read):
    run = results.runs[model]
    printed = PrintedEquation.of(run.fit, results.plan.table, results.target)
    values = read(printed)
    assert [values[row] for row in results.plan.final.test] == pytest.approx(run.predicted, rel=1e-4)
    assert all(f"{symbol} is " in str(printed.key) for symbol in printed.equation.steps)


def test_no_other_model_prints_one():
    runs = compare(random_table(0), "y").first.runs
    assert {name for name, run in runs.items() if run.fit.equation()} <= set(WITH_EQUATIONS)


def test_round_numbers_stay_short_and_names_stay_out_of_latex():
    table = table_of(**{"y": 10 + 2e-7 * np.arange(12.0) ** 2, "$\\rain": np.arange(12.0) ** 2})
    printed = PrintedEquation.of(compare(table, "y", ["$\\rain"], models=["ols"]).first.runs["ols"].fit, table, "y")
    assert printed.text == "y = 10 + 2e-07 × $\\rain"
    assert printed.latex == [r"y = 10 + (2 \times 10^{-7}) \cdot x_{1}"]
    assert printed.formulas.rows[-1][::2] == ("B2", "=10+2e-07*A2")
