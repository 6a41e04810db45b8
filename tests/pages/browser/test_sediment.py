from browsing import choose, click, enter, mend, scoreboard, unfold, upload, visit
from playwright.sync_api import expect
from samples import random_table

from engine.tables import write_csv


def test_settings_refit_and_an_upload_gets_its_load(page, server):
    visit(page, f"{server}/sediment")
    assert page.locator(".st-key-scoreboard").bounding_box()["y"] < 700
    page.get_by_text("The paper (quoted)").wait_for()
    enter(page, "Terms kept Mu", 99)
    click(page, "The paper's", "radio")
    expect(page.locator('input[aria-label="Terms kept Mu"]')).to_have_value("4")
    enter(page, "Terms kept Mu", 2)
    page.get_by_text("Terms kept: 2 of 6").wait_for()

    unfold(page, "Use your own table")
    upload(page, write_csv(random_table(0)).encode())
    page.get_by_text("Terms kept: 4 of 6").wait_for()
    assert not page.get_by_text("The paper (quoted)").count()
    click(page, "Annual load", "tab")
    choose(page, "Discharge in m³/s", "x2")
    page.get_by_text("Annual load, with the observed discharge").wait_for()


def test_edited_cells_outlast_a_change_of_language(new_page, server):
    def after_two_edits(between):
        page = new_page()
        visit(page, f"{server}/sediment")
        click(page, "Data", "tab")
        page.get_by_test_id("data-grid-canvas").locator("td").first.wait_for(state="attached")
        mend(page, page, 4, 2, "212316")
        click(page, between, "radio")
        mend(page, page, 0, 3, "700")
        click(page, "English", "radio")
        return scoreboard(page)

    assert after_two_edits("中文") == after_two_edits("English")
