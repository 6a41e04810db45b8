"""Small files in the forms that portals, yearbooks and programs write. All the figures are made up."""

import pickle

import numpy as np
import pytest

from engine.errors import InputError
from engine.tables import Ambiguous, read_table, write_csv

TABLE = "year,a,b\n2001,1.5,10\n2002,2.5,30\n2003,3.5,20\n"
HOLE = "year,a,b\n2001,1.5,10\n2002,,30\n2003,3.5,20\n"


def read(text, **options):
    return write_csv(read_table(text.encode(), **options))


SAME = {
    "sep line": "sep=;\nyear;a;b\n2001;1,5;10\n2002;2,5;30\n2003;3,5;20",
    "old Mac line ends": TABLE.replace("\n", "\r"),
    "doubled line ends": TABLE.replace("\n", "\r\r\n"),
    "pasted": TABLE.replace(",", "\t").replace(".", ","),
    "spaces after commas": TABLE.replace(",", " , "),
    "full-width commas": TABLE.replace(",", "，"),
    "markdown": "| year | a | b |\n|---|--:|:-:|\n| 2001 | 1.5 | 10 |\n| 2002 | 2.5 | 30 |\n| 2003 | 3.5 | 20 |",
    "single spaces": TABLE.replace(",", " "),
    "aligned": "Table 1 Flow at the old weir\n\nyear    a    b\n"
    "----  ---  ---\n2001  1,5   10\n2002  2,5   30\n2003  3,5   20",
    "numpy header": "# made by a script\n# " + TABLE.replace(",", " "),
    "R write.table": '"year" "a" "b"\n"1" 2001 1.5 10\n"2" 2002 2.5 30\n"3" 2003 3.5 20\n',
    "R with tabs": "year\ta\tb\n1\t2001\t1.5\t10\n2\t2002\t2.5\t30\n3\t2003\t3.5\t20\n",
    "printed data frame": "   year    a   b\n0  2001  1.5  10\n1  2002  2.5  30\n2  2003  3.5  20\n",
    "comments": "# it's \"raw, 1, 2\n" + TABLE.replace("2002", "#2000,1,1\n2002") + "# end",
    "metadata": "Station,Old weir\nNumber,1234\nFrom,2001\nPeriod,2001,2003\n\n" + TABLE + "\nSource: Yearbook,2004",
    "offset": ",,,,\n" + "".join(f",{line},\n" for line in TABLE.splitlines()) + ",,,,\n" * 50,
    "time last": "a,b,year\n1.5,10,2001\n2.5,30,2002\n3.5,20,2003\nTotal,,\n",
    "summaries": TABLE.replace("2003", "Subtotal,4,40\n2003") + "Mean,2.5,20\n2001-2003,7.5,60\n比上年增长,1,2",
    "repeated header": TABLE.replace("2003", "year,a,b\n2003"),
    "units in brackets": TABLE.replace("\n", "\n,(kt),[psi]\n", 1),
    "counter": "#,year,a,b\n1,2001,1.5,10\n2,2002,2.5,30\n3,2003,3.5,20\nSum,,7.5,60",
    "shuffled index": ",year,a,b\n2,2003,3.5,20\n0,2001,1.5,10\n1,2002,2.5,30\n",
    "remarks": "year,a,b,remark,\n2001,1.5,10,dry,\n2002,2.5,30,,\n2003,3.5,20,wet,17\n",
    "side by side": "year,a,b,year,a,b\n2001,1.5,10,2003,3.5,20\n2002,2.5,30,,,\n",
    "decorated": "year,a,b\n2001,$1.50,10%\n2002,$2.50,30 %\n2003*,$3.5,20% p\n",
    "units in cells": "year,a,b\n2001,1.5 mm,10万\n2002,2.5 mm,30万\n2003,3.5 mm,20万\n",
    "guarded": 'year,a,b\n="2001",1.5,1e1\n="2002",2.5,+3.0E+01\n="2003",3.5,20.\n',
    "footnote": TABLE.replace("30", "30¹"),
    "second time column": "year,a,b,date\n2001,1.5,10,2001\n2002,2.5,30,2002\n2003,3.5,20,2003",
    "World Bank": '"Data Source","World Development Indicators",\n\n"Last Updated Date","2024-06-28",\n\n'
    '"Country Name","Country Code","Indicator Name","Indicator Code","2000","2001","2002","2003","2004",\n'
    '"Korea, Rep.","KOR","a","SP.A","","1.5","2.5","3.5","",\n"Korea, Rep.","KOR","c","SP.C","","","","","",\n'
    '"Korea, Rep.","KOR","b","SP.B","","10","30","20","",\n',
    "DataBank": "Series Name,Series Code,Country Name,2001 [YR2001],2002 [YR2002],2003 [YR2003]\n"
    "a,X.A,Peru,1.5,2.5,3.5\nb,X.B,Peru,10,30,20\n,,,,,\nData from database: WDI,,,,,\nLast Updated: 06/28/2024,,,,,",
    "Eurostat TSV": "freq,unit,geo\\TIME_PERIOD\t2000 \t2001 \t2002 \t2003 \n"
    "A,MIO,a\t: \t1.5 \t2.5 e\t3.5 p\nA,MIO,b\t: c\t10 b\t30 \t20 \n",
    "Eurostat sheet": "Dataset:;Water;;;;;\nTIME;2001;;2002;;2003;\nGEO (Labels);;;;;;\n"
    "a;1,5;;2,5;e;3,5;p\nb;10;b;30;;20;\n;;;;;;\nSpecial value;;;;;;\n:;not available;;;;;".replace("TIME", "year"),
    "across with units and mean": "序号,指标,单位,2001年,2002年,2003年,平均\n"
    "1,a,mm,1.5,2.5,3.5,2.5\n2,b,t,10,30,20,20\n",
    "USGS": "# U.S. Geological Survey, water data\n#\nagency_cd\tyear\ta\tb\n5s\t4s\t12n\t12n\n"
    "USGS\t2001\t1.5\t10\nUSGS\t2002\t2.5\t30\nUSGS\t2003\t3.5\t20\n",
}


