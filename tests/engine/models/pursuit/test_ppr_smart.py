import numpy as np
import pytest
from samples import DATASETS, sample_from, sample_of

from engine.errors import CannotFit
from engine.models.fitting import train
from engine.models.pursuit.ppr_smart import PPR_SMART
from engine.models.sample import Rows

SEDIMENT = sample_from(DATASETS / "sediment.csv", "sediment_concentration_kg_m3").take(slice(14))
PAPER = {"span": 0.1, "max_terms": 6, "terms": 4}


def test_the_papers_settings_fit_every_training_year():
    errors = np.abs(train(PPR_SMART, SEDIMENT, PAPER).fit.fitted / SEDIMENT.y - 1)
    assert errors.max() < 0.2
    assert errors.mean() < 0.05


def test_the_parts_add_up_to_the_fit():
    fit = train(PPR_SMART, SEDIMENT, PAPER).fit
    assert len(fit.ridges) == 4
    np.testing.assert_allclose(np.linalg.norm(fit.directions, axis=1), 1)
    np.testing.assert_allclose(fit.values.mean(axis=1), 0, atol=1e-12)
    np.testing.assert_allclose(fit.predict(SEDIMENT), fit.fitted, rtol=1e-5)
    assert np.all(np.diff(fit.betas) <= 0)
    for ridge in fit.ridges:
        assert np.all(np.diff(ridge.projection) >= 0)
        np.testing.assert_allclose(ridge.partial - ridge.curve, (SEDIMENT.y - fit.fitted)[ridge.rows], atol=1e-12)
    assert [len(sheet.rows) for sheet in fit.details().values()] == [4, 4, 56]
    assert str(fit.summary()) == "Terms kept: 4 of 6, with a span of 0.1."


@pytest.mark.parametrize("settings", [{"span": 0.0, "max_terms": 4, "terms": 2}, {"span": 0.15, "terms": 2}, {}])
def test_it_recovers_known_ridge_functions(settings):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(400, 5))
    truth = np.array([[0.6, 0.8, 0, 0, 0], [0, 0, 0.8, -0.6, 0]])
    first, second = truth @ x.T
    shapes = 3 * np.tanh(2 * first), 0.5 * second**2 + 0.5 * second
    fit = train(PPR_SMART, sample_of(sum(shapes) + 0.1 * rng.normal(size=400), x), settings).fit
    for term, shape in enumerate(shapes):
        assert abs(fit.directions[term] @ truth[term]) > 0.99
        assert np.corrcoef(fit.values[term], shape)[0, 1] > 0.98
    assert fit.relative_weights[4] < 0.1


def test_relative_weights_of_a_plane_are_its_standardised_slopes():
    x = np.random.default_rng(1).normal(size=(60, 3)) * [1, 100, 0.01]
    slopes = np.array([2, -0.01, 50])
    weights = train(PPR_SMART, sample_of(x @ slopes, x), {"span": 0.5, "terms": 1}).fit.relative_weights
    expected = np.abs(slopes) * x.std(axis=0)
    np.testing.assert_allclose(weights, expected / expected.max(), rtol=1e-4)


def test_it_holds_the_end_values_beyond_the_training_range():
    x = np.arange(10.0)
    predicted = train(PPR_SMART, sample_of(2 * x, x)).predict(Rows(np.array([[-5.0], [4.5], [99]]), np.arange(3)))
    np.testing.assert_allclose(predicted, [0, 9, 18], atol=1e-6)


def test_more_terms_kept_than_grown_is_refused():
    with pytest.raises(CannotFit, match="keep 5 terms after growing only 3"):
        train(PPR_SMART, SEDIMENT, {"max_terms": 3, "terms": 5})


def test_either_count_can_be_set_alone():
    assert train(PPR_SMART, SEDIMENT, {"terms": 7}).fit.settings["max_terms"] == 7
    chosen = train(PPR_SMART, SEDIMENT, {"max_terms": 2}).fit.settings
    assert chosen["terms"] <= chosen["max_terms"] == 2
