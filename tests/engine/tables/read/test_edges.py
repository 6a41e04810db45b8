"""The lines just above and below a table's rows: data never vanishes, and facts never become the header."""

import pytest

from engine import InputError, read_table

ROWS = "".join(f"{year},{40 + year % 7}.5,{600 + year % 5}\n" for year in range(2010, 2020))
SINGLE = "".join(f"{year},{40 + year % 7}.5\n" for year in range(2010, 2020))


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (f"year,use,people\n{ROWS}Latest,44.1,612\n", "Latest"),
        (f"year,use,people\n{ROWS}今年,44.1,\n明年,45,620\n注：初步数据\n", "今年"),
        (f"年份,use,people\n基准年,44.1,612\n{ROWS}", "基准年"),
    ],
)
def test_a_row_of_data_under_a_word_is_asked_about(text, label):
    with pytest.raises(InputError, match=label):
        read_table(text.encode())


@pytest.mark.parametrize("trailer", ["Mean,43.5,602", "Normal,43.5,602", "Slope,0.2,0.1", "\nTarget,45,620"])
def test_statistics_and_notes_below_are_left_out(trailer):
    assert len(read_table(f"year,use,people\n{ROWS}{trailer}\n".encode())) == 10


@pytest.mark.parametrize(
    "text",
    [
        f"Gauge,90210\nCatchment area,45.2\n{SINGLE}",
        f"Source: Water Board,updated 2024\n{SINGLE}",
        f"来源,水资源公报\n{SINGLE}",
        "Station name: Upper\n" + ROWS.replace(",", " "),
    ],
)
def test_a_fact_above_bare_rows_is_no_header(text):
    table = read_table(text.encode())
    assert (len(table), table.names[0]) == (10, "column 2")


@pytest.mark.parametrize("header", ["Station,Tay,Dee", "Gauge,41,602", "Depth,0.5,1.5", "Unnamed: 0,Tay,Dee"])
def test_a_header_need_not_name_the_time(header):
    assert read_table(f"{header}\n{ROWS}".encode()).names == tuple(header.split(",")[1:])


def test_measures_are_named_by_their_words_and_not_their_codes():
    measures = ("ABS,Abstraction", "IRR,Irrigation")
    rows = "".join(f"{each},{year},{year},{year % 7}.5\n" for each in measures for year in range(2010, 2020))
    assert read_table(f"VAR,Variable,YEA,Year,Value\n{rows}".encode()).names == ("Abstraction", "Irrigation")
