import datetime
import io
import random
import zipfile
from contextlib import suppress

import pytest
import xlsxwriter
import xlwt

from engine.errors import InputError
from engine.tables import Ambiguous, read_table, sheet_names, write_csv

ROWS = [["year", "a"], [2001, 1.234], [2002, 2.345], [2003, 0.1 + 0.2]]


def xlsx(far=None, **sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for i, row in enumerate(rows):
                sheet.write_row(i, 0, row)
            if far:
                sheet.write(*far, 1)
    return out.getvalue()


def xls(rows):
    out, book = io.BytesIO(), xlwt.Workbook()
    sheet = book.add_sheet("data")
    for i, row in enumerate(rows):
        for j, value in enumerate(row):
            sheet.write(i + 2, j + 1, value)
    book.save(out)
    return out.getvalue()


def test_stored_numbers_are_exact_whatever_the_decimal_mark():
    assert read_table(xls(ROWS), decimal=",")["a"].tolist() == [1.234, 2.345, 0.1 + 0.2]


def test_dates_are_never_ambiguous():
    rows = [["date", "a"], *([datetime.date(2019, month, 1), month * 7] for month in (1, 2, 3))]
    assert write_csv(read_table(xlsx(data=rows))) == "date,a\n2019-01,7\n2019-02,14\n2019-03,21\n"


def test_merged_headers_formulas_and_formats():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        merged = {
            "A1:E1": "表1 用水",
            "A2:A4": "年份",
            "B2:D2": "用水量",
            "E2:E4": "比重",
            "B3:C3": "生产",
            "D3:D4": "生活",
        }
        for cells, text in merged.items():
            sheet.merge_range(cells, text)
        sheet.write_row("B4", ["农业", "工业"])
        for i, result in enumerate([3, "#DIV/0!", 5]):
            sheet.write(4 + i, 0, datetime.date(2001 + i, 1, 1), book.add_format({"num_format": 'yyyy"年"'}))
            sheet.write_row(4 + i, 1, [1.5 + i, f" {7 * i} "])
            sheet.write_formula(4 + i, 3, f"=B{5 + i}*2", None, result)
            sheet.write(4 + i, 4, 0.125 * (i + 1), book.add_format({"num_format": "0.0%"}))
    assert write_csv(read_table(out.getvalue())).splitlines() == [
        "年份,用水量 生产 农业,用水量 生产 工业,用水量 生活,比重",
        "2001,1.5,0,3,0.125",
        "2002,2.5,7,,0.25",
        "2003,3.5,14,5,0.375",
    ]


def test_a_refusal_gives_the_sheets_row_number():
    with pytest.raises(InputError, match="row 7"):
        read_table(xls([*ROWS, [2004, "4..5x"]]))


def test_sheets():
    notes = [["Prepared by", "the bureau"], ["Version", 2]]
    assert read_table(xlsx(notes=notes, data=ROWS, blank=[])).names == ("a",)
    two = xlsx(north=ROWS, south=[["year", "b"], *ROWS[1:]])
    assert (sheet_names(two), sheet_names(b"year,a")) == (("north", "south"), ())
    for sheet in (None, "east"):
        with pytest.raises(Ambiguous, match="north, south") as raised:
            read_table(two, sheet=sheet)
        assert raised.value.option == "sheet"
    assert read_table(two, sheet="south").names == ("b",)


@pytest.mark.parametrize("far", [(1_048_575, 16_383), (1_000_000, 5), (3000, 16_000)])
def test_a_far_away_cell_is_refused_before_the_sheet_is_loaded(far, monkeypatch):
    monkeypatch.delattr("subprocess.run")
    with pytest.raises(InputError, match="far from the table"):
        read_table(xlsx(far, data=ROWS))


def test_so_is_one_in_an_old_workbook(monkeypatch):
    monkeypatch.delattr("subprocess.run")
    with pytest.raises(InputError, match="far from the table"):
        read_table(xls([*ROWS, *[[]] * 65_000, [1] * 250]))


def test_far_formatting_and_far_cells_on_other_sheets_do_no_harm():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        for name, far in (("data", ""), ("scratch", 1)):
            sheet = book.add_worksheet(name)
            for i, row in enumerate(ROWS):
                sheet.write_row(i, 0, row)
            sheet.write(1_000_000, 50, far, book.add_format({"bold": True}))
    assert len(read_table(out.getvalue(), sheet="data")) == 3


def test_the_unpacked_size_is_limited():
    out = io.BytesIO(xlsx(data=ROWS))
    with zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 21 * 2**20)
    with pytest.raises(InputError, match=r"Unpacked.*20 MB"):
        read_table(out.getvalue())


@pytest.mark.parametrize("whole", [xlsx(data=ROWS), xls(ROWS)], ids=["xlsx", "xls"])
def test_a_damaged_workbook_gives_a_table_or_a_refusal(whole):
    with pytest.raises(InputError, match="damaged"):
        read_table(whole[:600])
    rng = random.Random(0)
    for _ in range(15):
        data = bytearray(whole)
        for _ in range(8):
            data[rng.randrange(8, len(data))] = rng.randrange(256)
        with suppress(InputError):
            assert len(read_table(bytes(data))) > 0
