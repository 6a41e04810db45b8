import numpy as np
import pandas as pd
import pytest

from engine.errors import InputError
from engine.tables import from_frame, write_csv

VALUES = [1.234, 0.1 + 0.2, 1e-300]


@pytest.mark.parametrize(
    ("index", "labels"),
    [
        (pd.RangeIndex(2001, 2004), ("2001", "2002", "2003")),
        (pd.Index([2001.0, 2002.0, 2003.0], name="year"), ("2001", "2002", "2003")),
        (pd.date_range("2001-12-31", periods=3, freq="YE"), ("2001", "2002", "2003")),
        (pd.period_range("2001Q4", periods=3, freq="Q"), ("2001-Q4", "2002-Q1", "2002-Q2")),
        (pd.date_range("2001-02-01", periods=3, tz="UTC"), ("2001-02-01", "2001-02-02", "2001-02-03")),
        (pd.RangeIndex(3), ("1", "2", "3")),
        (pd.Index([70, 2, 31]), ("1", "2", "3")),
    ],
)
def test_time_from_the_index(index, labels):
    table = from_frame(pd.DataFrame({"a": VALUES}, index=index))
    assert (table.time.labels, table.names, table["a"].tolist()) == (labels, ("a",), VALUES)


def test_the_rules_for_files_apply():
    frame = pd.DataFrame(
        {"a": pd.array([1, None], "Int64"), "name": ["p", "q"], "year": [2002, 2001], 7: [True, False]}
    )
    assert write_csv(from_frame(frame)) == "year,a,7\n2001,,0\n2002,1,1\n"
    for bad, cause in (
        (frame.assign(year=2001), "twice"),
        (frame.assign(a=[1, np.inf]), "inf"),
        (frame[:0], "no data"),
    ):
        with pytest.raises(InputError, match=cause):
            from_frame(bad)
