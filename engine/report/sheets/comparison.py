"""Tables of a comparison, for any models and any table."""

from collections.abc import Sequence

import numpy as np

from ...models.base import Fit, Model
from ...models.settings import AUTOMATIC, Choice, Settings
from ...sheet import Cell, Sheet
from ...tables.checks import observations
from ...tables.quoting import few
from ...tables.table import Table
from ...text import Message, msg
from ...validation.metrics import NSE_GRADES, PASS_RATE_GRADES, grade, relative_errors
from ...validation.results import Results
from .data import time_heading

PHASES = {"fit": msg("Fit"), "backtest": msg("Backtest"), "holdout": msg("Hold-out")}
BACKTEST_MAE, HOLDOUT_MAE = msg("Backtest MAE"), msg("Hold-out MAE")
GRADES_NOTE = msg(
    "Grades follow GB/T 22482-2008 as secondary sources give it. It was set for flood forecasts, "
    "so read them as a guide."
)


def what_was_read(results: Results) -> list[Message]:
    """The table in one line, all that was left out or changed, and what is worth a second look."""
    plan, labels = results.plan, results.plan.table.time.labels
    outline = msg(
        "Rows: {rows}, from {first} to {last}, with {held} held out. Target: {target}. Drivers: {drivers}.",
        rows=len(plan.known),
        first=labels[plan.known[0]],
        last=labels[plan.known[-1]],
        held=len(plan.final.test),
        target=results.target,
        drivers=few(plan.drivers[results.target]) if plan.drivers[results.target] else msg("None"),
    )
    return [outline, *plan.notes, *observations(plan.table)]


def scoreboard(results: Results) -> Sheet:
    """Fit, backtest and hold-out side by side, best backtest first."""
    percentages = any(card.fit.mape is not None for card in results.scores.values())
    rows: list[list[Cell]] = []
    for name in results.ranking:
        run, card = results.runs[name], results.scores[name]
        label = msg("{name} †", name=run.model.name) if run.true_drivers else run.model.name
        errors = (card.fit.mape, card.backtest.mape, card.holdout.mape) if percentages else (card.fit.mae,)
        rows.append([label, card.backtest.mae, results.skill(name)[0], *errors, card.holdout.mae])
    middle = [msg("Fit MAPE, %"), msg("Backtest MAPE, %"), msg("Hold-out MAPE, %")] if percentages else [msg("Fit MAE")]
    header = [msg("Model"), BACKTEST_MAE, msg("Gain on baseline, %"), *middle, HOLDOUT_MAE]
    return Sheet(msg("Scoreboard"), header, rows, errors=(BACKTEST_MAE, *middle, HOLDOUT_MAE))


def scoreboard_notes(results: Results) -> list[Message]:
    plan, folds = results.plan, len(results.shared_folds)
    if not folds:
        notes = [msg("There are too few training rows for a backtest, so the models are not ranked.")]
    elif plan.ordered:
        notes = [msg("Ranked by mean absolute error (MAE) over {folds} backtest folds, each refitted.", folds=folds)]
    elif plan.split == "loo":
        notes = [
            msg("Ranked by mean absolute error (MAE) over {folds} rows, each left out of a fresh fit.", folds=folds)
        ]
    else:
        notes = [msg("Ranked by mean absolute error (MAE) in {folds}-fold cross-validation.", folds=folds)]
    if any(run.true_drivers for run in results.runs.values()):
        notes.append(msg("† Given the true drivers of the rows it was tested on, which a real forecast lacks."))
    if plan.analysis.projected:
        notes.append(msg("The tested rows' drivers were projected from their own trends, as in a real forecast."))
    unranked = [run.model for name, run in results.runs.items() if folds and name not in results.contenders]
    if names := tuple(model.name for model in unranked if model.validated):
        notes.append(msg("Not ranked, since they ran in too few folds: {names}.", names=names))
    if names := tuple(model.name for model in unranked if not model.validated):
        notes.append(msg("Not ranked, since they may have seen the rows they are scored on: {names}.", names=names))
    return notes


def sat_out(results: Results) -> Sheet:
    rows = [(results.plan.declared[name].name, reason) for name, reason in results.skipped.items()]
    return Sheet(msg("Models that sat out"), [msg("Model"), msg("Reason")], rows)


def scored_phases(results: Results) -> list[str]:
    """Those of `PHASES` that have scores, the hold-out first."""
    cards = results.scores.values()
    return [phase for phase in reversed(PHASES) if any(getattr(card, phase).count for card in cards)]


def all_measures(results: Results, phase: str) -> Sheet:
    """Every measure and grade for one of `PHASES`."""
    errors: list[str | Message] = ["MAE", "RMSE", "MAPE, %", msg("Largest error, %")]
    header: list[str | Message] = [msg("Model"), *errors, "NSE", "KGE"]
    rows = []
    for name in results.ranking:
        scores = getattr(results.scores[name], phase)
        measures = (scores.mae, scores.rmse, scores.mape, scores.largest, scores.nse, scores.kge, scores.pbias)
        grades = (grade(scores.pass_rate, PASS_RATE_GRADES), grade(scores.nse, NSE_GRADES))
        rows.append((results.runs[name].model.name, *measures, scores.pass_rate, *grades))
    title = msg("All measures: {period}", period=PHASES[phase])
    return Sheet(title, [*header, "PBIAS, %", msg("Pass rate, %"), msg("Pass grade"), msg("NSE grade")], rows, errors)


def predictions(results: Results, models: Sequence[str], errors: bool = False) -> Sheet:
    """Row by row, with each model's relative error beside it if `errors`."""
    plan, observed = results.plan, results.observed[results.plan.known]
    held = np.isin(plan.known, plan.final.test)
    columns: list[tuple[str | Message, list[Cell]]] = [
        (time_heading(plan.table.time), [plan.table.time.labels[row] for row in plan.known]),
        (msg("Period"), [PHASES["holdout" if is_held else "fit"] for is_held in held]),
        (msg("Observed"), observed.tolist()),
    ]
    for model in models:
        name, values = results.runs[model].model.name, results.series(model)
        columns.append((name, values.tolist()))
        if errors and (relative := relative_errors(observed=observed, predicted=values)) is not None:
            columns.append((msg("{name}: error, %", name=name), relative.tolist()))
    return Sheet.of(msg("Predictions"), *columns)


def data(table: Table) -> Sheet:
    columns = zip(table.names, table.values.T, strict=True)
    return Sheet.of(msg("Data"), (time_heading(table.time), table.time.labels), *columns)


def settings_used(model: Model, asked: Settings, fit: Fit) -> Sheet:
    """What was asked for, beside what the fit used."""
    rows = []
    for option in model.options:
        labels = option.options if isinstance(option, Choice) else {}
        given = asked.get(option.name, option.default)
        values = (AUTOMATIC if given is None else given, fit.settings.get(option.name, given))
        rows.append(
            (option.label, *(labels.get(value, value) if isinstance(value, str) else value for value in values))
        )
    return Sheet(msg("Settings"), [msg("Setting"), msg("Asked for"), msg("Used")], rows)
