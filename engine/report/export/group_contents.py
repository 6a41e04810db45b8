"""The sections of one export for all groups."""

from collections.abc import Iterator

from ...groups.comparison import GroupComparison
from ...groups.ranking import GroupRanking
from ...sheet import Cell
from ...tables.source import Source
from ...text import Message, msg
from ..figures.groups import heat_map
from ..figures.style import BLUE, ORANGE
from ..sheets import groups as sheets
from ..sheets.layout import Verbatim
from .appendix import methods, settings
from .contents import CHARTED_MODELS, of_target
from .document import Block, Chart, Document, Figures, Only, Section, Shaded, Text

# A workbook is built in memory, at a few hundred bytes a cell.
MOST_DATA_CELLS = 1_000_000
OPENING = msg(
    "Each group was fitted and tested on its own, as follows. The overall ranking is by the geometric mean of "
    "each model's backtest MAE over the groups, relative to the baselines'."
)


def groups_document(comparison: GroupComparison) -> Document:
    source, analysis, several = comparison.source, comparison.analysis, len(comparison.targets)
    counts = msg(
        "Groups compared: {done} of {count}.",
        done=len(comparison.summaries),
        count=len(source.tables) + len(source.refused),
    )
    summary: list[Block] = [Text("paragraph", [counts])]
    sections = []
    for target, overall in comparison.targets.items():
        summary += [Text("heading", [target] if several > 1 else []), *_summary(overall)]
        sections += [Section(of_target(title, target, several), blocks) for title, blocks in _parts(overall)]
    ran = dict.fromkeys(model for overall in comparison.targets.values() for model in overall.models)
    return Document(
        msg("Forecasting {targets} by {group}", targets=tuple(comparison.targets), group=source.group),
        source.provenance,
        [
            Section(msg("Summary"), [*summary, sheets.left_out(comparison)]),
            *sections,
            Section(msg("What we read"), [Text("paragraph", source.provenance.about), sheets.notes(comparison)]),
            Section(msg("Data"), [Only("xlsx", _data(source))]),
            methods([comparison.declared[model] for model in ran], analysis, OPENING),
            settings(analysis, comparison.declared, _roles(comparison, source)),
        ],
    )


def _summary(overall: GroupRanking) -> Iterator[Block]:
    yield Text("verdict", overall.verdict)
    yield Figures(lambda: [heat_map(overall, period) for period in overall.periods[:1]])
    bars = {"backtest": (msg("Backtest gain, %"), BLUE), "holdout": (msg("Hold-out gain, %"), ORANGE)}
    series = {bars[period][0]: {"color": bars[period][1]} for period in overall.periods}
    yield Chart(sheets.overall_ranking(overall), "bar", series, rows=CHARTED_MODELS)
    yield Text("note", sheets.ranking_notes(overall))


def _parts(overall: GroupRanking) -> Iterator[tuple[Message, list[Block]]]:
    hold_out = Figures(lambda: [heat_map(overall, period) for period in overall.periods[1:]])
    yield msg("Groups"), [sheets.by_group(overall), hold_out]
    yield (
        msg("Heat map"),
        [Only("xlsx", Shaded(**vars(sheets.gains(overall, period)))) for period in overall.periods],
    )
    forecasts = [Only("xlsx", sheets.forecasts(overall)), Only("html", sheets.forecasts(overall, last_only=True))]
    yield msg("Forecast"), [*forecasts, sheets.without_forecast(overall)]
    yield msg("Scores"), [Only("xlsx", sheets.all_scores(overall))]
    yield msg("Predictions"), [Only("xlsx", sheets.held_out(overall))]
    yield msg("Models that sat out"), [sheets.sat_out(overall)]


def _data(source: Source) -> Block:
    if sum(table.values.size for table in source.tables.values()) > MOST_DATA_CELLS:
        return Text(
            "paragraph", [msg("The data are too large to repeat here. The analysis file or the source has them.")]
        )
    return Verbatim(**vars(sheets.long_table(source.tables, source.group or "")))


def _roles(comparison: GroupComparison, source: Source) -> list[tuple[Message, Cell]]:
    analysis, automatic = comparison.analysis, msg("Automatic")
    splits = {None: automatic, "time": msg("By time"), "random": msg("Random")}
    return [
        (msg("Group column"), source.group),
        *(
            (
                msg("Drivers of {target}", target=target.name),
                automatic if target.drivers is None else msg("{names}", names=target.drivers or None),
            )
            for target in analysis.targets
        ),
        (msg("Rows held out"), automatic if analysis.holdout is None else analysis.holdout),
        (msg("Split"), splits[analysis.split]),
    ]
