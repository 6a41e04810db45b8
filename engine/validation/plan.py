"""An analysis checked against its table, with every automatic choice of rows and columns made."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..analysis import Analysis, well_typed
from ..analysis.outlook import Outlook, check_outlook
from ..arrays import Floats, Ints
from ..errors import InputError
from ..models import MODELS, find_model
from ..models.base import Model
from ..models.settings import Settings
from ..numerics.folds import Fold, default_holdout, random_folds, rolling_folds
from ..tables.prepare import prepare
from ..tables.quoting import few
from ..tables.table import Table
from ..text import Message, msg
from .roles import choose_drivers, filled_cells

MIN_TRAINING_ROWS = 3
MAX_TARGETS = 12
MAX_SEED = 2**31 - 1


@dataclass(frozen=True, eq=False, repr=False)
class Plan:
    """`table` is prepared. `final` and `folds` hold positions in it, and only rows whose targets are known."""

    table: Table
    analysis: Analysis
    drivers: dict[str, tuple[str, ...]]
    models: tuple[Model, ...]
    settings: dict[str, Settings]
    ordered: bool
    final: Fold
    folds: tuple[Fold, ...]
    notes: tuple[Message, ...]

    @cached_property
    def declared(self) -> dict[str, Model]:
        """Every model by id: the built-in ones, whether or not they run, and the user's own."""
        return MODELS | {model.id: model for model in self.models}

    @cached_property
    def breaks(self) -> tuple[int, ...]:
        """The ticks from which the user says that the level changes."""
        time = self.table.time
        ticks = dict(zip(time.labels, time.ticks.tolist(), strict=True))
        return tuple(ticks[label] for label in self.analysis.breaks if label in ticks)

    @cached_property
    def known(self) -> Ints:
        return np.union1d(self.final.train, self.final.test)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """Every driver that comes from the table, and not from a model's own output."""
        names = (name for drivers in self.drivers.values() for name in drivers if name not in self.drivers)
        return tuple(dict.fromkeys(names))

    @cached_property
    def input_values(self) -> Floats:
        return self.table.columns(self.inputs)

    @property
    def trial(self) -> tuple[str, Analysis]:
        """All that a model's results depend on, besides its own settings."""
        return self.table.digest, replace(self.analysis, models=None, settings={}, tolerance=0, outlook=Outlook())


def make_plan(table: Table, analysis: Analysis, own: tuple[Model, ...] = ()) -> Plan:
    """`own` are the user's models, which run beside those that the analysis names."""
    analysis = well_typed(analysis)
    _check(analysis)
    table = prepare(table, analysis.preparation)
    names = tuple(target.name for target in analysis.targets)
    known = np.flatnonzero(~np.isnan(table.columns(names)).any(axis=1))
    ordered = (analysis.split or ("random" if table.time.period == "row" else "time")) == "time"
    if analysis.projected and not ordered:
        raise InputError(msg("Drivers can only be projected when the split is by time."))
    final, folds = _split(known, analysis, ordered)
    notes = [*table.notes, *_row_notes(table, known, ordered)]
    drivers = {}
    for target in analysis.targets:
        if np.ptp(table[target.name][final.train]) == 0:
            raise InputError(
                msg("{name} is constant in the training rows, so there is nothing to forecast.", name=target.name)
            )
        if table[target.name][known].min() <= 0 <= table[target.name][known].max():
            notes.append(msg("{name} reaches zero, so percentage errors such as MAPE are undefined.", name=target.name))
        chosen, reasons = choose_drivers(table, analysis, target, final.train)
        drivers[target.name] = chosen.drivers or ()
        notes += reasons
    models = _models(table, analysis, own)
    plan = Plan(table, analysis, drivers, models, _settings(analysis, own), ordered, final, folds, ())
    return replace(plan, notes=tuple(dict.fromkeys(notes + filled_cells(table, plan.inputs, known))))


def _check(analysis: Analysis) -> None:
    names = [target.name for target in analysis.targets]
    if not 1 <= len(set(names)) == len(names) <= MAX_TARGETS:
        raise InputError(msg("Choose from 1 to {limit} different targets.", limit=MAX_TARGETS))
    if analysis.total is not None and (analysis.total not in names or len(names) < 3):
        raise InputError(msg("The total must be one of the targets, beside at least two parts."))
    if not 0 <= analysis.seed <= MAX_SEED:
        raise InputError(msg("The seed must be a whole number from 0 to {limit}.", limit=MAX_SEED))
    if not 0.1 <= analysis.tolerance <= 100:
        raise InputError(msg("The pass tolerance must be from 0.1 to 100 percent."))
    check_outlook(analysis.outlook, names)


def _split(known: Ints, analysis: Analysis, ordered: bool) -> tuple[Fold, tuple[Fold, ...]]:
    most = len(known) - MIN_TRAINING_ROWS
    if most < 0:
        raise InputError(
            msg(
                "At least {needed} rows need a value for the target, and {rows} have one.",
                needed=MIN_TRAINING_ROWS,
                rows=len(known),
            )
        )
    holdout = default_holdout(len(known)) if analysis.holdout is None else analysis.holdout
    if not 0 <= holdout <= most:
        raise InputError(msg("The hold-out must be from 0 to {most} rows here, not {rows}.", most=most, rows=holdout))
    order = known if ordered else np.random.default_rng(analysis.seed).permutation(known)
    train, test = (np.sort(part) for part in np.split(order, [len(known) - holdout]))
    horizon = holdout or max(1, default_holdout(len(known)))
    folds = rolling_folds(len(train), horizon) if ordered else random_folds(len(train), analysis.seed)
    return Fold(train, test), tuple(Fold(train[fold.train], train[fold.test]) for fold in folds)


def _row_notes(table: Table, known: Ints, ordered: bool) -> list[Message]:
    labels, notes = table.time.labels, []
    if len(skipped := np.setdiff1d(np.arange(known[-1]), known)):
        times = few(labels[row] for row in skipped)
        notes.append(msg("Rows with no value for the target are neither fitted nor scored: {times}.", times=times))
    if future := labels[known[-1] + 1 :]:
        notes.append(msg("The last rows have no target, so they are the ones to forecast: {times}.", times=few(future)))
    if not ordered:
        notes.append(msg("The split is random, so the errors measure filling in between rows, not forecasting."))
    return notes


def available_models(table: Table) -> tuple[str, ...]:
    """The built-in models that suit this table, those that run only on request included."""
    return tuple(name for name, model in MODELS.items() if table.time.season > 1 or not model.needs_seasons)


def default_models(table: Table) -> tuple[str, ...]:
    return tuple(name for name in available_models(table) if not MODELS[name].on_request)


def _models(table: Table, analysis: Analysis, own: tuple[Model, ...]) -> tuple[Model, ...]:
    """The models asked for, in the registry's order, and then the user's own. The baselines always take part."""
    usual = default_models(table)
    chosen = {find_model(name) for name in (usual if analysis.models is None else analysis.models)}
    built_in = (model for model in MODELS.values() if model in chosen or (model.baseline and model.id in usual))
    models = tuple(dict.fromkeys((*built_in, *own)))
    for name, uses in Counter(model.id for model in models).items():
        if uses > 1:
            raise InputError(msg("Two models are named {name}. Give each its own name.", name=name))
    return models


def _settings(analysis: Analysis, own: tuple[Model, ...]) -> dict[str, Settings]:
    named = {model.id: model for model in own}
    return {name: (named.get(name) or find_model(name)).checked(given) for name, given in analysis.settings.items()}
