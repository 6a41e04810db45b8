import numpy as np
import pytest
from regressions import collinear_sample
from samples import sample_of
from scipy.optimize import approx_fprime, minimize

from engine.errors import CannotFit
from engine.models.fitting import train
from engine.models.network.backprop import descend, lbfgs, losses, weight_count
from engine.models.network.bp import BP
from engine.models.network.pso_bp import PSO_BP

PAPER = {"hidden": 18, "learning_rate": 0.01, "epochs": 1000, "goal": 1e-6, "training": "descent", "decay": 0.0}
NETWORKS = pytest.mark.parametrize("model", [BP, PSO_BP], ids=lambda model: model.id)


def problem(drivers, hidden):
    rng = np.random.default_rng(0)
    inputs = np.vstack([rng.uniform(-1, 1, (drivers, 20)), np.ones(20)])
    return rng.uniform(-1, 1, weight_count(drivers, hidden)), inputs, np.sin(2 * inputs[0])


def plain_loss(weights, inputs, y, decay):
    hidden = (len(weights) - 1) // (len(inputs) + 1)
    activity = np.tanh(weights[: -hidden - 1].reshape(hidden, -1) @ inputs)
    errors = weights[-hidden - 1 : -1] @ activity + weights[-1] - y
    return (errors @ errors + decay * weights[:-1] @ weights[:-1]) / len(y)


@pytest.mark.parametrize(("drivers", "hidden", "decay"), [(12, 18, 0.0), (3, 2, 0.5), (1, 1, 0.1)])
def test_loss_and_gradient_agree_with_finite_differences(drivers, hidden, decay):
    start, inputs, y = problem(drivers, hidden)
    assert losses(start[None], inputs, y, decay)[0] == pytest.approx(plain_loss(start, inputs, y, decay), rel=1e-12)
    moved = start.copy()
    descend(moved, inputs, y, decay, 1, 0.0, 1.0)
    assert start - moved == pytest.approx(approx_fprime(start, plain_loss, 1e-8, inputs, y, decay), abs=2e-6)


def test_lbfgs_ends_where_scipy_finds_nothing_lower():
    weights, inputs, y = problem(3, 2)
    curve = lbfgs(weights, inputs, y, 0.1, 500, 0.0)
    assert (np.diff(curve) < 0).all()
    assert curve[-1] == pytest.approx(plain_loss(weights, inputs, y, 0.1))
    assert curve[-1] == pytest.approx(minimize(plain_loss, weights, args=(inputs, y, 0.1)).fun, rel=1e-3)


@NETWORKS
def test_the_papers_settings(model):
    sample = collinear_sample(16, 12)
    trained = train(model, sample, PAPER)
    fit = trained.fit
    assert PAPER.items() <= fit.settings.items()
    assert (len(fit.weights), len(fit.curve)) == (253, 1001)
    assert fit.curve[-1] == pytest.approx(np.mean(((fit.fitted - sample.y) / (np.ptp(sample.y) / 2)) ** 2), rel=1e-4)
    assert trained.predict(sample) == pytest.approx(fit.fitted)
    assert "12-18-1" in str(fit.summary())


def test_back_propagation_starts_where_the_swarm_ends():
    sample = collinear_sample(16, 12)
    fit = train(PSO_BP, sample, PAPER).fit
    assert fit.curve[0] == pytest.approx(fit.swarm_curve[-1])
    assert fit.curve[-1] < fit.curve[0] < train(BP, sample, PAPER).fit.curve[0] / 10
    assert [len(sheet.rows) for sheet in fit.details().values()] == [51, 1001]


@pytest.mark.parametrize("training", ["descent", "lbfgs"])
def test_training_stops_at_the_goal(training):
    curve = train(BP, collinear_sample(16, 12), PAPER | {"goal": 0.05, "training": training}).fit.curve
    assert curve[-1] <= 0.05 < curve[-2]


@NETWORKS
def test_automatic_learns_a_curve(model):
    x = np.random.default_rng(1).uniform(-1, 1, (160, 2))
    sample = sample_of(x[:, 0] ** 2 + 0.5 * x[:, 1], x)
    test = sample.take(slice(120, None))
    assert np.abs(train(model, sample.take(slice(120))).predict(test) - test.y).mean() < 0.1 * test.y.std()


def test_noise_gets_the_strongest_decay():
    noise = np.random.default_rng(0).normal(size=(30, 6))
    assert train(BP, sample_of(noise[:, 0], noise[:, 1:])).fit.settings["decay"] >= 1


@pytest.mark.parametrize(
    ("shape", "settings", "reason"),
    [
        ((16, 12), PAPER | {"learning_rate": 1.0}, "diverged"),
        ((2000, 100), {"hidden": 64, "epochs": 10_000}, "too long"),
    ],
)
def test_hopeless_settings_are_refused(shape, settings, reason):
    with pytest.raises(CannotFit) as refusal:
        train(BP, collinear_sample(*shape), settings)
    assert reason in str(refusal.value.reason)
