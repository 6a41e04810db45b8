import numpy as np
import pandas as pd
import pytest
from samples import DATASETS

from engine.tables import (
    Table,
    Timeline,
    constant_columns,
    duplicate_columns,
    observations,
    outliers,
    read_table,
    tied_by_sum,
)


def trending(rng, rows, columns):
    """Collinear series of different sizes, as yearbooks have them."""
    growth = np.exp(np.linspace(0, 1, rows)[:, None] * rng.uniform(0, 1, columns))
    return growth * 10 ** rng.uniform(1, 3, columns) * rng.normal(1, 0.03, (rows, columns))


@pytest.mark.parametrize("name", ["fuyang", "beijing"])
@pytest.mark.parametrize("rows", [8, 12, 20, 24])
def test_sectors_and_their_total(name, rows):
    values = read_table(DATASETS / f"{name}.csv").values[:rows]
    for target in range(values.shape[1]):
        assert tied_by_sum(values, target) == tuple(j for j in range(5) if j != target and target < 5)


def test_gdp_and_its_three_parts(shared):
    for _, frame in pd.read_csv(shared / "data" / "reference" / "provinces.csv", index_col=[0, 1]).groupby("province"):
        values = frame.to_numpy()[:12]
        assert [tied_by_sum(values, target) for target in (0, 4, 5)] == [(), (5, 6, 7), (4, 6, 7)]


@pytest.mark.parametrize(("rows", "columns", "parts"), [(7, 13, 4), (10, 30, 3), (60, 40, 31), (1500, 201, 5)])
def test_planted_sums(rows, columns, parts):
    for seed in range(5):
        rng = np.random.default_rng(seed)
        values = trending(rng, rows, columns)
        members = rng.permutation(columns)[: parts + 1].tolist()
        values[:, members[0]] = values[:, members[1:]].sum(axis=1)
        values[1, members[-1]] = np.nan
        for target in members[:2]:
            assert set(tied_by_sum(values.round(2), target)) == set(members) - {target}


def test_shares_of_a_hundred():
    rng = np.random.default_rng(0)
    values = np.column_stack([100 * rng.dirichlet([5, 5, 5], 10), trending(rng, 10, 3)]).round(1)
    assert tied_by_sum(values, 1) == (0, 2)


@pytest.mark.parametrize("digits", [-1, 0, 1])
def test_no_sum_by_chance(digits):
    rng = np.random.default_rng(0)
    for rows in (7, 8, 9, 10) * 10:
        assert tied_by_sum(trending(rng, rows, 13).round(digits), 0) == ()
        assert tied_by_sum(rng.integers(0, 10, (rows, 13)).astype(float), 0) == ()


def test_a_near_sum_is_none():
    rng = np.random.default_rng(0)
    values = trending(rng, 15, 4)
    values[:, 0] = values[:, 1:].sum(axis=1) * rng.normal(1, 0.01, 15)
    assert tied_by_sum(values.round(2), 0) == ()


def test_constants_and_duplicates():
    rain = np.array([508, 453.7, np.nan, 572.3, 455.7, 481.3])
    values = np.column_stack([rain, [3, 3, np.nan, 3, 3, 3], rain / 25.4, rain**2, 32 + 1.8 * rain, rain * np.nan])
    assert constant_columns(values) == (1, 5)
    assert duplicate_columns(values) == ((0, 2, 4),)


def test_outliers():
    sediment = read_table(DATASETS / "sediment.csv")
    assert outliers(sediment) == ((4, 1),)
    assert "logging_volume_m3 is 2,123,000 in 1965" in str(observations(sediment)[0])
    steady = np.column_stack([1.6 ** np.arange(30), 0.5 ** np.arange(30), np.arange(30) == 7])
    assert outliers(Table(Timeline("", "row", tuple(range(30))), ("up", "down", "dummy"), steady)) == ()
