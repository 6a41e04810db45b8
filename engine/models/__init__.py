"""The registry. A new method is one file and one line here."""

from .base import Model
from .baselines import DRIFT, LAST, MEAN, SEASONAL
from .recommended import RECOMMENDED
from .structural import STRUCTURAL

MODELS: dict[str, Model] = {
    model.id: model
    for model in (
        LAST,
        MEAN,
        DRIFT,
        SEASONAL,
        STRUCTURAL,
        RECOMMENDED,
    )
}
