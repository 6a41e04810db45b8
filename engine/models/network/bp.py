"""The back-propagation network of the Shaying River paper (Huang and Miao), trained from random weights.

Its tanh units, linear output and full-batch gradient descent are a reconstruction.
"""

from dataclasses import dataclass
from typing import cast

import numpy as np

from ...arrays import Floats
from ...errors import CannotFit
from ...sheet import Sheet
from ...text import Message, msg
from ..base import About, Fit, Model
from ..fitting import remembered
from ..sample import Rows, Sample
from ..scaling import Scale
from ..settings import Choice, Number, Settings
from .backprop import descend, lbfgs, losses, outputs, weight_count

HIDDEN = 3
LEARNING_RATE = 0.01
EPOCHS = {"lbfgs": 100, "descent": 1000}
WEIGHT_RANGE = (-1.0, 1.0)
DECAYS, FALLBACK_DECAY = (0.001, 0.01, 0.1, 1.0), 0.01
TUNING_FOLDS, TUNING_EPOCHS = 3, 25
# Passes over the data × rows × weights: ten or twenty seconds of work.
MAX_WORK = 2e11
SOURCE = "Huang Mengnan and Miao Xinhui, 基于粒子群算法优化BP神经网络的沙颍河流域需水预测"


@dataclass(frozen=True, kw_only=True, eq=False)
class Network(Fit):
    """`curve` is the loss, on the target scaled to [−1, 1], at the start and after each epoch of back-propagation.

    `swarm_curve` is the same for the swarm that found the start, and is empty if the start was random.
    """

    weights: Floats
    x_scale: Scale
    y_scale: Scale
    curve: Floats
    swarm_curve: Floats

    def predict(self, rows: Rows) -> Floats:
        return self.y_scale.undo(outputs(self.weights, _with_ones(self.x_scale.apply(rows.x))))

    def summary(self) -> Message:
        return msg(
            "The {drivers}-{hidden}-1 network with weight decay {decay} reached a loss of {loss} at epoch {epochs}.",
            drivers=len(self.x_scale.centre),
            hidden=self.settings["hidden"],
            decay=self.settings["decay"],
            loss=float(self.curve[-1]),
            epochs=len(self.curve) - 1,
        )

    def details(self) -> dict[str, Sheet]:
        curves = {
            "swarm": (msg("Convergence of the swarm"), msg("Iteration"), self.swarm_curve),
            "training": (msg("Convergence of back-propagation"), msg("Epoch"), self.curve),
        }
        return {
            key: Sheet.of(title, (step, range(len(curve))), (msg("Loss"), curve))
            for key, (title, step, curve) in curves.items()
            if len(curve)
        }


class Training:
    """A sample scaled for a network, with every setting decided, waiting for starting weights."""

    def __init__(self, sample: Sample, settings: Settings, seed: int, swarm_passes: int = 0) -> None:
        self.sample, self.rng = sample, np.random.default_rng(seed)
        self.x_scale, self.y_scale = Scale.to_unit_range(sample.x), Scale.to_unit_range(sample.y)
        self.inputs = np.ascontiguousarray(_on_grid(_with_ones(self.x_scale.apply(sample.x))).T)
        self.y = _on_grid(self.y_scale.apply(sample.y))

        self.hidden, self.goal = int(settings["hidden"] or HIDDEN), float(settings["goal"] or 0)
        self.rate = float(settings["learning_rate"] or LEARNING_RATE)
        self.method = str(settings["training"] or ("descent" if settings["learning_rate"] else "lbfgs"))
        self.epochs = int(settings["epochs"] or EPOCHS[self.method])
        size = weight_count(len(sample.names), self.hidden)
        if (2 * self.epochs + swarm_passes) * len(sample) * size > MAX_WORK:
            raise CannotFit(msg("It would take too long on this table. Use fewer hidden units, epochs or particles."))
        self.random_start = _single(self.rng.uniform(*WEIGHT_RANGE, size))
        self.decay = self._tune_decay() if settings["decay"] is None else float(settings["decay"])

    def losses(self, networks: Floats) -> Floats:
        return losses(_single(networks), self.inputs, self.y, self.decay)

    def finish(self, start: Floats) -> Network:
        weights = _single(start)
        problem = (weights, self.inputs, self.y, self.decay, self.epochs, self.goal)
        curve = descend(*problem, self.rate) if self.method == "descent" else lbfgs(*problem)
        if not curve[-1] <= curve[0]:
            raise CannotFit(msg("Gradient descent diverged. Lower the learning rate."))
        return Network(
            fitted=self.y_scale.undo(outputs(weights, self.inputs.T.astype(float))),
            settings={
                "hidden": self.hidden,
                "decay": self.decay,
                "training": self.method,
                "learning_rate": self.rate if self.method == "descent" else None,
                "epochs": self.epochs,
                "goal": self.goal,
            },
            weights=weights,
            x_scale=self.x_scale,
            y_scale=self.y_scale,
            curve=curve.copy(),
            swarm_curve=np.empty(0),
        )

    def _tune_decay(self) -> float:
        """Cross-validation on blocks of neighbouring rows."""
        if len(self.y) < 2 * TUNING_FOLDS:
            return FALLBACK_DECAY
        # With and without the swarm, a network tunes alike.
        key = Training, self.sample.digest, self.random_start.tobytes(), self.goal
        return DECAYS[remembered(key, self._held_out_errors).argmin()]

    def _held_out_errors(self) -> Floats:
        """By decay. In each fold a decay starts where the weaker one ended."""
        rows = len(self.y)
        errors = np.zeros(len(DECAYS))
        for fold in range(TUNING_FOLDS):
            held = np.arange(rows) * TUNING_FOLDS // rows == fold
            inputs, y, weights = self.inputs.compress(~held, axis=1), self.y[~held], self.random_start.copy()
            trained = np.empty((len(DECAYS), len(weights)), weights.dtype)
            for k, decay in enumerate(DECAYS):
                lbfgs(weights, inputs, y, decay, TUNING_EPOCHS, self.goal)
                trained[k] = weights
            errors += losses(trained, self.inputs.compress(held, axis=1), self.y[held], 0.0)
        return errors


