"""Which models take part in a comparison, and with what settings."""

from collections import Counter

from ..analysis import Analysis
from ..errors import InputError
from ..models import MODELS, find_model
from ..models.base import Model
from ..models.outside import outside_model
from ..models.settings import Settings
from ..tables.table import Table
from ..text import msg


def available_models(table: Table) -> tuple[str, ...]:
    """The built-in models that suit this table, those that run only on request included."""
    return tuple(name for name, model in MODELS.items() if table.time.season > 1 or not model.needs_seasons)


def default_models(table: Table) -> tuple[str, ...]:
    return tuple(name for name in available_models(table) if not MODELS[name].on_request)


def entrants(table: Table, analysis: Analysis, own: tuple[Model, ...]) -> tuple[tuple[Model, ...], dict[str, Settings]]:
    """The models asked for in the registry's order, then the user's `own` and outside ones; and their checked settings.

    The baselines always take part.
    """
    usual = default_models(table)
    chosen = {find_model(name) for name in (usual if analysis.models is None else analysis.models)}
    built_in = (model for model in MODELS.values() if model in chosen or (model.baseline and model.id in usual))
    outside = (outside_model(name, table.time.ticks, table[name]) for name in dict.fromkeys(analysis.outside))
    models = tuple(dict.fromkeys((*built_in, *own, *outside)))
    for name, uses in Counter(model.id for model in models).items():
        if uses > 1:
            raise InputError(msg("Two models are named {name}. Give each its own name.", name=name))
    declared = MODELS | {model.id: model for model in models}
    settings = {
        name: (declared.get(name) or find_model(name)).checked(given) for name, given in analysis.settings.items()
    }
    return tuple(model.among(model, models, declared, settings) if model.among else model for model in models), settings
