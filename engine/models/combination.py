"""A weighted mean of other models' forecasts (Bates and Granger 1969)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..arrays import Floats
from ..errors import CannotFit, InputError
from ..numerics.folds import default_holdout, random_folds, rolling_folds
from ..sheet import Sheet
from ..text import Message, msg
from .base import About, Fit, Model
from .baselines import DRIFT, LAST, MEAN
from .fitting import Trained, train
from .sample import Rows, Sample
from .settings import Choice, Members, Settings

Member = tuple[Model, Settings]


@dataclass(frozen=True, kw_only=True, eq=False)
class Combination(Fit):
    members: tuple[Trained, ...]
    names: tuple[Message, ...]
    weights: Floats

    def predict(self, rows: Rows) -> Floats:
        return _mean(self.weights, [member.predict(rows) for member in self.members])

    def summary(self) -> Message:
        shares = zip(self.names, self.weights.tolist(), strict=True)
        parts = tuple(msg("{name}, {percent}%", name=name, percent=round(100 * weight)) for name, weight in shares)
        return msg("It is the weighted mean of: {parts}.", parts=parts)

    def details(self) -> dict[str, Sheet]:
        return {
            "weights": Sheet.of(
                msg("Weights of the members"), (msg("Model"), self.names), (msg("Weight, %"), 100 * self.weights)
            )
        }


def fit_combination(members: Sequence[Member], sample: Sample, settings: Settings, seed: int) -> Fit:
    if not (sample.ordered or settings["members"]):
        members = [(model, own) for model, own in members if not model.needs_order] or members
    trained = []
    for model, own in members:
        try:
            trained.append(train(model, sample, own, seed))
        except CannotFit as failure:
            raise CannotFit(msg("Its member {name} failed. {reason}", name=model.name, reason=failure.reason)) from None
    weights = _inverse_errors(members, sample, seed) if settings["weights"] == "errors" else np.ones(len(members))
    weights = weights / weights.sum()
    return Combination(
        fitted=_mean(weights, [each.fit.fitted for each in trained]),
        settings={"members": ",".join(model.id for model, _own in members), "weights": settings["weights"]},
        members=tuple(trained),
        names=tuple(model.name for model, _own in members),
        weights=weights,
    )


def _inverse_errors(members: Sequence[Member], sample: Sample, seed: int) -> Floats:
    """From folds inside `sample` in which every member runs. With none, the weights are equal."""
    rows, squares = len(sample), np.zeros(len(members))
    for fold in rolling_folds(rows, max(1, default_holdout(rows))) if sample.ordered else random_folds(rows, seed):
        past, future = sample.take(fold.train), sample.take(fold.test)
        try:
            errors = [train(model, past, own, seed).predict(future) - future.y for model, own in members]
        except CannotFit:
            continue
        squares += np.square(np.array(errors) / np.ptp(sample.y)).sum(axis=1)
    return 1 / (squares + 1e-20)


def _mean(weights: Floats, values: Sequence[Floats]) -> Floats:
    return np.asarray(sum(weight * each for weight, each in zip(weights, values, strict=True)))


def _with_members(
    combination: Model, compared: Sequence[Model], declared: Mapping[str, Model], settings: Mapping[str, Settings]
) -> Model:
    """Automatic takes the other models compared, and the baselines too if those are fewer than two."""
    eligible = {name: model for name, model in declared.items() if model.validated and not model.among}
    if named := settings.get(combination.id, {}).get("members"):
        ids = list(dict.fromkeys(str(named).split(",")))
        for name in set(ids) - eligible.keys():
            raise InputError(
                msg("{name} can't be a member. The choice is from: {names}.", name=name, names=tuple(eligible))
            )
    else:
        others = [model for model in compared if model.id in eligible]
        rivals = [model for model in others if not model.baseline]
        ids = [model.id for model in (rivals if len(rivals) > 1 else others)]
    members = [(eligible[name], settings.get(name, {})) for name in ids]
    driven = any(model.drivers != "unused" for model, _own in members)
    return replace(combination, fit=partial(fit_combination, members), drivers="optional" if driven else "unused")


COMBINATION = Model(
    id="combination",
    name=msg("Combination"),
    fit=partial(fit_combination, [(LAST, {}), (MEAN, {}), (DRIFT, {})]),
    among=_with_members,
    drivers="optional",
    min_rows=2,
    on_request=True,
    settings=(
        Members("members", msg("Members"), msg("The models to combine. Automatic takes the others that are compared.")),
        Choice(
            "weights",
            msg("Weights"),
            msg("Weights from errors come from folds inside the training rows, again at every origin."),
            {"equal": msg("Equal"), "errors": msg("From earlier errors")},
            default="equal",
        ),
    ),
    about=About(
        idea=msg(
            "Averages other models' forecasts, equally or by the inverse of their squared errors in earlier folds."
        ),
        equations=(
            r"\hat y = \sum_m w_m \, \hat y_m",
            r"w_m = 1 / M \quad \text{or} \quad w_m \propto 1 / \mathrm{MSE}_m",
        ),
        use=msg("When several models do about as well, and err in different ways."),
        fails=msg("When one member explodes, or all share a fault. On few rows, equal weights often beat learnt ones."),
        source="Bates and Granger, The combination of forecasts (1969)",
        departs=msg(
            "Each member keeps its own settings, but all get the same drivers: screening is the combination's."
        ),
    ),
)
