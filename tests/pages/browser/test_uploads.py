import io

import numpy as np
import pandas as pd
import pytest
from browsing import choose, click, download, mend, scoreboard, settle, share, unfold, upload, visit
from playwright.sync_api import expect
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


def test_the_grid_goes_to_each_bad_cell_and_a_row_can_be_removed(your_data):
    frame = pd.DataFrame(np.random.default_rng(0).gamma(20, 5, (40, 16)).round(1), dtype=object).add_prefix(
        "indicator_"
    )
    frame.iloc[8, 2], frame.iloc[33, 15] = "9o.1", "54l.3"
    upload(your_data, frame.set_axis(pd.Index(range(1980, 2020), name="year")).to_csv().encode())
    selected = your_data.locator('.st-key-trouble td[aria-selected="true"]')
    expect(selected).to_have_text("9o.1", timeout=60_000)
    grid = your_data.get_by_test_id("data-grid-canvas").bounding_box()
    # The cell's row is the fourth in view.
    your_data.mouse.click(grid["x"] + 15, grid["y"] + 35 + 3.5 * 29, delay=100)
    expect(your_data.locator('.st-key-trouble tr[aria-selected="true"]')).to_contain_text("9o.1")
    your_data.keyboard.press("Delete")
    expect(selected).to_have_text("54l.3", timeout=60_000)


def test_a_bad_edit_in_the_tab_is_refused_beside_the_grid(your_data):
    upload(your_data, DATASETS / "sediment.csv")
    click(your_data, "Data", "tab")
    tab = your_data.get_by_role("tabpanel")
    mend(your_data, tab, row=2, column=3, text="54l.3")
    expect(tab.get_by_role("alert").filter(has_text="54l.3")).to_be_in_viewport()
    mend(your_data, tab, row=2, column=3, text="541.3")
    assert not your_data.locator(".st-key-trouble").count()
    assert table_as_read(your_data)[2, 3] == 541.3


def test_a_daily_record_becomes_water_years_in_one_click_and_travels_so(your_data, new_page):
    days = pd.date_range("1987-10-01", "2024-09-30", name="date")
    frame = pd.DataFrame(np.random.default_rng(0).gamma(2, 5, (len(days), 2)).round(1), days, ["rain", "flow"])
    upload(your_data, frame.to_csv().encode())
    click(your_data, "Into water years")
    unfold(your_data, "Combine the rows")
    choose(your_data, "Rule for flow", "maximum")
    visit(receiver := new_page(), share(your_data))
    right = frame.resample("YS-OCT").agg({"rain": "sum", "flow": "max"})
    np.testing.assert_allclose(table_as_read(receiver), np.column_stack([range(1988, 2025), right]))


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
