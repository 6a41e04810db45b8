from browsing import click, scoreboard, unfold, upload, visit
from samples import random_table

from engine.tables import write_csv


def test_an_upload_may_have_more_drivers_than_training_rows(page, server):
    visit(page, f"{server}/qinghai")
    assert page.locator(".st-key-scoreboard").bounding_box()["y"] < 700
    page.get_by_text("Error along the elimination").wait_for()

    unfold(page, "Use your own table")
    upload(page, write_csv(random_table(0, rows=13, drivers=11)).encode())
    assert {"PLS with backward elimination †", "Partial least squares †"} <= {row[0] for row in scoreboard(page)}
    click(page, "Equation and signs", "tab")
    page.locator(".heatmaplayer text").nth(12 * 12 - 1).wait_for()
