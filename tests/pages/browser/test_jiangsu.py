from browsing import click, unfold, upload, visit
from samples import random_table

from engine.tables import write_csv


def test_the_other_indicator_is_named_until_an_upload_replaces_it(page, server):
    visit(page, f"{server}/jiangsu")
    assert page.locator(".st-key-scoreboard").bounding_box()["y"] < 700
    caveat = page.get_by_text("This table is another indicator")
    caveat.wait_for()

    unfold(page, "Use your own table")
    upload(page, write_csv(random_table(0)).encode())
    page.get_by_text("Grey incidence with the target").wait_for()
    assert not caveat.count()
    click(page, "Penalty λ", "tab")
    page.get_by_text("The swarm's search for λ").wait_for()
