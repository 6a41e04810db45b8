"""Any regressor with scikit-learn's interface, as a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, Protocol

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..text import msg
from .base import About, Fit, Model
from .sample import Rows, Sample
from .scaling import Scale
from .settings import Settings


class Regressor(Protocol):
    def fit(self, x: Any, y: Any, /) -> Any: ...

    def predict(self, x: Any, /) -> Any: ...


# What `compare` takes as a model: a built-in one's id, or the user's own, bare or named.
Entry = str | Model | Regressor | tuple[str, Model | Regressor]


@dataclass(frozen=True, kw_only=True, eq=False)
class RegressorFit(Fit):
    """`estimator` was fitted to drivers and a target that were standardised on the training rows."""

    estimator: Any
    x_scale: Scale
    y_scale: Scale

    def predict(self, rows: Rows) -> Floats:
        return self.y_scale.undo(np.ravel(self.estimator.predict(self.x_scale.apply(rows.x))))


def fit_regressor(estimator: Regressor, sample: Sample, settings: Settings, seed: int) -> RegressorFit:
    """Fits a copy, which takes the analysis's seed wherever the estimator leaves one open."""
    from sklearn.base import clone

    copy = clone(estimator, safe=False)
    if hasattr(copy, "get_params"):
        unseeded = (
            name for name, value in copy.get_params().items() if name.endswith("random_state") and value is None
        )
        copy.set_params(**dict.fromkeys(unseeded, seed))
    x_scale, y_scale = Scale.standard(sample.x), Scale.standard(sample.y)
    copy.fit(x_scale.apply(sample.x), y_scale.apply(sample.y))
    fit = RegressorFit(fitted=np.empty(0), settings={}, estimator=copy, x_scale=x_scale, y_scale=y_scale)
    return replace(fit, fitted=fit.predict(sample))


def sorted_out(entries: Sequence[Entry]) -> tuple[tuple[str, ...], tuple[Model, ...]]:
    """The ids of built-in models, and the user's own. A bare regressor is named after its class."""
    own: list[Model] = []
    for entry in entries:
        if not isinstance(entry, str):
            own.append(_adapted(entry, {model.id for model in own}.__contains__))
    return tuple(entry for entry in entries if isinstance(entry, str)), tuple(own)


def _adapted(entry: Any, taken: Callable[[str], bool]) -> Model:
    name, model = entry if isinstance(entry, tuple) and len(entry) == 2 else (None, entry)
    if isinstance(model, Model):
        return model if name is None else replace(model, id=str(name), name=msg("{name}", name=str(name)))
    if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise InputError(
            msg(
                "A model is an id, a Fewcast Model or a regressor with fit and predict, such as Ridge(); not {given}.",
                given=repr(model)[:80],
            )
        )
    kind = type(model).__name__
    names = (kind if number == 1 else f"{kind} {number}" for number in count(1))
    name = next(each for each in names if not taken(each)) if name is None else str(name)
    idea = msg("The user's own regressor, {model}, on standardised columns.", model=" ".join(repr(model).split()))
    return Model(id=name, name=msg("{name}", name=name), fit=partial(fit_regressor, model), about=About(idea))