def _with_ones(x: Floats) -> Floats:
    rows = np.ones((len(x), x.shape[1] + 1))
    rows[:, :-1] = x
    return rows


def _on_grid(scaled: Floats) -> Floats:
    """Training magnifies rounding, so a change of units must leave its data the same to the last bit."""
    return _single(np.rint(scaled * 2.0**24) / 2.0**24)


def _single(values: Floats) -> Floats:
    """A copy in single precision, in which training is twice as fast and ends as low."""
    return cast(Floats, values.astype(np.float32))


def fit_bp(sample: Sample, settings: Settings, seed: int) -> Fit:
    training = Training(sample, settings, seed)
    return training.finish(training.random_start)


BP = Model(
    id="bp",
    name=msg("BP network"),
    fit=fit_bp,
    settings=(
        Number("hidden", msg("Hidden units"), msg("The paper uses 18. Automatic uses 3."), low=1, high=64),
        Number(
            "decay",
            msg("Weight decay"),
            msg("A penalty on large weights. The paper has none. Automatic chooses it by cross-validation."),
            low=0.0,
            high=10.0,
        ),
        Choice(
            "training",
            msg("Training method"),
            msg("The paper uses gradient descent. Automatic uses L-BFGS, unless a learning rate is given."),
            {"lbfgs": msg("L-BFGS (second order)"), "descent": msg("Gradient descent")},
        ),
        Number(
            "learning_rate",
            msg("Learning rate"),
            msg("The step of gradient descent. Automatic uses the paper's 0.01."),
            low=0.0001,
            high=1.0,
            expert=True,
        ),
        Number(
            "epochs",
            msg("Epochs"),
            msg("The most steps of training. Automatic allows 1,000 for gradient descent and 100 for L-BFGS."),
            low=1,
            high=10_000,
            expert=True,
        ),
        Number(
            "goal",
            msg("Goal"),
            msg("Training stops when the loss, on the target scaled to between −1 and 1, falls to this."),
            low=0.0,
            high=0.1,
            default=1e-6,
            expert=True,
        ),
    ),
    about=About(
        idea=msg("A layer of tanh units between drivers and target, trained by propagating errors backwards."),
        equations=(
            r"\hat y = c + \sum_{h=1}^{H} v_h \tanh\left( b_h + w_h^\top x \right)",
            r"L = \frac{1}{n} \left[ \sum_k (\hat y_k - y_k)^2 + \lambda \lVert (w, b, v) \rVert^2 \right], \qquad "
            r"\theta \leftarrow \theta - \eta \, \nabla L",
        ),
        use=msg("When the relation bends, rows are plenty, and future drivers stay within their past range."),
        fails=msg("Beyond the training range, where its units level off. With few rows, the seed changes the result."),
        source=SOURCE,
        departs=msg(
            "The tanh units and full-batch gradient descent are a reconstruction. Automatic uses 3 hidden units "
            "instead of 18, weight decay chosen by cross-validation, and second-order steps."
        ),
    ),
)
