import math

from engine import speaking
from engine.report.layout.table import Mixed, Summed, Verbatim, aligned, html_table, lay_out
from engine.sheet import Sheet
from engine.text import msg

TITLE = msg("Scoreboard")


def texts(cells, kind=Sheet, errors=()):
    return lay_out(kind(TITLE, ["name", "value"], [("a", cell) for cell in cells], errors))[1].texts


def test_a_column_shares_its_decimals_unless_they_would_hide_a_number():
    assert texts([12.3456, 1.5, 20.0, 0.0001, 0.0, None, math.nan]) == [
        *("12.346", "1.500", "20.000", "0.0001", "0.000", "–", "–")
    ]
    assert texts([2030, 2035]) == ["2030", "2035"]
    assert texts([1234.56789], Verbatim) == ["1234.56789"]


def test_rounded_numbers_gain_no_zeros_and_mixed_ones_lose_no_digits():
    assert texts([0.02, -0.13, 0.5]) == ["0.02", "-0.13", "0.50"]
    assert texts([3.4, 508.0, 15100.0, 29000.0], Mixed) == ["3.4", "508", "15,100", "29,000"]


def test_amounts_that_add_up_share_their_decimals():
    sheet = Summed(TITLE, ["year", "farms", "homes", "total"], [(2030, 250.1234, 0.5678, 250.6912)])
    assert [column.texts for column in lay_out(sheet)] == [["2030"], ["250.12"], ["0.57"], ["250.69"]]


def test_an_exploded_model_shows_a_word():
    assert texts([2.0, 3.0, 4.0, 5e8], errors=["value"]) == ["2", "3", "4", "diverged"]
    with speaking("zh"):
        assert texts([1.775e101, -math.inf]) == ["发散", "发散"]


def test_large_numbers_that_are_real_stay_numbers():
    assert texts([0.3, 0.2, 0.5, 4.1e13])[-1] == "4.1e+13"  # An intercept beside its slopes.
    assert "diverged" not in texts([1e-7, 1e-7, 1e-7, 1e-7, 3e8, 4e8, 5e8], errors=["value"])  # Four exact fits.
    assert texts([1e30], Verbatim) == ["1e+30"]


def test_html_marks_the_lowest_error_and_keeps_text_as_text():
    table = html_table(Sheet(TITLE, ["<i>", "MAE", "n"], [("<b>$x$", 2.0, 1), ("b", 1.0, 2)], ["MAE"]))
    assert table.count("<strong>") == 1
    assert "<strong>1</strong>" in table
    assert not any(markup in table for markup in ("<i>", "<b>", "$x$"))


def test_a_terminal_aligns_text_left_and_numbers_right():
    sheet = Sheet(TITLE, ["省", "model", "n"], [("湖北", "a", 1), ("x", "b", 100)])
    assert aligned(sheet) == ["省    model    n", "湖北  a        1", "x     b      100"]
