import numpy as np
import pytest

from engine.errors import InputError
from engine.tables import Preparation, prepare, read_table, sources

TABLE = read_table(b"year,a,b\n2001,1,0\n2002,2,5\n2003,4,6\n2005,8,7\n2006,16,8\n")


def test_lags_go_by_time_and_are_taken_before_the_cut():
    preparation = Preparation(first=2002, logs=("a",), lags=(("a", 1), ("ln(a)", 2)))
    table = prepare(TABLE, preparation)
    assert table.time.steps == (2002, 2003, 2005, 2006)
    np.testing.assert_array_equal(table["a(t-1)"], [1, 2, np.nan, 8])
    np.testing.assert_array_equal(table["ln(a)(t-2)"], np.log([np.nan, 1, 4, np.nan]))
    assert sources(preparation) == {"ln(a)": "a", "a(t-1)": "a", "ln(a)(t-2)": "a"}
    assert len(table.notes) == len(TABLE.notes) + 3


def test_leaving_out_years_leaves_gaps():
    time = prepare(TABLE, Preparation(omit=(2002, 2006))).time
    assert np.diff(time.ticks).tolist() == [2, 2]
    assert time.after(1) == (2006,)


def test_a_census_lags_by_its_stride():
    census = read_table(b"year,a\n1990,1\n1995,2\n2000,3\n")
    np.testing.assert_array_equal(prepare(census, Preparation(lags=(("a", 1),)))["a(t-1)"], [np.nan, 1, 2])


def test_a_logarithm_needs_positive_values_only_in_the_rows_kept():
    assert prepare(TABLE, Preparation(first=2002, logs=("b",)))["ln(b)"][0] == np.log(5)


@pytest.mark.parametrize(
    ("preparation", "cause"),
    [
        (Preparation(logs=("b",)), "b has no logarithm, since it is 0 in 2001"),
        (Preparation(logs=("c",)), "no numeric column named c"),
        (Preparation(lags=(("a", 0),)), "from 1 to 5"),
        (Preparation(omit=(2004,)), "no row for 2004"),
        (Preparation(first=2050), "No rows are left"),
    ],
)
def test_refusals(preparation, cause):
    with pytest.raises(InputError, match=cause):
        prepare(TABLE, preparation)
