"""An analysis checked against its table, with every automatic choice of rows and columns made."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..analysis import BASELINE, Analysis, Split, well_typed
from ..analysis.outlook import Outlook, check_outlook
from ..arrays import Floats, Ints
from ..errors import InputError
from ..models import MODELS, find_model
from ..models.base import Model
from ..models.settings import Settings
from ..numerics.folds import Fold
from ..tables import steps_of
from ..tables.prepare import prepare
from ..tables.quoting import few
from ..tables.table import Table
from ..text import Message, msg
from .entrants import entrants
from .roles import choose_drivers, filled_cells
from .splits import split_of, split_rows

MAX_TARGETS = 12
MAX_ELASTICITY = 10
MAX_SEED = 2**31 - 1


@dataclass(frozen=True, eq=False, repr=False)
class Plan:
    """`table` is prepared. `final` and `folds` hold positions in it, and only rows whose targets are known."""

    table: Table
    analysis: Analysis
    drivers: dict[str, tuple[str, ...]]
    models: tuple[Model, ...]
    settings: dict[str, Settings]
    split: Split
    final: Fold
    folds: tuple[Fold, ...]
    notes: tuple[Message, ...]

    @property
    def ordered(self) -> bool:
        """Whether every row that is tested comes after the rows that were trained on."""
        return self.split == "time"

    @cached_property
    def declared(self) -> dict[str, Model]:
        """Every model by id: the built-in ones, whether or not they run, and the user's own."""
        return MODELS | {model.id: model for model in self.models}

    @cached_property
    def breaks(self) -> tuple[int, ...]:
        """The ticks from which the user says that the level changes."""
        time = self.table.time
        rows = (bisect_left(time.steps, steps_of(time, typed)[0]) for typed in self.analysis.breaks)
        return tuple(sorted({int(time.ticks[row]) for row in rows}))

    @cached_property
    def known(self) -> Ints:
        return np.sort(np.concatenate((self.final.train, self.final.test)))

    @cached_property
    def leads(self) -> tuple[Floats, ...]:
        """By fold, how many periods ahead each tested row lies; 1 where rows have no order."""
        ticks = self.table.time.ticks.astype(float)
        return tuple(
            ticks[fold.test] - ticks[fold.train[-1]] if self.ordered else np.ones(len(fold.test)) for fold in self.folds
        )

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
        return self.table.digest, replace(
            self.analysis,
            models=None,
            settings={},
            tolerance=0,
            outlook=Outlook(),
            planning=None,
            against=None,
            sum=None,
        )


def make_plan(table: Table, analysis: Analysis, own: tuple[Model, ...] = ()) -> Plan:
    """`own` are the user's models, which run beside those that the analysis names."""
    analysis = well_typed(analysis)
    _check(analysis)
    table = prepare(table, analysis.preparation)
    models, settings = entrants(table, analysis, own)
    if analysis.against not in (None, BASELINE, *(model.id for model in models)):
        find_model(str(analysis.against))
    table = _without(table, analysis.outside)
    names = tuple(target.name for target in analysis.targets)
    known = np.flatnonzero(~np.isnan(table.columns(names)).any(axis=1))
    split = split_of(table, analysis)
    if analysis.projected and split != "time":
        raise InputError(msg("Drivers can only be projected when the split is by time."))
    final, folds = split_rows(known, analysis, split)
    _check_knowledge(table, analysis, known)
    notes = [*table.notes, *_row_notes(table, known, split)]
    flat = [name for name in names if _constant(table[name][final.train])]
    if late := [name for name in flat if not _constant(table[name][known])]:
        final, folds = Fold(known, known[:0]), ()
        notes.append(
            msg(
                "{name} only starts to change in the last rows, so no model could be tested. "
                "The forecast uses all rows.",
                name=late[0],
            )
        )
    drivers = {}
    for target in analysis.targets:
        if target.name in flat and _constant(table[target.name][final.train]):
            raise InputError(
                msg("{name} is constant in the training rows, so there is nothing to forecast.", name=target.name)
            )
        if table[target.name][known].min() <= 0 <= table[target.name][known].max():
            notes.append(msg("{name} reaches zero, so percentage errors such as MAPE are undefined.", name=target.name))
        chosen, reasons = choose_drivers(table, analysis, target, final.train)
        drivers[target.name] = chosen.drivers or ()
        notes += reasons
    plan = Plan(table, analysis, drivers, models, settings, split, final, folds, ())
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
    if analysis.outside and len(names) > 1:
        raise InputError(msg("Outside predictions can be scored only when there is one target."))
    used = {*names, *(name for target in analysis.targets for name in target.drivers or ())}
    for name in used.intersection(analysis.outside):
        raise InputError(msg("{name} holds outside predictions, so it can't also be a target or a driver.", name=name))
    check_outlook(analysis.outlook, names)


def _check_knowledge(table: Table, analysis: Analysis, known: Ints) -> None:
    """What the user states of effects, breaks and bounds must be about this table, and agree with it."""
    time = table.time
    for name, effect in analysis.expect.items():
        table.position(name)
        if isinstance(effect, float) and not abs(effect) <= MAX_ELASTICITY:
            raise InputError(msg("An elasticity must be from -{limit} to {limit}.", limit=MAX_ELASTICITY))
    for typed in analysis.breaks:
        if not time.steps[known[0]] < steps_of(time, typed)[0] <= time.steps[known[-1]]:
            first, last = time.labels[known[1]], time.labels[known[-1]]
            raise InputError(
                msg("A break can start from {first} to {last}, not in {time}.", first=first, last=last, time=typed)
            )
    for name, (low, high) in analysis.bounds.items():
        if not (-np.inf if low is None else low) < (np.inf if high is None else high):
            raise InputError(msg("The lower bound of {name} must be below its upper bound.", name=name))
        table.position(name)


def _constant(values: Floats) -> bool:
    return not np.count_nonzero(values != values[0])


def _without(table: Table, names: tuple[str, ...]) -> Table:
    kept = tuple(name for name in table.names if name not in names)
    return replace(table, names=kept, values=table.columns(kept)) if names else table


def _row_notes(table: Table, known: Ints, split: Split) -> list[Message]:
    labels, notes = table.time.labels, []
    if skipped := sorted(set(range(known[-1])).difference(known.tolist())):
        times = few(labels[row] for row in skipped)
        notes.append(msg("Rows with no value for the target are neither fitted nor scored: {times}.", times=times))
    if future := labels[known[-1] + 1 :]:
        notes.append(msg("The last rows have no target, so they are the ones to forecast: {times}.", times=few(future)))
    if split == "random":
        notes.append(msg("The split is random, so the errors measure filling in between rows, not forecasting."))
    if split == "loo":
        notes.append(msg("Each training row is left out in turn, so later rows help to predict earlier ones."))
    return notes
