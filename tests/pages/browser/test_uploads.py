import io

import numpy as np
import pandas as pd
import pytest
from browsing import choose, click, download, mend, scoreboard, settle, unfold, upload, visit
from samples import DATASETS, INPUTS


@pytest.fixture
def your_data(page, server):
    visit(page, f"{server}/your_data")
    return page


def table_as_read(page):
    click(page, "Data", "tab")
    saved = download(page.get_by_role("tabpanel"), "CSV")
    return pd.read_csv(io.BytesIO(saved)).to_numpy(float)


def test_every_way_of_saving_the_table_gives_the_same_numbers(your_data):
    clean = pd.read_csv(INPUTS / "clean.csv").to_numpy(float)
    files = sorted(INPUTS.glob("same-*"))
    assert files
    for file in files:
        upload(your_data, file)
        assert your_data.get_by_text(file.name).count()
        np.testing.assert_array_equal(table_as_read(your_data), clean, err_msg=file.name)


def test_each_awkward_file_runs_or_is_refused_in_plain_words(your_data):
    named = {
        "refuse-duplicate-year": "1965",
        "refuse-typo-in-cell": "54l.3",
        "refuse-header-only": "no data rows",
        "run-missing-driver-cell": "filled from training rows",
        "run-missing-year": "1968",
        "run-constant-and-twin-drivers": "never change",
        "run-zero-and-negative-target": "MAPE are undefined",
        "run-future-rows": "the ones to forecast",
        "run-markup-in-names": "![rain](x.png)",
    }
    for name, words in named.items():
        upload(your_data, INPUTS / f"{name}.csv")
        assert words in your_data.get_by_test_id("stMain").inner_text(), name
        assert your_data.locator(".st-key-trouble").count() == name.startswith("refuse"), name
        assert your_data.locator(".st-key-scoreboard").count() == name.startswith("run"), name


def test_a_bad_cell_is_mended_in_place(your_data):
    upload(your_data, (DATASETS / "sediment.csv").read_bytes().replace(b"541.3", b"54l.3"))
    mend(your_data, your_data.locator(".st-key-trouble"), row=6, column=3, text="541.3")
    assert not your_data.locator(".st-key-trouble").count()
    np.testing.assert_array_equal(table_as_read(your_data), pd.read_csv(DATASETS / "sediment.csv"))


def test_an_ambiguous_file_is_settled_by_a_control(your_data):
    upload(your_data, "".join(["year\ty\n", *(f"{2000 + n}\t1,{201 + n * n}\n" for n in range(12))]).encode())
    assert "1,201" in your_data.get_by_role("alert").first.inner_text()
    choose(your_data, "Decimal mark", "Comma")
    assert table_as_read(your_data)[0].tolist() == [2000, 1.201]


def test_pasted_cells(your_data):
    unfold(your_data, "Paste cells")
    your_data.locator("textarea").fill((DATASETS / "sediment.csv").read_text().replace(",", "\t"))
    click(your_data, "Read them")
    np.testing.assert_array_equal(table_as_read(your_data), pd.read_csv(DATASETS / "sediment.csv"))


def test_preparing_changes_the_comparison(your_data):
    upload(your_data, DATASETS / "sediment.csv")
    before = scoreboard(your_data)
    unfold(your_data, "Prepare the table")
    choose(your_data, "Start from", "1962")
    choose(your_data, "Leave out", "1965")
    choose(your_data, "Add the logarithm of", "rainfall_mm")
    text = your_data.get_by_test_id("stMain").inner_text()
    assert "Rows: 16, from 1962" in text
    assert "ln(rainfall_mm)" in text
    assert scoreboard(your_data) != before


def test_names_stay_text_in_every_tab(your_data):
    names = ["![a](/leak.png)", "<a href='/leak'>b</a>", "[c](/leak)", "**d** $e$"]
    frame = pd.read_csv(DATASETS / "sediment.csv", index_col=0).iloc[:, 1:].set_axis(names, axis=1)
    asked = []
    your_data.on("request", lambda request: asked.append(request.url))
    upload(your_data, frame.to_csv().encode())
    for tab in your_data.get_by_role("tab").all():
        tab.click()
        settle(your_data)
        assert not your_data.locator('[href*="leak"], [src*="leak"], svg a, .katex').count()
    assert all(name in your_data.get_by_test_id("stMain").inner_text() for name in names)
    assert not [url for url in asked if "leak" in url]
