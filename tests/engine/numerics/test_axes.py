import numpy as np
import pytest

from engine.numerics.axes import energies
from engine.numerics.sorting import median


@pytest.mark.parametrize("twins", [False, True])
@pytest.mark.parametrize(("rows", "columns"), [(12, 1), (12, 4), (6, 6), (30, 9), (5, 20)])
def test_energies_and_axes_are_the_singular_value_decompositions(rows, columns, twins):
    tables = np.random.default_rng(rows).normal(size=(3, rows, columns)) * np.logspace(0, 2, columns)
    if twins:
        tables[:, :, 0] = tables[:, :, -1]
        tables[:, 0] = tables[:, -1]
    energy, axes = energies(tables)
    expected = np.linalg.svd(tables, compute_uv=False) ** 2
    assert np.sort(energy)[:, ::-1] == pytest.approx(expected, abs=1e-12 * expected.max())
    assert axes.mT * energy[:, None] @ axes == pytest.approx(tables.mT @ tables, abs=1e-12 * expected.max())
    real = energy[0] > 1e-9 * energy.max()
    assert axes[0, real] @ axes[0, real].T == pytest.approx(np.eye(real.sum()), abs=1e-9)


@pytest.mark.parametrize("count", [1, 2, 7, 8])
def test_the_median_is_numpys(count):
    values = np.random.default_rng(count).normal(size=count)
    assert median(values) == np.median(values)
