from browsing import click, scoreboard, unfold, upload, visit
from playwright.sync_api import expect

from datasets.shaying.declaration import BEIJING


def test_it_opens_by_deep_link_and_finds_the_sectors_of_an_upload(page, server):
    visit(page, f"{server}/shaying")
    for seen in (
        page.get_by_text("Stand-in data"),
        page.locator(".st-key-main-chart"),
        page.locator(".st-key-scoreboard"),
    ):
        expect(seen.first).to_be_in_viewport()
    assert {"BP network †", "PSO-BP network †"} <= {row[0] for row in scoreboard(page)}

    rows = BEIJING.path.read_text().splitlines()[1:]
    unfold(page, "Use your own table")
    upload(page, "\n".join(["年份,用水总量,农业,工业,生活,生态,降水,人口", *rows]).encode("gbk"))
    expect(page.get_by_text("用水总量 is the sum of the others")).to_be_visible()
    click(page, "Screening", "tab")
    expect(page.get_by_text("of 2 drivers")).to_be_visible()
    click(page, "Shuffled split", "tab")
    expect(page.get_by_text("Shuffled, as in the paper")).to_be_visible()
