"""What is printed of results: a few lines for a program, and the whole for the command line."""

from dataclasses import replace

from ...analysis.outlook import Outlook
from ...comparing.comparison import Comparison
from ...forecasting.forecast import Forecast
from ...forecasting.notes import cautions
from ...groups.comparison import GroupComparison
from ...groups.ranking import GroupRanking
from ...sheet import Sheet
from ...text import Message, msg, paragraph
from ...validation.verdict import verdict
from ..layout.terminal import Part
from . import groups as group_sheets
from .assessment import statistical_tests
from .comparison import scoreboard, scoreboard_notes
from .forecasting import forecast as forecast_sheets, grounds
from .forecasting.plan_findings import plan_brief

TOP = 5


def brief(results: Comparison | GroupComparison) -> list[Part]:
    """The first target's forecast if one was asked for, the advice, the verdict and the top of the ranking."""
    parts: list[Part] = [results.first.target]
    if isinstance(results, GroupComparison):
        board = group_sheets.overall_ranking(results.first)
        parts += [paragraph(*results.first.advice, *results.first.verdict)]
    else:
        board, target = scoreboard(results.first), results.first.target
        forecast = results.forecast_or_reason() if results.forecast_wanted else None
        if isinstance(forecast, Forecast):
            parts += [*_plan(results, forecast), *forecast_sheets.answer(forecast, target), *cautions(forecast, target)]
        elif forecast:
            parts.append(forecast)
        parts += [paragraph(*results.advised(forecast)), paragraph(*verdict(results.first))]
    more = [msg("… and {count} more models.", count=len(board.rows) - TOP)] if len(board.rows) > TOP else []
    return [*parts, replace(board, rows=board.rows[:TOP]), *more]


def in_full(results: Comparison | GroupComparison) -> list[Part]:
    if isinstance(results, GroupComparison):
        return [*(f"- {note}" for note in results.shared_notes), *_groups(results)]
    return [*(f"- {note}" for note in results.plan.notes), *_series(results)]


def forecast_notes(overall: GroupRanking) -> Sheet:
    """What must be read beside each group's forecast."""
    forecasts = ((group, scored.forecast) for group, scored in overall.groups.items())
    rows = [(group, note) for group, each in forecasts if not isinstance(each, Message) for note in each["cautions"]]
    return Sheet(msg("Forecasts to check"), [group_sheets.GROUP, msg("Note")], rows)


def _series(comparison: Comparison) -> list[Part]:
    forecast = comparison.forecast() if comparison.forecast_wanted else None
    parts = _plan(comparison, forecast) if forecast else []
    for target, results in comparison.targets.items():
        parts += ["", target]
        if forecast:
            parts += [*forecast_sheets.answer(forecast, target), *cautions(forecast, target)]
        parts += [paragraph(*comparison.advised(forecast), *comparison.advice.detail), paragraph(*verdict(results))]
        parts += ["", scoreboard(results), "", *scoreboard_notes(results)]
        for model, reason in results.skipped.items():
            parts.append(msg("{name}: {reason}", name=results.plan.declared[model].name, reason=reason))
        if against := comparison.plan.analysis.against:
            parts += _titled(*statistical_tests(results, against))
        if forecast:
            parts += _forecast(comparison, forecast, target)
    return parts


def _plan(comparison: Comparison, forecast: Forecast) -> list[Part]:
    return _titled(*plan_brief(comparison.demand_or_reason(forecast))) if comparison.plan.analysis.planning else []


def _forecast(comparison: Comparison, forecast: Forecast, target: str) -> list[Part]:
    errors, chosen = (
        grounds.lead_errors(comparison, forecast, target),
        forecast.outlook.exceedance != Outlook.exceedance,
    )
    return [
        *("", msg("Forecast (model: {model})", model=forecast.model.name)),
        forecast_sheets.forecast_table(forecast, target),
        *forecast_sheets.outlooks(forecast, target),
        *_titled(forecast_sheets.own_units_table(forecast, target), forecast_sheets.caps_table(forecast, target)),
        *(_titled(forecast_sheets.exceedance_table(forecast, target)) if chosen else []),
        *_titled(forecast_sheets.assumptions(forecast.outlook, forecast.plan.table.time)),
        *_titled(grounds.elasticities(forecast, target)),
        *_titled(grounds.events_table(forecast, target), grounds.endings(comparison, forecast, target), errors),
        *(grounds.lead_notes(comparison, forecast, target) if errors.rows else []),
    ]


def _groups(comparison: GroupComparison) -> list[Part]:
    parts: list[Part] = []
    for target, overall in comparison.targets.items():
        parts += ["", target, paragraph(*overall.advice, *overall.verdict), ""]
        parts += [group_sheets.overall_ranking(overall), "", *group_sheets.ranking_notes(overall)]
        parts += ["", group_sheets.by_group(overall)]
        if comparison.analysis.outlook != Outlook():
            ends = group_sheets.forecasts(overall, last_only=True)
            parts += _titled(ends, forecast_notes(overall), group_sheets.without_forecast(overall))
    return parts


def _titled(*parts: Sheet | Message) -> list[Part]:
    """Each sheet under its title. One with no rows is left out."""
    shown: list[Part] = []
    for part in parts:
        shown += [part] if isinstance(part, Message) else ["", part.title, part] if part.rows else []
    return shown
