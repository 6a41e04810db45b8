"""Random tables in random combinations of forms read back equal, and any bytes give a table or a refusal."""

import csv
import io
import random
from contextlib import suppress
from unicodedata import east_asian_width

import numpy as np
import pytest
import xlsxwriter
from hypothesis import given, strategies as st
from samples import INPUTS

from engine.errors import InputError
from engine.tables import ReadOptions, group_candidates, observations, read_grid, read_table, split_groups

NAMES = ["flow", "rain (mm)", "GDP, real", "用水量", "人口(万人)", "Fläche", "x1", "total", "=1+1", "share %"]
FULL_WIDTH = {code: code + 0xFEE0 for code in map(ord, "0123456789.-")}
TIMES = [
    ("year", lambda step: f"{step}"),
    ("year", lambda step: f"{step}年"),
    ("year", lambda step: f"{step}.0"),
    ("year", lambda step: f"{step}/{(step + 1) % 100:02}"),
    ("year", lambda step: f"31.12.{step}"),
    ("quarter", lambda step: f"{step // 4}Q{step % 4 + 1}"),
    ("month", lambda step: f"{step // 12}-{step % 12 + 1:02}"),
    ("month", lambda step: f"{step // 12}/{step % 12 + 1}/1"),
]


def random_rows(rng):
    """Rows of text, and the names, steps and values that they hold."""
    n, names = rng.randint(5, 25), rng.sample(NAMES, rng.randint(1, 6))
    period, written = rng.choice(TIMES)
    first = rng.randint(1950, 2000) * {"year": 1, "quarter": 4, "month": 12}[period]
    steps = list(range(first, first + n))
    mark, separator = rng.choice([(".", ""), (".", ","), (".", "'"), (",", ""), (",", "."), (",", "\u00a0")])
    missing, wide = rng.choice(["", "NA", "..", "-"]), rng.random() < 0.1
    values, columns = [], []
    for j in range(len(names)):
        # The first column's two decimals are what settles the decimal mark.
        digits, scale = rng.choice([0, 1, 3]) if j else 2, 10 ** rng.randint(1, 7)
        values.append([round(rng.uniform(-0.1, 1) * scale, digits) for _ in steps])
        cells = [f"{value:,.{digits}f}".translate({44: separator, 46: mark}) for value in values[-1]]
        columns.append([cell.translate(FULL_WIDTH) for cell in cells] if wide else cells)
        if j and rng.random() < 0.3:
            hole = rng.randrange(n)
            values[-1][hole], columns[-1][hole] = np.nan, missing
    header = [rng.choice(["year", "年份", "Jahr"] if period == "year" else ["date", "时间"]), *names]
    body = [[written(step), *cells] for step, *cells in zip(steps, *columns, strict=True)]
    if rng.random() < 0.3:
        body.reverse()
    rows = [header, *body]
    if rng.random() < 0.25:
        rows = [list(row) for row in zip(*rows, strict=True)]
    else:
        if rng.random() < 0.3:
            rows.insert(1, ["", *(rng.choice(["mm", "万元", "m3/s", "(%)"]) for _ in names)])
        if rng.random() < 0.3:
            total = [rng.choice(["Total", "合计", "Mean", "多年平均"]), *body[0][1:]]
            rows.insert(rng.choice([len(rows), len(rows), len(rows) - 2]), total)
        at = rng.choice([0, 0, rng.randint(0, len(names))])
        rows = [[*row[1 : at + 1], row[0], *row[at + 1 :]] for row in rows]
        if rng.random() < 0.2:
            numbers = {header[0]: "序号"} | {row[0]: str(i + 1) for i, row in enumerate(body)}
            rows = [[numbers.get(row[at], ""), *row] for row in rows]
    if rng.random() < 0.3:
        rows.insert(rng.randint(2, len(rows)), [])
    if rng.random() < 0.4:
        rows = [["Table 3. Water use, 1950-2020"], *[[]] * rng.randint(0, 1), *rows]
    if rng.random() < 0.4:
        rows += [[], ["注：数据为年度值。"], ["Source: yearbook; own sums"]]
    if rng.random() < 0.2:
        rows = [["", *row] for row in rows]
    return rows, tuple(names), tuple(steps), np.array(values).T


def aligned(rows):
    """Flush right in columns, as on a screen, where a Chinese character takes two places."""

    def padded(cell):
        return " " * (32 - sum(1 + (east_asian_width(character) in "WF") for character in cell)) + cell

    return "\n".join("".join(map(padded, row)) if sum(map(bool, row)) > 1 else "".join(row) for row in rows)


def saved(rows, rng):
    width = max(map(len, rows))
    if rng.random() < 0.03:
        out = io.BytesIO()
        with xlsxwriter.Workbook(out, {"strings_to_formulas": False}) as book:
            sheet = book.add_worksheet()
            for i, row in enumerate(rows):
                sheet.write_row(i, 0, row)
        return out.getvalue()
    if rng.random() < 0.15:
        return aligned(rows).encode()
    out = io.StringIO()
    writer = csv.writer(
        out,
        delimiter=rng.choice(",;\t|"),
        lineterminator=rng.choice(["\n", "\r\n", "\r"]),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    writer.writerows([row + [""] * (width - len(row)) for row in rows] if rng.random() < 0.5 else rows)
    text = out.getvalue()
    # Detection needs a few Chinese words to go by.
    chinese = ["gbk"] if "注：" in text and "ä" not in text and "\u00a0" not in text else []
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", *chinese]))


@pytest.mark.parametrize("batch", range(5))
def test_random_forms_read_back_equal(batch):
    for seed in range(100 * batch, 100 * batch + 100):
        rng = random.Random(seed)
        rows, names, steps, values = random_rows(rng)
        table = read_table(saved(rows, rng))
        assert (table.names, table.time.steps) == (names, steps), seed
        np.testing.assert_array_equal(table.values, values, err_msg=str(seed))


def assert_table_or_refusal(data):
    with suppress(InputError):
        grid = read_grid(data)
        assert len(set(grid.header)) == len(grid.header)
        assert {len(row) for row in grid.rows} == {len(grid.header)}
        for name in (*group_candidates(grid), grid.header[0]):
            with suppress(InputError):
                split_groups(grid, ReadOptions(group=name))
        table = read_table(data)
        assert table.values.shape == (len(table.time.labels), len(table.names))
        assert not np.isinf(table.values).any()
        assert (np.diff(table.time.steps) > 0).all()
        assert all(map(str, table.notes + observations(table)))


@given(st.sampled_from([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xff\xfe"]), st.binary())
def test_arbitrary_bytes(start, rest):
    assert_table_or_refusal(start + rest)


PIECES = [
    *",,,;\t\n\n\n  \"'#|\r\0-.%(",
    "year",
    "month",
    "date",
    "2001",
    "2002",
    "2003",
    "1",
    "2",
    "3.5",
    "1,234",
    "a",
]
PIECES += ["Q1", "1/2/2003", "2001-02", "Total", "1e999", "1e308", "nan", "٣", "²", "年", "sep=", "mm", "9" * 30]


def garbled(rng):
    if rng.random() < 0.5:
        return "".join(rng.choices(PIECES, k=rng.randint(1, 40))).encode()
    data = bytearray(rng.choice(sorted(INPUTS.glob("*.csv"))).read_bytes())
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 5, 300])] = rng.choice(PIECES).encode()
    return bytes(data)


def test_garbled_text():
    for seed in range(1000):
        assert_table_or_refusal(garbled(random.Random(seed)))
