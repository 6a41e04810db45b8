from browsing import choose, click, download, settle, unfold, upload, visit
from playwright.sync_api import expect

from datasets.dongting.declaration import MISSISSIPPI


def test_it_opens_by_deep_link_says_simulated_and_takes_an_uploads_gauges(page, server):
    visit(page, f"{server}/dongting")
    chart = page.locator(".st-key-main-chart")
    expect(chart).to_contain_text("Simulated data")
    expect(page.locator(".st-key-scoreboard")).to_be_in_viewport()
    assert b"Simulated data" in download(page, "CSV")

    page.get_by_text("Mississippi, measured").click()
    settle(page)
    expect(chart).to_contain_text("St. Francisville runoff")
    expect(chart).not_to_contain_text("Simulated")

    rows = MISSISSIPPI.path.read_text().splitlines()[1:]
    unfold(page, "Use your own table")
    upload(page, "\n".join(["year,Q1,Q2,Q3,Q4,Q5,S1,S2,S3,S4,S5", *rows]).encode())
    expect(page.get_by_text("output, give S5")).to_be_visible()
    choose(page, "Outlet sediment", "S4")
    expect(page.get_by_text("output, give S4")).to_be_visible()
    click(page, "Sediment budget", "tab")
    expect(page.get_by_text("Sediment in, out and deposited")).to_be_visible()


def test_on_a_phone_no_title_is_cut_off_and_the_search_draws_without_complaint(new_page, server):
    page, logged = new_page(viewport={"width": 390, "height": 800}, user_agent="Mobile"), []
    page.on("console", lambda message: logged.append(message.text))
    visit(page, f"{server}/dongting")
    # Measured in one go, since Plotly replaces these elements whenever it draws again.
    page.wait_for_function("""() => {
        const box = part => document.querySelector(".st-key-main-chart" + part)?.getBoundingClientRect()
        return box(" .gtitle .line")?.top >= box("")?.top && box(" .annotation")?.bottom <= box(" .nsewdrag")?.top + 1
    }""")
    click(page, "Kernels and search", "tab")
    page.get_by_text("Unstable").first.wait_for()
    assert not [line for line in logged if "Invalid color" in line]