@pytest.mark.parametrize("kind", SAME)
def test_same_table(kind):
    assert read(SAME[kind]) == TABLE


@pytest.mark.parametrize(
    "mark", ["", "NA", "n/a", "NaN", "null", "-", "—", "..", "…", ":", "#N/A", "缺测", "/", "-9999"]
)
def test_marks_for_missing(mark):
    assert read(TABLE.replace("2.5", mark)) == HOLE


def test_a_blank_in_aligned_text_stays_in_its_column():
    assert read("year     a    b\n2001   1.5   10\n2002         30\n2003   3.5   20\n") == HOLE
    assert (
        read("year  dry land  b\n2001    12 500  1\n2002       700  4\n")
        == "year,dry land,b\n2001,12500,1\n2002,700,4\n"
    )


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1 234,5", "12\u00a0000", "7"], [1234.5, 12000, 7]),
        (["1'234.5", "12’000", "7"], [1234.5, 12000, 7]),
        (["1.234.567", "1.234", "7"], [1234567, 1234, 7]),
        (["12,34,567", "1,234", "7"], [1234567, 1234, 7]),
        (["0,123", "1,234", "7"], [0.123, 1.234, 7]),
        (["−1.5", "- 2. 5", "－３"], [-1.5, -2.5, -3]),
        (["0.5", "(2.5)", "30"], [0.5, -2.5, 30]),
        (["9.5×10³", "1.2×10⁴", "1.5×10⁴"], [9500, 12000, 15000]),
        (["2,5 x 10^-2", "3·10⁻¹", "4×10-1"], [0.025, 0.3, 0.4]),
        (["9.5×10³ m³", "1.2×10⁴ m³", "7 m³"], [9500, 12000, 7]),
        (["0.997 5", "1 234.567 891 2", "7"], [0.9975, 1234.5678912, 7]),
        (["-999", "-800", "5"], [-999, -800, 5]),
    ],
)
def test_numbers(cells, values):
    text = "year;a\n" + "".join(f"{2001 + i};{cell}\n" for i, cell in enumerate(cells))
    assert read_table(text.encode())["a"].tolist() == values


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        ("2019.0|2020.0|2021.0", "2019|2020|2021"),
        ("FY2019|FY 2020|2021 (p)", "2019|2020|2021"),
        ("２０１９年|2020年|2,021", "2019|2020|2021"),
        ("2019年(现状)|2020年规划|2021 (decided)", "2019|2020|2021"),
        ("1999/00|2000/01|2001/2002", "1999/00|2000/01|2001/02"),
        ("2009-10|2010-11|2011-12", "2009/10|2010/11|2011/12"),
        ("2011-11|2011-12|2012-01", "2011-11|2011-12|2012-01"),
        ("2019Q4|Q1 2020|2020年第二季度", "2019-Q4|2020-Q1|2020-Q2"),
        ("2019M12|Jan-20|2020年2月", "2019-12|2020-01|2020-02"),
        ("201911|201912|202001", "2019-11|2019-12|2020-01"),
        ("Okt 2019|11.2019|2019.12", "2019-10|2019-11|2019-12"),
        ("2019-01-01|2020-01-01|2021-01-01 00:00:00", "2019|2020|2021"),
        ("31.12.2019|31.12.2020|31.12.2021", "2019|2020|2021"),
        ("01/07/2019|01/07/2020|01/07/2021", "2019|2020|2021"),
        ("2019-01-31|2019-02-28|2019-03-31", "2019-01|2019-02|2019-03"),
        ("2019-03-31|2019-06-30|2019-09-30", "2019-Q1|2019-Q2|2019-Q3"),
        ("11/01/2019|12/01/2019|13/01/2019", "2019-01-11|2019-01-12|2019-01-13"),
        ("1/11/19|1/12/19|1/13/19", "2019-01-11|2019-01-12|2019-01-13"),
        ("5 Mar 2019|March 6, 2019|2019年3月7日", "2019-03-05|2019-03-06|2019-03-07"),
        ("43466|43467|43468", "2019-01-01|2019-01-02|2019-01-03"),
        ("1|2|4", "1|2|4"),
    ],
)
def test_times(cells, labels):
    text = "date;a\n" + "".join(f"{cell};7{i}\n" for i, cell in enumerate(cells.split("|")))
    table = read_table(text.encode())
    assert "|".join(table.time.labels) == labels
    assert read_table(write_csv(table).encode()).time == table.time


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("year,month,a\n2019,11,5\n2019,12,6\n2020,1,7", "time,a\n2019-11,5\n2019-12,6\n2020-01,7\n"),
        ("年份,月份,a\n2019,11月,5\n,12月,6\n2020,1月,7", "time,a\n2019-11,5\n2019-12,6\n2020-01,7\n"),
        ("Year,Period,a\n2019,Q3,5\n2019,Q4,6\n2020,Q1,7", "time,a\n2019-Q3,5\n2019-Q4,6\n2020-Q1,7\n"),
        ("year,month,day,a\n2019,1,31,5\n2019,2,1,6", "date,a\n2019-01-31,5\n2019-02-01,6\n"),
        (",2019,,2020,\n,Q3,Q4,Q1,Q2\na,5,6,7,8", "time,a\n2019-Q3,5\n2019-Q4,6\n2020-Q1,7\n2020-Q2,8\n"),
        ("year,month,a\n2019,7,5\n2020,8,6", "year,month,a\n2019,7,5\n2020,8,6\n"),
        ("x,y\n1,5\n2,7\n3,6", "x,y\n1,5\n2,7\n3,6\n"),
        ("No.,y\n1,5\n2,7\n3,6\nTotal,18", "y\n5\n7\n6\n"),
        ("rain,y\n1950,5\n1820,7\n2010,6", "rain,y\n1950,5\n1820,7\n2010,6\n"),
        ("pop,year\n1990,2001\n1991,2002\n1992,2003", "year,pop\n2001,1990\n2002,1991\n2003,1992\n"),
        ("tahun,a\n2001,5\n2002,7\n2003,6", "tahun,a\n2001,5\n2002,7\n2003,6\n"),
        ("2001,5\n2002,7\n2003,6", "column 1,column 2\n2001,5\n2002,7\n2003,6\n"),
        ("flow\n3,5\n4,25\n7", "flow\n3.5\n4.25\n7\n"),
        ("flow\n3.5\nNA\n7\n", 'flow\n3.5\n""\n7\n'),
        ("year,07010,07020\n2001,5,6\n2002,7,8", "year,07010,07020\n2001,5,6\n2002,7,8\n"),
        ("year,a,a\n2001,5,6\n2002,7,8", "year,a,a (2)\n2001,5,6\n2002,7,8\n"),
        ('year,"flow\n(m3/s)"\n2001,1.234\n2002,7.125', "year,flow (m3/s)\n2001,1.234\n2002,7.125\n"),
        (
            "year,rain,,flow,\n,mean,max,mean,max\n,mm,mm,m3/s,m3/s\n2001,1,2,3,4\n2002,5,6,7,8",
            "year,rain mean,rain max,flow mean,flow max\n2001,1,2,3,4\n2002,5,6,7,8\n",
        ),
        ("item,2001,2002\nfarms,1,2\nTotal,5,6", "year,farms,Total\n2001,1,5\n2002,2,6\n"),
        ("year,a,b\n2001,5,300\n2002,7,320\n2003,30", "year,a,b\n2001,5,300\n2002,7,320\n2003,30,\n"),
        ("year,a,b\n2001,5\n2002,7,320\n2003,6,310,", "year,a,b\n2001,5,\n2002,7,320\n2003,6,310\n"),
        ("year,a,b\n2001,5,300,\n2002,7,320,\n2003,6,", "year,a,b\n2001,5,300\n2002,7,320\n2003,6,\n"),
        ("year,a,dry\n2001,5,TRUE\n2002,7,\n2003,6,False", "year,a,dry\n2001,5,1\n2002,7,\n2003,6,0\n"),
        ("year,a\n2001,5\n2002,7\n2003,", "year,a\n2001,5\n2002,7\n2003,\n"),
    ],
)
def test_shapes(text, result):
    assert read(text) == result


