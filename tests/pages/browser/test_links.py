from dataclasses import replace

import pytest
from browsing import choose, click, download, enter, scoreboard, share, unfold, upload, visit
from samples import random_table

from benchmarks.pages.server import free_port, serving
from engine.tables import Timeline, write_csv


def csv_of(seed, rows=18, target="y"):
    table = random_table(seed, rows)
    if rows > 100:
        table = replace(table, time=Timeline("month", "month", tuple(range(1850 * 12, 1850 * 12 + rows))))
    return write_csv(table).replace(",y,", f",{target},").encode()


def seen(page):
    return scoreboard(page), page.locator(".st-key-outlook").inner_text()


@pytest.mark.parametrize(("rows", "stored"), [(18, False), (2000, True)])
def test_a_link_outlives_the_server_and_shows_the_same_numbers(new_page, tmp_path, rows, stored):
    sender, receiver, port = new_page(), new_page(), free_port()
    with serving(port=port, FEWCAST_DATA_DIR=tmp_path) as address:
        visit(sender, f"{address}/your_data")
        upload(sender, csv_of(1, rows))
        untouched = seen(sender)
        unfold(sender, "Hold-out and split")
        enter(sender, "Rows held out", 3)
        enter(sender, "Seed", 7)
        unfold(sender, "Model settings")
        choose(sender, "Settings of", "Ridge regression")
        enter(sender, "Penalty k", 0.3)
        choose(sender, "With the model", "Ridge regression")
        sent = seen(sender)
        assert sent != untouched
        assert "?" not in sender.url
        assert not list(tmp_path.iterdir())
        link = share(sender)
        assert "works only here" in sender.get_by_role("dialog").inner_text()
        assert sender.get_by_role("dialog").get_by_role("button", name="Copy").count()
    assert len(link) < 4000
    assert bool(list(tmp_path.iterdir())) == stored
    with serving(port=port, FEWCAST_DATA_DIR=tmp_path):
        visit(receiver, link)
        assert seen(receiver) == sent
        choose(receiver, "With the model", "Drift")
        assert seen(receiver) != sent


def test_deleting_removes_every_copy_that_the_sender_stored_and_lists_them(new_page, server):
    sender, receiver = new_page(), new_page()
    visit(sender, f"{server}/your_data")
    upload(sender, csv_of(2, rows=200))
    first = share(sender)
    visit(sender, sender.url)
    click(sender, "Errors", "tab")
    second = share(sender)
    assert first != second
    click(sender, "Delete it now")
    assert sender.get_by_role("dialog").locator("code").inner_text().split() == [first, second]
    for link in (first, second):
        visit(receiver, link)
        assert "deleted" in receiver.get_by_role("alert").inner_text()


def test_a_host_with_no_lasting_disk_offers_the_file_which_opens_again(new_page):
    sender, receiver = new_page(), new_page()
    with serving(FEWCAST_DATA_DIR="") as address:
        # Any name under .localhost is this machine to Chromium, and a host to Fewcast.
        visit(sender, f"{address.replace('localhost', 'host.localhost')}/your_data")
        upload(sender, csv_of(3, rows=200))
        sent = seen(sender)
        click(sender, "Share")
        dialog = sender.get_by_role("dialog")
        assert "no lasting disk" in dialog.inner_text()
        assert not dialog.locator("code").count()
        visit(receiver, f"{address}/sediment")
        unfold(receiver, "Use your own table")
        upload(receiver, download(dialog, "Analysis file"), "sent.fewcast")
        assert seen(receiver) == sent


def test_a_study_link_opens_in_the_other_language_and_a_cut_one_says_so(new_page, server):
    sender, receiver = new_page(), new_page(locale="zh-CN")
    visit(sender, f"{server}/sediment")
    click(sender, "Automatic", "radio")
    sent = [row[1:] for row in scoreboard(sender)]
    link = share(sender)
    visit(receiver, link)
    assert receiver.locator("h1").inner_text() == "流域含沙量"
    assert [row[1:] for row in scoreboard(receiver)] == sent
    visit(sender, link[:-9])
    assert "incomplete" in sender.get_by_role("alert").inner_text()
    assert not sender.locator(".st-key-scoreboard").count()


def test_two_visitors_at_once_keep_their_own_data_and_language(new_page, server):
    english, chinese = new_page(), new_page(locale="zh-CN")
    for page, seed, target in ((english, 4, "target_of_ann"), (chinese, 5, "target_of_bo")):
        visit(page, f"{server}/your_data")
        upload(page, csv_of(seed, target=target), f"{target}.csv")
    click(english, "Side by side", "tab")
    click(chinese, "并排比较", "tab")
    assert "target_of_bo" not in english.content()
    assert "target_of_ann" not in chinese.content()
    assert (english.locator("h1").inner_text(), chinese.locator("h1").inner_text()) == ("Your data", "我的数据")
    numbers = [row[1:] for row in scoreboard(chinese)]
    assert numbers != [row[1:] for row in scoreboard(english)]
    click(chinese, "English", "radio")
    assert [row[1:] for row in scoreboard(chinese)] == numbers
    assert chinese.get_by_role("tab", name="Side by side").get_attribute("aria-selected") == "true"
