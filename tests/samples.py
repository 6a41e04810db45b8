"""Rows and tables for tests."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from engine.models.sample import Sample
from engine.tables import Table, Timeline

ROOT = Path(__file__).parents[1]
DATASETS, INPUTS, FIXTURES = ROOT / "datasets", ROOT / "tests/inputs", ROOT / "tests/fixtures"


def sample_of(y, x=None, **options):
    y = np.asarray(y, float)
    x = np.empty((len(y), 0)) if x is None else np.ascontiguousarray(x, float).reshape(len(y), -1)
    options.setdefault("ticks", np.arange(2000, 2000 + len(y)))
    options.setdefault("names", tuple(f"x{j + 1}" for j in range(x.shape[1])))
    return Sample(x=x, y=y, **options)


def sample_from(path, target, drivers=None):
    frame = pd.read_csv(path, index_col=0)
    drivers = drivers or [name for name in frame if name != target]
    return sample_of(frame[target], frame[drivers], ticks=frame.index.to_numpy(), names=tuple(drivers))


def table_of(start=2000, period="year", **columns):
    values = np.column_stack(list(columns.values())).astype(float)
    name = "" if period == "row" else period
    return Table(Timeline(name, period, tuple(range(start, start + len(values)))), tuple(columns), values)


def random_table(seed, rows=16, drivers=3):
    """A positive target `y` that follows trending, collinear drivers `x1`, `x2`, …"""
    rng = np.random.default_rng(seed)
    x = 50 + rng.normal(0.5, 1, (rows, 1)).cumsum(axis=0) + rng.normal(0, 1.5, (rows, drivers))
    y = 20 + x @ rng.uniform(0, 1, drivers) + rng.normal(0, 1, rows)
    return table_of(y=y, **{f"x{j + 1}": x[:, j] for j in range(drivers)})


def altered(table, rows, name, factor):
    values = table.values.copy()
    values[rows, table.position(name)] *= factor
    return replace(table, values=values)


def frame_of(table):
    return pd.DataFrame(table.values, pd.Index(table.time.steps, name="year"), table.names)


def long_csv(tables):
    """Tables with the same columns, one under another, as a file with the group column `gauge`."""
    return pd.concat({name: frame_of(table) for name, table in tables.items()}, names=["gauge"]).to_csv().encode()
