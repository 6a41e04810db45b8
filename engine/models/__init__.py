"""The registry. A new method is one file and one line here."""

from ..errors import InputError
from ..text import msg
from .base import Model
from .baselines import DRIFT, LAST, MEAN, SEASONAL
from .ols import OLS
from .ppr_smart import PPR_SMART
from .recommended import RECOMMENDED
from .ridge import RIDGE
from .structural import STRUCTURAL

MODELS: dict[str, Model] = {
    model.id: model
    for model in (
        LAST,
        MEAN,
        DRIFT,
        SEASONAL,
        OLS,
        RIDGE,
        PPR_SMART,
        STRUCTURAL,
        RECOMMENDED,
    )
}


def find_model(name: str) -> Model:
    if name not in MODELS:
        raise InputError(msg("There is no model named {name}. The models are: {names}.", name=name, names=tuple(MODELS)))
    return MODELS[name]
