from browsing import choose, click, enter, unfold, upload, visit
from samples import random_table

from engine.tables import write_csv


def test_settings_refit_and_an_upload_gets_its_load(page, server):
    visit(page, f"{server}/sediment")
    assert page.locator(".st-key-scoreboard").bounding_box()["y"] < 700
    page.get_by_text("The paper (quoted)").wait_for()
    enter(page, "Terms kept Mu", 2)
    page.get_by_text("Terms kept: 2 of 6").wait_for()

    unfold(page, "Use your own table")
    upload(page, write_csv(random_table(0)).encode())
    page.get_by_text("Terms kept: 4 of 6").wait_for()
    assert not page.get_by_text("The paper (quoted)").count()
    click(page, "Annual load", "tab")
    choose(page, "Discharge in m³/s", "x2")
    page.get_by_text("Annual load, with the observed discharge").wait_for()
