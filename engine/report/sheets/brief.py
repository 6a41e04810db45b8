"""What is printed of results: a few lines for a program, and the whole for the command line."""

from dataclasses import replace

from ...analysis.outlook import Outlook
from ...comparing.comparison import Comparison
from ...groups.comparison import GroupComparison
from ...sheet import Sheet
from ...text import Message, msg, paragraph
from ...validation.verdict import verdict
from . import groups as group_sheets
from .comparison import sat_out, scoreboard, scoreboard_notes
from .forecast import forecast_table, outlooks

Part = str | Message | Sheet
TOP = 5


def brief(results: Comparison | GroupComparison) -> list[Part]:
    """The first target's verdict and the top of its ranking."""
    if isinstance(results, GroupComparison):
        sentences, board = results.first.verdict, group_sheets.overall_ranking(results.first)
    else:
        sentences, board = verdict(results.first), scoreboard(results.first)
    more = [msg("… and {count} more models.", count=len(board.rows) - TOP)] if len(board.rows) > TOP else []
    return [results.first.target, paragraph(*sentences), replace(board, rows=board.rows[:TOP]), *more]


def in_full(results: Comparison | GroupComparison) -> list[Part]:
    if isinstance(results, GroupComparison):
        return [*(f"- {note}" for note in results.shared_notes), *_groups(results)]
    return [*(f"- {note}" for note in results.plan.notes), *_series(results)]


def _series(comparison: Comparison) -> list[Part]:
    forecast = comparison.forecast() if comparison.forecast_wanted else None
    parts: list[Part] = []
    for target, results in comparison.targets.items():
        parts += ["", target, paragraph(*verdict(results)), "", scoreboard(results), "", *scoreboard_notes(results)]
        parts += [msg("{name}: {reason}", name=name, reason=reason) for name, reason in sat_out(results).rows]
        if forecast:
            parts += ["", msg("Forecast (model: {model})", model=forecast.model.name)]
            parts += [forecast_table(forecast, target), *outlooks(forecast, target)]
    return parts


def _groups(comparison: GroupComparison) -> list[Part]:
    parts: list[Part] = []
    for target, overall in comparison.targets.items():
        parts += ["", target, paragraph(*overall.verdict), "", group_sheets.overall_ranking(overall), ""]
        parts += [*group_sheets.ranking_notes(overall), "", group_sheets.by_group(overall)]
        if comparison.analysis.outlook != Outlook():
            for sheet in (group_sheets.forecasts(overall, last_only=True), group_sheets.without_forecast(overall)):
                parts += ["", sheet.title, sheet] if sheet.rows else []
    return parts
