import numpy as np
import pytest
from regressions import collinear_sample
from samples import DATASETS, sample_from
from sklearn.decomposition import PCA

from engine.validation.screening import screen


def screened(x, *targets):
    names = tuple(f"x{j + 1}" for j in range(x.shape[1]))
    return screen(x, np.column_stack(targets), names, tuple(f"y{k + 1}" for k in range(len(targets))))


def test_kmo_and_bartlett_agree_with_r_psych():
    x = sample_from(DATASETS / "sediment.csv", "sediment_concentration_kg_m3").x
    adequacy = screened(x, *x.T).adequacy  # Each driver is a target too, so that all four get this far.
    assert adequacy.kmo == pytest.approx(0.5378908, abs=1e-7)
    assert adequacy.chi_squared == pytest.approx(17.402264, abs=1e-6)
    assert adequacy.degrees_of_freedom == 6
    assert adequacy.p_value == pytest.approx(0.0079132, abs=1e-7)


def test_each_step_agrees_with_numpy_and_scikit_learn():
    sample = collinear_sample(30, 5)
    result = screened(sample.x, sample.y, *sample.x.T)
    pca = PCA().fit((sample.x - sample.x.mean(axis=0)) / sample.x.std(axis=0, ddof=1))
    assert result.pearson[:, 0] == pytest.approx(np.corrcoef(sample.y, sample.x.T)[0, 1:])
    assert result.vif == pytest.approx(np.linalg.inv(np.corrcoef(sample.x.T)).diagonal())
    assert result.eigenvalues == pytest.approx(pca.explained_variance_)
    assert np.abs(result.loadings) == pytest.approx(np.abs(pca.components_[0]) * pca.explained_variance_[0] ** 0.5)


def test_drivers_are_dropped_for_weak_correlation_then_for_a_low_loading():
    trend, weather, noise, *wobble = np.random.default_rng(0).normal(size=(6, 400))
    x = np.column_stack([*(trend + 0.1 * np.array(wobble)), weather, noise, np.ones(400)])
    result = screened(x, trend, weather)
    assert result.correlated.tolist() == [True, True, True, True, False, False]
    assert result.kept.tolist() == [True, True, True, False, False, False]
    assert str(result.summary()) == "Screening kept 3 of 6 drivers: x1, x2, x3."
    assert [str(row[-1]) for row in result.details()["outcomes"].rows[2:5]] == [
        "Kept",
        "Dropped for a low loading",
        "Dropped for weak correlation",
    ]


def test_the_best_driver_is_kept_when_none_passes():
    noise = np.random.default_rng(0).normal(size=(500, 5))
    result = screened(noise[:, 1:], noise[:, 0])
    assert np.flatnonzero(result.kept).tolist() == [np.abs(result.pearson).argmax()]
    assert "at least two drivers" in str(result.inadequate)


def test_more_drivers_than_rows_leave_the_tests_undefined():
    sample = collinear_sample(6, 12)
    result = screened(sample.x, sample.y)
    assert result.adequacy is None
    assert "undefined" in str(result.inadequate)
    assert result.kept.any()
    assert result.eigenvalues.sum() == pytest.approx(result.correlated.sum())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("drivers", [0, 2])
def test_nothing_is_kept_when_no_driver_varies(drivers):
    result = screened(np.ones((5, drivers)), np.arange(5.0))
    assert not result.kept.any()
    assert len(result.details()) == 4


def test_a_constant_target_still_leaves_a_driver():
    assert screened(collinear_sample(10, 3).x, np.ones(10)).kept.any()