@pytest.mark.parametrize(
    ("text", "option", "choice", "result"),
    [
        ('year,a\n2001,"1,234"\n2002,"2,500"', "decimal", ".", "year,a\n2001,1234\n2002,2500\n"),
        ("year;a\n2001;1,234\n2002;2,500", "decimal", ",", "year,a\n2001,1.234\n2002,2.5\n"),
        ("year\ta\n2001\t1.234\n2002\t2.500", "decimal", ",", "year,a\n2001,1234\n2002,2500\n"),
        ("date,a\n01/02/2019,5\n01/03/2019,6", "day_first", True, "date,a\n2019-02,5\n2019-03,6\n"),
        ("date,a\n01/02/2019,5\n01/03/2019,6", "day_first", False, "date,a\n2019-01-02,5\n2019-01-03,6\n"),
        ("n,a\n1953,5\n1964,6\n1982,7", "time", "n", "n,a\n1953,5\n1964,6\n1982,7\n"),
        ("year,a\n98,5\n99,6\n00,7", "time", "", "year,a\n98,5\n99,6\n0,7\n"),
    ],
)
def test_an_ambiguity_names_the_option_that_settles_it(text, option, choice, result):
    with pytest.raises(Ambiguous) as raised:
        read(text)
    assert pickle.loads(pickle.dumps(raised.value)).option == option
    assert read(text, **{option: choice}) == result


