"""The registry. A new method is one file and one line here."""

from .base import Model
from .baselines import DRIFT, LAST, MEAN, SEASONAL
from .ols import OLS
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
        STRUCTURAL,
        RECOMMENDED,
    )
}
