"""The sections of one comparison's export."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ...comparing.comparison import Comparison
from ...forecasting.forecast import Forecast
from ...forecasting.ranges import interval
from ...sheet import Cell, Sheet
from ...tables.source import Provenance
from ...tables.table import Timeline
from ...text import Message, msg
from ...validation.results import Results
from ...validation.verdict import verdict
from ..figures import comparison as figures
from ..figures.forecast import effects_chart, fan_chart
from ..figures.methods import model_figures
from ..figures.screening import screening_figures, screening_of
from ..figures.style import BLUE, ORANGE, PALETTE, line_of
from ..sheets import comparison as sheets, forecast as forecast_sheets
from ..sheets.layout import Verbatim
from .appendix import methods, settings
from .document import Block, Chart, Document, Figures, Only, Section, Text

CHARTED_MODELS = 10
# A model's longer tables, such as every step of a search, are left to the workbook.
REPORTED_ROWS = 12
DETAILS_NOTE = msg("Each model as fitted to the training rows. The Excel workbook also has their longer tables.")


def comparison_document(comparison: Comparison, provenance: Provenance, featured: Sequence[str] = ()) -> Document:
    """`featured` models are drawn in the main charts, beside the leader and the best baseline."""
    plan, forecast = comparison.plan, comparison.forecast_or_reason()
    summary: list[Block] = []
    sections = []
    for target, results in comparison.targets.items():
        lines = figures.few_that_matter(results, featured)
        summary += [*_heading(results), *_summary(results, lines, forecast)]
        for title, blocks in (
            (msg("Scoreboard"), _scoreboard(results)),
            (msg("Forecast"), _forecast(forecast, target)),
            (msg("Predictions"), _predictions(results, lines)),
        ):
            sections.append(Section(of_target(title, target, len(comparison.targets)), list(blocks)))
    if provenance.kind == "simulated":
        summary.insert(0, Text("note", [msg("The data are simulated, so this is no evidence of real accuracy.")]))
    ran = dict.fromkeys(name for results in comparison.targets.values() for name in results.ranking)
    models = [model for name in ran for model in plan.models if model.id == name]
    data = timed(Verbatim(**vars(sheets.data(plan.table))), plan.table.time)
    return Document(
        msg("Forecasting {targets}", targets=tuple(plan.drivers)),
        provenance,
        [
            Section(msg("Summary"), summary),
            *sections,
            Section(msg("Data"), [Text("paragraph", provenance.about), Text("list", plan.notes), data]),
            methods(models, plan.analysis, _split(comparison)),
            settings(plan.analysis, plan.declared, _roles(comparison)),
            Section(msg("Model details"), [Only("html", Text("note", [DETAILS_NOTE]))]),
            *(Section(model.name, list(_details(comparison, model.id)), minor=True) for model in models),
        ],
    )


def of_target(title: Message, target: str, targets: int) -> Message:
    return msg("{name}: {reason}", name=title, reason=target) if targets > 1 else title


def timed(sheet: Sheet, time: Timeline) -> Sheet:
    """Years and row numbers in the first column become numbers, as a spreadsheet expects."""
    if time.period not in ("year", "row") or time.fiscal:
        return sheet
    return replace(sheet, rows=[(int(str(label)), *rest) for label, *rest in sheet.rows])


def _heading(results: Results) -> list[Block]:
    return [Text("heading", [results.target])] if len(results.plan.drivers) > 1 else []


def _summary(results: Results, lines: Sequence[str], forecast: Forecast | Message) -> Iterator[Block]:
    yield Text("verdict", verdict(results))
    yield Figures(lambda: [figures.main_chart(results, lines)])
    if isinstance(forecast, Forecast):
        yield Text("heading", [msg("Forecast (model: {model})", model=forecast.model.name)])
        yield Text("list", forecast_sheets.outlooks(forecast, results.target))


def _scoreboard(results: Results) -> Iterator[Block]:
    board = sheets.scoreboard(results)
    errors = {sheets.BACKTEST_MAE: BLUE, sheets.HOLDOUT_MAE: ORANGE}
    drawn = {column: {"color": colour} for column, colour in errors.items() if board[column][0] is not None}
    yield Chart(board, "bar", drawn, rows=CHARTED_MODELS)
    yield Text("note", sheets.scoreboard_notes(results))
    yield sheets.sat_out(results)
    for period in sheets.scored_phases(results):
        yield sheets.all_measures(results, period)
    yield Text("note", [sheets.GRADES_NOTE])


def _predictions(results: Results, lines: Sequence[str]) -> Iterator[Block]:
    models, time = list(dict.fromkeys([*lines, *results.ranking])), results.plan.table.time
    series = {msg("Observed"): None} | {results.runs[model].model.name: line_of(model) for model in lines}
    yield Only("xlsx", Chart(timed(sheets.predictions(results, models), time), "line", series))
    yield Figures(lambda: [figures.errors_by_time(results, lines), figures.observed_against_predicted(results, lines)])
    yield Only("html", sheets.predictions(results, lines, errors=True))
    # Four rows of panels at a time, so that none is cut by the end of a page.
    pages = [results.ranking[start : start + 12] for start in range(0, len(results.ranking), 12)]
    yield Figures(lambda: [figures.panels(results, page) for page in pages])


def _forecast(forecast: Forecast | Message, target: str) -> Iterator[Block]:
    if isinstance(forecast, Message):
        yield Text("paragraph", [forecast])
        return
    plan, fit = forecast.plan, forecast.fits[target]
    dated = partial(timed, time=plan.table.time)
    yield Figures(lambda: [fan_chart(forecast, target)])
    yield Text("paragraph", [msg("For the forecast, the model was refitted on all rows."), fit.summary()])
    yield Text("equation", [fit.equation()])
    yield dated(forecast_sheets.forecast_table(forecast, target))
    if total := plan.analysis.total:
        yield Text("note", [forecast_sheets.reconciliation(total)])
    yield dated(forecast_sheets.exceedance_table(forecast, target))
    if forecast.futures[0].names:
        yield _rules(forecast)
        yield dated(forecast_sheets.drivers_table(forecast))
    if any(any(future.paths[target].effects.values()) for future in forecast.futures):
        yield Figures(lambda: [effects_chart(forecast, target)])
    yield Only("xlsx", _fan(forecast, target))


def _rules(forecast: Forecast) -> Sheet:
    rows = [
        (forecast_sheets.scenario_name(scenario), driver, forecast_sheets.RULES[rule.kind], rule.rate or None)
        for scenario in forecast.outlook.scenarios
        for driver, rule in scenario.rules.items()
    ]
    return Sheet(msg("Scenarios"), [msg("Scenario"), msg("Driver"), msg("Rule"), msg("Growth, %")], rows)


def _fan(forecast: Forecast, target: str) -> Chart:
    """The record and then each scenario with its range, in unbroken columns that a chart can point at."""
    plan, time = forecast.plan, forecast.plan.table.time
    past = np.full(len(plan.known), np.nan)
    columns: list[tuple[str | Message, Any]] = [
        (sheets.time_heading(time), [*(time.labels[row] for row in plan.known), *forecast.labels]),
        (msg("Observed"), [*plan.table[target][plan.known].tolist(), *(None for _step in forecast.steps)]),
    ]
    series: dict[str | Message, dict[str, Any] | None] = {msg("Observed"): None}
    for future, colour in zip(forecast.futures, PALETTE, strict=False):
        name, path = forecast_sheets.scenario_name(future.scenario), future.paths[target]
        lines = [(name, path.values, "solid")]
        if (bounds := interval(path.quantiles, 80)) is not None:
            lines.append((msg("{name}: 80% low", name=name), bounds[:, 0], "dot"))
            lines.append((msg("{name}: 80% high", name=name), bounds[:, 1], "dot"))
        for heading, values, dash in lines:
            series[heading] = {"color": colour, "dash": dash}
            columns.append((heading, np.concatenate([past, values])))
    sheet = Sheet.of(msg("Record and forecast of {target}", target=target), *columns)
    return Chart(timed(sheet, time), "line", series)


def _details(comparison: Comparison, model: str) -> Iterator[Block]:
    plan = comparison.plan
    asked, longest = plan.settings.get(model, {}), max(REPORTED_ROWS, len(plan.inputs) + 1)
    for results in comparison.targets.values():
        yield from _heading(results)
        if model not in results.runs:
            yield Text("paragraph", [results.skipped[model]])
            continue
        run = results.runs[model]
        yield Text("paragraph", [run.fit.summary() or run.model.about.idea])
        yield Text("equation", [run.fit.equation()])
        yield Figures(partial(model_figures, results, model))
        yield from (Only("xlsx", sheet) if len(sheet.rows) > longest else sheet for sheet in run.fit.details().values())
        yield sheets.settings_used(run.model, asked, run.fit)
        if asked.get("screen") == "on" and (screening := screening_of(results)):
            yield Figures(partial(screening_figures, screening))
            yield from screening.details().values()


def _split(comparison: Comparison) -> Message:
    plan = comparison.plan
    train, test, labels = plan.final.train, plan.final.test, plan.table.time.labels
    if not len(test):
        return msg("The models were fitted to all {rows} rows, and none was held out.", rows=len(train))
    if not plan.ordered:
        return msg(
            "The models were fitted to {rows} rows, and tested on {held} that were held out at random.",
            rows=len(train),
            held=len(test),
        )
    return msg(
        "The models were fitted to {rows} rows, from {first} to {last}, and tested on the next {held}.",
        rows=len(train),
        first=labels[train[0]],
        last=labels[train[-1]],
        held=len(test),
    )


def _roles(comparison: Comparison) -> list[tuple[Message, Cell]]:
    plan = comparison.plan
    return [
        *(
            (msg("Drivers of {target}", target=target), msg("{names}", names=drivers or None))
            for target, drivers in plan.drivers.items()
        ),
        (msg("Rows held out"), len(plan.final.test)),
        (msg("Split"), msg("By time") if plan.ordered else msg("Random")),
    ]
