"""Work that is batched or shared gives what it would give alone."""

import numpy as np
import pytest
from samples import random_table, sample_of

from engine import compare, compare_groups
from engine.analysis.outlook import Scenario
from engine.forecasting.projection import Projection
from engine.groups import comparison as groups
from engine.models import MODELS, fitting
from engine.models.fitting import forget_fits, passing_fits, train
from engine.models.sample import Rows


def sample_and_paths(count):
    values = random_table(3, 20).values
    paths = values[-1, 1:] + np.random.default_rng(0).normal(size=(count, 4, 3))
    return sample_of(values[:, 0], values[:, 1:]), paths, np.array([2020, 2021, 2023, 2024])


@pytest.mark.parametrize("model", ["recommended", "gm1n_ridge", "ridge", "drift"])
def test_paths_together_are_predicted_as_each_alone(model, monkeypatch):
    monkeypatch.setattr(fitting, "BATCH_ROWS", 12)
    sample, paths, ticks = sample_and_paths(7)
    trained = train(MODELS[model], sample)
    assert np.array_equal(trained.along(paths, ticks), [trained.predict(Rows(path, ticks)) for path in paths])


@pytest.mark.parametrize("model", ["recommended", "ridge"])
def test_a_path_that_fails_spoils_no_other(model):
    sample, paths, ticks = sample_and_paths(3)
    paths[1, 2] = np.nan
    assert np.isnan(train(MODELS[model], sample).along(paths, ticks)).sum(axis=1).tolist() == [0, 4, 0]


@pytest.mark.parametrize(("first", "then"), [("bp", "pso_bp"), ("structural", "recommended"), ("gm1n_ridge",) * 2])
def test_what_other_fits_left_in_the_cache_changes_nothing(first, then):
    sample = sample_and_paths(0)[0]
    with passing_fits():
        alone = train(MODELS[then], sample).fit.fitted
    with passing_fits():
        train(MODELS[first], sample if first != then else sample.take(slice(-1)))
        assert np.array_equal(train(MODELS[then], sample).fit.fitted, alone, equal_nan=True)


def test_very_many_groups_give_the_same_results_and_leave_the_cache_alone(monkeypatch):
    tables = {str(seed): random_table(seed, 14, 1) for seed in range(2)}
    expected = {
        name: compare(table, "y", models=["recommended"], until=2020).to_dict() for name, table in tables.items()
    }
    forget_fits()
    monkeypatch.setattr(groups, "CACHED_GROUPS", 1)
    assert compare_groups(tables, "y", models=["recommended"], until=2020, jobs=1).to_dict() == expected
    assert not fitting._shared


def test_simulated_paths_span_each_drivers_distribution_whatever_the_seed():
    def spread(seed):
        plan = compare(random_table(3, 20), "y", models=[], seed=seed).plan
        return np.sort(Projection(plan, 19, (2020, 2021, 2022), Scenario(), supplied=True).paths(), axis=0)

    assert np.array_equal(spread(0), spread(1))
    assert (np.diff(spread(0), axis=0) > 0).all()
