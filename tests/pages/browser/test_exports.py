import io

import openpyxl
from browsing import click, download, scoreboard, settle, upload, visit
from exporting import Chapter
from samples import DATASETS


def test_results_stay_after_a_download_and_the_report_opens_offline(page, new_page, server, tmp_path):
    visit(page, f"{server}/your_data")
    upload(page, DATASETS / "sediment.csv")
    before = scoreboard(page)
    click(page, "Export")
    book = openpyxl.load_workbook(io.BytesIO(download(page, "Excel workbook")))
    assert before[0][0] in [cell.value for cell in book["Scoreboard"]["A"]]
    report = tmp_path / "report.html"
    report.write_bytes(download(page, "HTML report"))
    settle(page)
    assert scoreboard(page) == before

    reader, complaints = new_page(offline=True), []
    reader.on("pageerror", lambda error: complaints.append(error))
    reader.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    reader.goto(report.as_uri())
    assert reader.locator("figure .js-plotly-plot").count() == reader.locator("figure").count() > 1
    assert reader.locator(".verdict").inner_text() in page.locator(".st-key-verdict").inner_text()
    assert not complaints
    reader.emulate_media(media="print")
    assert max(table.bounding_box()["width"] for table in reader.locator("table").all()) < 702


def test_a_chart_saves_as_png_or_svg_and_a_table_only_through_the_safe_button(page, server):
    visit(page, f"{server}/dongting")
    chart, board = page.locator(".st-key-main-chart"), page.locator(".st-key-scoreboard")
    chart.hover()
    assert download(chart, "Download plot").startswith(b"\x89PNG")
    click(page, "Export")
    click(page, "SVG", "radio")
    page.keyboard.press("Escape")
    settle(page)
    chart.hover()
    assert b"Simulated data" in download(chart, "Download plot")
    assert b"Simulated data" in download(board, "CSV")


def test_the_chapter_is_named_after_the_file_and_has_the_appendices_chosen(page, server):
    visit(page, f"{server}/your_data")
    upload(page, (DATASETS / "sediment.csv").read_bytes(), "黄河 1978.csv")
    click(page, "Export")
    for label in ("Choose the appendices", "Every model's scores"):
        page.get_by_text(label).first.click()
        settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name="Word chapter").click()
    assert started.value.suggested_filename == "黄河-1978-sediment_concentration_kg_m3.docx"
    assert Chapter(started.value.path().read_bytes()).styled("Appendix Heading") == ["Appendix A: Scoreboard"]


def test_on_a_phone_a_table_says_to_swipe_and_keeps_its_first_column(new_page, server):
    page = new_page(viewport={"width": 390, "height": 800})
    visit(page, f"{server}/jiangsu")
    board = page.locator(".st-key-scoreboard")
    assert board.get_by_text("Swipe for more columns").is_visible()
    first, second = board.locator("td").nth(0), board.locator("td").nth(1)
    before = first.bounding_box()["x"], second.bounding_box()["x"]
    board.locator(".printed").evaluate("table => table.scrollLeft = 60")
    assert first.bounding_box()["x"] == before[0]
    assert second.bounding_box()["x"] < before[1]
    assert "e+" not in board.inner_text()
