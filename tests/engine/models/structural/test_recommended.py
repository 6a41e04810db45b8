import numpy as np
import pytest
from samples import sample_of

from engine.models.fitting import train
from engine.models.structural.recommended import RECOMMENDED
from engine.models.structural.structural import STRUCTURAL

SHAPES = {
    "valley": lambda x: 8 * x[:, 0] ** 2 + x[:, 1],
    "ceiling": lambda x: np.tanh(4 * x[:, 0]),
    "product": lambda x: 6 * x[:, 0] * x[:, 1],
}


@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize("shape", SHAPES)
def test_it_follows_curves_that_the_structural_model_misses(shape, ordered):
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, (90, 3))
    y = SHAPES[shape](x)
    whole = sample_of(y + rng.normal(0, 0.05 * y.std(), 90), x)
    past, future = whole.take(slice(50)), whole.take(slice(50, None))
    blend = train(RECOMMENDED, sample_of(past.y, past.x, ordered=ordered))
    curved, straight = (np.abs(each.predict(future) - future.y).mean() for each in (blend, train(STRUCTURAL, past)))
    assert curved < 0.5 * straight
    assert "curved driver effects" in str(blend.fit.summary())


@pytest.mark.parametrize(
    ("inverse", "scale"), [(np.positive, "original units"), (np.square, "square roots"), (np.exp, "logarithms")]
)
def test_the_summary_leads_with_the_scale_that_made_the_rows(inverse, scale):
    rng = np.random.default_rng(0)
    x = rng.uniform(0.5, 4, 40)
    y = inverse(1 + 2 * x + rng.normal(0, 0.1, 40))
    summary = str(train(RECOMMENDED, sample_of(y, inverse(x))).fit.summary())
    assert f"are: the structural model in {scale}" in summary


@pytest.mark.parametrize("drivers", [0, 3])
def test_without_order_shuffling_the_rows_hardly_matters(drivers):
    rng = np.random.default_rng(0)
    x, order = rng.uniform(1, 2, (25, drivers)), rng.permutation(25)
    y = 5 + np.square(x).sum(axis=1) + rng.standard_t(2, 25) / 5
    one, other = (train(RECOMMENDED, sample_of(y[rows], x[rows], ordered=False)) for rows in (slice(None), order))
    assert np.isfinite(one.fit.fitted).all()
    assert other.fit.fitted == pytest.approx(one.fit.fitted[order], rel=1e-3)


def test_three_rows_without_order_or_drivers_give_their_middle():
    sample = sample_of([9, 11, 10], ordered=False)
    assert train(RECOMMENDED, sample).predict(sample) == pytest.approx([10, 10, 10], abs=0.05)
