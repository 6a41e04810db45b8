"""The appendices of one comparison's export."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ....sheet import Cell, Sheet
from ....tables.table import Timeline
from ....text import Message, msg
from ....validation.plan import Plan
from ....validation.results import Results
from ....validation.splits import SPLITS
from ...figures import comparison as figures
from ...figures.forecast import effects_chart
from ...figures.methods import model_figures
from ...figures.screening import screening_figures, screening_of
from ...figures.style import BLUE, ORANGE, line_of
from ...layout.table import Verbatim
from ...sheets import comparison as sheets
from ...sheets.assessment import statistical_tests
from ...sheets.data import time_heading
from ...sheets.equations import PrintedEquation
from ...sheets.forecasting import forecast as forecast_sheets, grounds
from ..document import BOOK, PAPER, Block, Chart, Figures, Only, Section, Text, noted
from .choice import equation, split_words
from .methods import methods, settings
from .panels import CHARTED_MODELS
from .subject import Subject

# A model's longer tables, such as every step of a search, are left to the workbook.
REPORTED_ROWS = 12
DETAILS_NOTE = msg("Each model as fitted to the training rows. The Excel workbook also has their longer tables.")


def appendix(subject: Subject, name: str) -> list[Section]:
    plan, targets = subject.plan, subject.comparison.targets
    by_target = {
        "forecast": (msg("Forecast"), _forecast),
        "scores": (msg("Scoreboard"), _scoreboard),
        "predictions": (msg("Predictions"), _predictions),
        "tests": (msg("Statistical tests"), _tests),
    }
    if name in by_target:
        title, blocks = by_target[name]
        parts = (
            [Text("heading", [target] * (len(targets) > 1)), *blocks(subject, targets[target])] for target in targets
        )
        return [Section(title, [block for part in parts for block in part])]
    if name == "data":
        return [Section(msg("Data"), [timed(Verbatim(**vars(sheets.data(plan.table))), plan.table.time)])]
    if name == "models":
        details = [block for model in subject.models for each in targets.values() for block in _details(each, model.id)]
        return [Section(msg("Model details"), [Only(PAPER, Text("note", [DETAILS_NOTE])), *details])]
    if name == "methods":
        described = methods(subject.models, plan.analysis, split_words(plan))
        return [described, settings(plan.analysis, plan.declared, roles(plan))]
    return []


def timed(sheet: Sheet, time: Timeline) -> Sheet:
    """Years and row numbers in the time column become numbers, as a spreadsheet expects."""
    if time.period not in ("year", "row") or time.fiscal or not sheet.rows:
        return sheet
    at = sheet.header.index(time_heading(time))
    return replace(sheet, rows=[(*row[:at], int(str(row[at])), *row[at + 1 :]) for row in sheet.rows])


def roles(plan: Plan) -> list[tuple[Message, Cell]]:
    return [
        *(
            (msg("Drivers of {target}", target=target), msg("{names}", names=drivers or None))
            for target, drivers in plan.drivers.items()
        ),
        (msg("Rows held out"), len(plan.final.test)),
        (msg("Split"), SPLITS[plan.split]),
    ]


def _scoreboard(subject: Subject, results: Results) -> Iterator[Block]:
    board = sheets.scoreboard(results)
    errors = {sheets.BACKTEST_MAE: BLUE, sheets.HOLDOUT_MAE: ORANGE}
    drawn = {column: {"color": colour} for column, colour in errors.items() if board[column][0] is not None}
    yield Text("warning", subject.gaps)
    yield Chart(board, "bar", drawn, rows=CHARTED_MODELS)
    yield Text("note", sheets.scoreboard_notes(results))
    yield sheets.sat_out(results)
    for phase in sheets.scored_phases(results):
        yield sheets.all_measures(results, phase)
    yield Text("note", [sheets.GRADES_NOTE])


def _predictions(subject: Subject, results: Results) -> Iterator[Block]:
    lines = subject.lines(results)
    models, time = list(dict.fromkeys([*lines, *results.ranking])), results.plan.table.time
    series = {msg("Observed"): None} | {results.runs[model].model.name: line_of(model) for model in lines}
    yield Only(BOOK, Chart(timed(sheets.predictions(results, models), time), "line", series))
    charts = (figures.main_chart, figures.errors_by_time, figures.observed_against_predicted)
    yield Only(PAPER, Figures(lambda: [chart(results, lines) for chart in charts]))
    yield Only(PAPER, sheets.predictions(results, lines, errors=True))
    # Four rows of panels at a time, so that none is cut by the end of a page.
    pages = [results.ranking[start : start + 12] for start in range(0, len(results.ranking), 12)]
    yield Only(PAPER, Figures(lambda: [figures.panels(results, page) for page in pages]))


def _tests(subject: Subject, results: Results) -> Iterator[Block]:
    return noted(statistical_tests(results, subject.plan.analysis.against))


def _forecast(subject: Subject, results: Results) -> Iterator[Block]:
    forecast, target, plan = subject.forecast, results.target, subject.plan
    if forecast is None:
        yield Text("paragraph", subject.refusals)
        return
    dated = partial(timed, time=plan.table.time)
    yield Text("list", forecast_sheets.outlooks(forecast, target))
    yield dated(forecast_sheets.forecast_table(forecast, target))
    yield dated(forecast_sheets.own_units_table(forecast, target))
    yield dated(forecast_sheets.exceedance_table(forecast, target))
    yield Text(
        "paragraph", [msg("For the forecast, the model was refitted on all rows."), forecast.fits[target].summary()]
    )
    yield from equation(forecast.fits[target], plan.table, target)
    yield grounds.elasticities(forecast, target)
    yield grounds.events_table(forecast, target)
    if any(any(future.paths[target].effects.values()) for future in forecast.futures):
        yield Only(PAPER, Figures(lambda: [effects_chart(forecast, target)]))
    if target == subject.target:
        yield grounds.endings(subject.comparison, forecast, target)
        if (errors := grounds.lead_errors(subject.comparison, forecast, target)).rows:
            yield from (errors, Text("note", grounds.lead_notes(subject.comparison, forecast, target)))
        if forecast.futures[0].names:
            yield forecast_sheets.assumptions(forecast.outlook, forecast.plan.table.time)
            yield dated(forecast_sheets.drivers_table(forecast))


def _details(results: Results, model: str) -> Iterator[Block]:
    plan, name = results.plan, results.plan.declared[model].name
    asked, longest = plan.settings.get(model, {}), max(REPORTED_ROWS, len(plan.inputs) + 1)
    yield Text(
        "heading", [msg("{name}: {reason}", name=name, reason=results.target) if len(plan.drivers) > 1 else name]
    )
    if model not in results.runs:
        yield Text("paragraph", [results.skipped[model]])
        return
    run = results.runs[model]
    yield Text("paragraph", [run.fit.summary() or run.model.about.idea])
    yield from equation(run.fit, plan.table, results.target)
    if printed := PrintedEquation.of(run.fit, plan.table, results.target):
        yield Only(BOOK, printed.formulas)
    yield Only(PAPER, Figures(partial(model_figures, results, model)))
    yield from (Only(BOOK, sheet) if len(sheet.rows) > longest else sheet for sheet in run.fit.details().values())
    yield sheets.settings_used(run.model, asked, run.fit)
    if asked.get("screen") == "on" and (screening := screening_of(results)):
        yield Only(PAPER, Figures(partial(screening_figures, screening)))
        yield from screening.details().values()
