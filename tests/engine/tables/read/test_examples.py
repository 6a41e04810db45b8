"""One table saved in many ways, and the tables that ship with the project."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from samples import DATASETS, INPUTS

from engine.cli import main
from engine.errors import InputError
from engine.tables import parse_grid, read_grid, read_table, write_csv

CLEAN = pd.read_csv(INPUTS / "clean.csv", index_col=0)


def notes(table):
    return " ".join(map(str, table.notes))


def assert_reads_as_pandas_does(path):
    frame, table = pd.read_csv(path, index_col=0, na_values="—"), read_table(path)
    assert (table.time.name, table.names) == (frame.index.name, tuple(frame.columns)), path
    assert table.time.steps == tuple(frame.index), path
    np.testing.assert_array_equal(table.values, frame.to_numpy(float))
    assert read_table(write_csv(table).encode()).values.tobytes() == table.values.tobytes()


@pytest.mark.parametrize("path", sorted(INPUTS.glob("same-*")), ids=lambda path: path.stem)
def test_same_numbers_as_the_clean_file(path, capsys):
    assert main(["read", str(path)]) == 0
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out), index_col=0)
    np.testing.assert_array_equal(printed.index, CLEAN.index)
    np.testing.assert_array_equal(printed, CLEAN)


def test_the_examples_are_the_shared_ones(shared):
    for path in set((shared / "inputs").iterdir()) - {shared / "inputs" / "README.md"}:
        assert (INPUTS / path.name).read_bytes() == path.read_bytes()


@pytest.mark.parametrize(
    "path",
    [path for path in [*INPUTS.glob("run-*"), *DATASETS.glob("*.csv")] if path.read_text().startswith("year,")],
    ids=lambda path: path.stem,
)
def test_clean_files_read_exactly(path):
    assert_reads_as_pandas_does(path)


def test_benchmark_files_read_exactly(shared):
    paths = list((shared / "data" / "benchmark").glob("*/*.csv"))
    assert len(paths) > 100
    for path in paths:
        assert_reads_as_pandas_does(path)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("same-title-units-total.csv", ["表1 某流域实测值", "kg/m3", "合计"]),
        ("same-row-counter.csv", ["序号"]),
        ("same-merged-header.xlsx", ["说明", "某流域年均含沙量"]),
        ("same-portal-years-across.csv", ["数据来源", "turned"]),
        ("same-newest-first-blank-rows.csv", ["Blank rows", "oldest first"]),
        ("run-missing-year.csv", ["1968"]),
        ("run-missing-driver-cell.csv", ["rainfall_mm (1967)"]),
    ],
)
def test_notes_say_what_was_left_out(name, words):
    said = notes(read_table(INPUTS / name))
    assert [word for word in words if word not in said] == []


def test_names_are_the_files_own():
    assert read_table(INPUTS / "clean.csv").notes == ()
    assert read_table(INPUTS / "same-title-units-total.csv").names == ("采伐面积", "采伐量", "降雨量", "流量", "含沙量")
    assert read_table(INPUTS / "same-merged-header.xlsx").names[1:3] == ("采伐 材积", "水文 降雨量")
    assert read_table(INPUTS / "same-semicolon-decimal-comma.csv").names[0] == "Fläche (m²)"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("refuse-duplicate-year.csv", "1965 occurs twice"),
        ("refuse-typo-in-cell.csv", r"54l\.3.*rainfall_mm.*row 8 \(1967\)"),
        ("refuse-header-only.csv", "no data rows"),
        ("absent.csv", "no file named"),
        (".", "can't be opened"),
    ],
)
def test_refusals_name_the_cause(name, cause, capsys):
    assert main(["read", str(INPUTS / name)]) == 2
    assert re.search(cause, capsys.readouterr().err)


def test_a_whole_number_driver_with_few_values_stays_a_number(tmp_path, capsys):
    dams = [0, 1, 2, 1, 0, 2, 2, 1, 0, 1, 2, 3]
    path = tmp_path / "dams.csv"
    path.write_text("dams,year,y\n" + "".join(f"{n},{2001 + i},{10 + 4 * n}\n" for i, n in enumerate(dams)))
    assert main(["compare", str(path), "--target", "y", "--drivers", "dams", "--models", "ols", "--json"]) == 0
    # Taken as a category, 3 would be a level that training never saw.
    assert json.loads(capsys.readouterr().out)["models"]["ols"]["holdout"]["predicted"] == pytest.approx([14, 18, 22])


def test_a_bad_cell_is_mended_in_the_grid():
    grid = read_grid((INPUTS / "refuse-typo-in-cell.csv").read_bytes())
    assert (grid.rows[6][3], grid.lines[6]) == ("54l.3", 8)
    table = parse_grid(grid.edited({(6, "rainfall_mm"): " 541.3"}))
    np.testing.assert_array_equal(table.values, CLEAN)
    assert "rainfall_mm (row 8)" in notes(table)


def test_a_duplicate_row_is_dropped_in_the_grid():
    grid = read_grid((INPUTS / "refuse-duplicate-year.csv").read_bytes())
    table = parse_grid(grid.edited({}, [5]))
    assert len(table) == 17
    assert "row 7" in notes(table)
    with pytest.raises(InputError, match="no data rows"):
        parse_grid(grid.edited({}, range(18)))
