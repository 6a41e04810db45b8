import numpy as np
import pandas as pd
import pytest

from engine.errors import InputError
from engine.tables import Ambiguous, ReadOptions, group_candidates, parse_grid, read_grid, split_groups, write_csv

LONG = "site,code,year,a\n" + "".join(
    f"{site},{code},{year},{code + year % 7}\n"
    for site, code in (("north", 10), ("south", 20), ("Total", 30))
    for year in range(2001, 2011)
)


def split(text, group):
    options = ReadOptions(group=group)
    return split_groups(read_grid(text.encode(), options), options)


def test_repeated_years_name_the_group_column():
    grid = read_grid(LONG.encode())
    assert group_candidates(grid) == ("site",)
    with pytest.raises(Ambiguous, match="site") as raised:
        parse_grid(grid)
    assert raised.value.option == "group"


def test_one_duplicate_year_is_no_group():
    assert group_candidates(read_grid(b"year,kind,a\n2001,x1,1\n2001,y,2\n2002,y,3\n2003,y,3\n2004,y,3\n")) == ()


def test_a_bad_group_leaves_the_rest():
    text = LONG.replace("south,20,2002", "south,20,2001").replace("Total,30,2003,31", "Total,30,2003,3l")
    assert group_candidates(read_grid(text.encode()))[0] == "site"
    tables = split(text, "site")
    assert tables["north"].time.steps == tuple(range(2001, 2011))
    assert "2001 occurs twice" in str(tables["south"])
    assert "3l" in str(tables["Total"])


def test_the_row_limit_is_a_groups():
    text = "site,t,a\n" + "".join(f"{site},{t},1.5\n" for site, n in (("p", 5000), ("q", 5001)) for t in range(n))
    options = ReadOptions(group="site", time="t")
    tables = split_groups(read_grid(text.encode()), options)
    assert len(tables["p"]) == 5000
    assert isinstance(tables["q"], InputError)


def test_a_long_file_of_short_series_is_offered_as_groups():
    text = "site,year,a\n" + "".join(f"s{site}x,{year},1.5\n" for site in range(700) for year in range(1990, 2020))
    assert group_candidates(read_grid(text.encode())) == ("site",)


def test_the_whole_file_settles_numbers_and_merged_cells_fill_down():
    tables = split("site;year;a\np;2001;1,234\n;2002;2,345\nq;2001;0,5\n;2002;1,25\n", "site")
    assert {site: table["a"].tolist() for site, table in tables.items()} == {"p": [1.234, 2.345], "q": [0.5, 1.25]}


def test_groups_with_time_across():
    text = "Series,Country,2001,2002\na,Peru,1,2\nb,Peru,3,4\na,Chad,5,6\nb,Chad,7,8\n"
    assert group_candidates(read_grid(text.encode()))[0] == "Country"
    assert write_csv(split(text, "Country")["Chad"]) == "year,a,b\n2001,5,7\n2002,6,8\n"
    assert write_csv(split("地区,2002年,2001年\n青海,1,2\n江苏,3,4", "地区")["江苏"]) == "year,value\n2001,4\n2002,3\n"


def test_an_unknown_group_column():
    with pytest.raises(InputError, match="no column named place"):
        split(LONG, "place")


def test_provinces(shared):
    path = shared / "data" / "reference" / "provinces.csv"
    assert group_candidates(read_grid(path.read_bytes())) == ("province",)
    tables = split(path.read_text(), "province")
    for province, frame in pd.read_csv(path).groupby("province"):
        np.testing.assert_array_equal(tables[province].values, frame.iloc[:, 2:])
