"""What the races share: fresh random tables, and a fit that is never cached."""

from collections.abc import Sequence

import numpy as np

from engine import Comparison, Table, compare
from engine.models.base import Fit, Model
from engine.models.fitting import forget_fits, train
from engine.models.sample import Sample
from engine.models.settings import Settings
from engine.tables.table import Timeline

from .race import Entry


def fresh_sample(rows: int, drivers: int) -> Sample:
    """Drivers that share a trend, and a noisy target that follows the first three."""
    rng = np.random.default_rng()
    x = 10 + np.linspace(0, 5, rows)[:, None] + rng.normal(size=(rows, drivers))
    y = x[:, :3].sum(axis=1) + rng.normal(size=rows)
    return Sample(x=x, ticks=np.arange(rows), y=y, names=tuple(f"x{j}" for j in range(drivers)))


def as_table(sample: Sample) -> Table:
    """One row a year, with the target as `y`."""
    years = Timeline("year", "year", tuple(range(2000, 2000 + len(sample))))
    return Table(years, ("y", *sample.names), np.column_stack((sample.y, sample.x)))


def compare_anew(table: Table) -> Comparison:
    """Every model, tuned, backtested and scored."""
    forget_fits()
    comparison = compare(table, "y")
    assert comparison.targets  # Scores are worked out when first asked for.
    return comparison


def fit_anew(model: Model, sample: Sample, settings: Settings | None = None) -> Fit:
    forget_fits()
    return train(model, sample, settings).fit


def averaged(tables: Sequence[Sequence[Entry]]) -> list[Entry]:
    """Each contestant's mean time and error over several tables."""
    return [
        Entry(runs[0].name, float(np.mean([run.seconds for run in runs])), float(np.mean([run.error for run in runs])))
        for runs in zip(*tables, strict=True)
    ]