def test_encodings():
    text = TABLE.replace("a,b", "流量,雨量")
    for encoding in ("utf-8-sig", "utf-16", "gb18030"):
        assert write_csv(read_table(text.encode(encoding))) == text
    assert write_csv(read_table(text.encode("big5"), encoding="big5")) == text
    for wrong in ("utf-8", "no such"):
        with pytest.raises(Ambiguous) as raised:
            read_table(text.encode("gb18030"), encoding=wrong)
        assert raised.value.option == "encoding"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TABLE.replace("2.5", "inf"), "inf in column a"),
        (TABLE.replace("2.5", "1e999"), "1e999 in column a"),
        (TABLE.replace("2.5", "2_5"), "2_5 in column a"),
        (TABLE.replace("2.5", "<0.1"), "<0.1 in column a"),
        (TABLE.replace("2.5", '"2,5"'), "2,5 in column a"),
        (TABLE.replace("1.5", "l.5").replace("10", "lO"), r"l\.5 in column a, at row 2"),
        (TABLE.replace("2001", "2OO1"), "2OO1 in column year"),
        (TABLE.replace("2003", "20003"), "20003 in column year"),
        (TABLE.replace("2002", "later"), "later in column year"),
        (TABLE.replace("2003", "2003 (YTD)"), r"2003 \(YTD\) in column year"),
        (TABLE.replace("2003", "2003(H1)"), r"2003\(H1\) in column year"),
        (TABLE.replace("2003", "2003年（上半年）"), "上半年） in column year"),
        (TABLE.replace("30", "10⁴"), "10⁴ in column b"),
        ("year,a\n2001,$1.5\n2002,$2.5\n2003,¥21.5", "¥21.5 in column a"),
        ("year,a\n2001,12%\n2002,0.13*\n2003,14", "12% in column a"),
        (TABLE.replace("2002", ""), "no time at row 3"),
        (TABLE.replace("2.5", "2,5"), "Row 3 has more cells"),
        ("year,a,b,note\n2001,1,6,\n2002,2,5,7,\n2003,3,8,dry", "Row 3 has more cells"),
        ("year,a,b,\n2001,990,30\n2002,995,32\n2003,1,005,34", "Rows 3 and 4 .* line up"),
        ("year,a,b,,\n2001,1,020,1,300\n2002,995,980\n2003,970,940", "Rows 2 and 3 .* line up"),
        ("year,a,b,note\n2001,11,300\n2002,12,5,320\n2003,13,310", "Rows 2 and 3 .* line up"),
        (TABLE + "2004,22\n2005,25", "Rows 4 and 5 .* line up"),
        (TABLE.replace("2003", '"2003'), "Row 4 .* quote"),
        (TABLE.replace(",", " ").replace(" 2.5", "").replace("1.5", "11111.5"), "Row 3 doesn't have"),
        (TABLE + "\nyear,c,d\n2004,1,2\n2005,3,4", "Row 6 .* second table"),
        ("item,2001,2002\na,1,x2\nb,3,4", r"x2 in column a, at column 3 \(2002\)"),
        ("flow\n3.5\nabc\n7", "abc in column flow"),
        ("date,a\n13/01/2019,5\n14/01/2019,5\n01/15/2019,6", "01/15/2019"),
        ("year,name\n2001,x1\n2002,y", "no column of numbers"),
        ("<html><table><tr><td>1</td></tr></table>", "web page"),
        ("\n \n", "empty"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_noise_in_short_rows_is_no_misalignment():
    values = np.random.default_rng(0).lognormal(size=(200, 4)).round(4)
    rows = (",".join(map(str, [1800 + i, *row[: 4 - i % 2]])) for i, row in enumerate(values.tolist()))
    values[1::2, -1] = np.nan
    np.testing.assert_array_equal(read_table("\n".join(["year,a,b,c,d", *rows]).encode()).values, values)


def test_a_remark_beside_a_time_is_named():
    table = read_table(TABLE.replace("2002", "2002*").replace("2003", "2003 (plan)").encode())
    assert list(map(str, table.notes)) == ["Remarks beside times were dropped: 2002*, 2003 (plan)."]
    table = read_table(TABLE.replace("2003", "2003年度(规划)").encode())
    assert list(map(str, table.notes)) == ["Remarks beside times were dropped: 2003年度(规划)."]


def test_a_month_is_no_remark():
    assert not read_table(b"date,a\n2019 Jan,5\n2019 Feb,6\n2019 Mar,8\n2019 Apr,7\n2019 May,9\n2019 June,4").notes


def test_notes_stay_short():
    rows = "".join(f"{1000 + 3 * i + i % 2},,{i}\n{'note ' * 500}\n" for i in range(1, 300))
    table = read_table(f"year,a,b\n1000,1,1\n{rows}".encode())
    assert np.isnan(table["a"]).sum() == 299
    assert sum(len(str(note)) for note in table.notes) < 1500
