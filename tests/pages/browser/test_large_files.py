import io

import openpyxl
from browsing import click, download, upload, visit

from benchmarks.pages.watching import fresh_csv


def test_a_large_workbook_is_made_and_then_saved(page, server):
    visit(page, f"{server}/your_data")
    upload(page, fresh_csv(60, 34))
    click(page, "Export")
    click(page, "Excel workbook")
    assert "Scoreboard" in openpyxl.load_workbook(io.BytesIO(download(page, "Save: Excel workbook"))).sheetnames
