"""The appendices of one export for all groups."""

from collections.abc import Iterator

from ....groups.comparison import GroupComparison
from ....groups.ranking import GroupRanking
from ....models.base import Model
from ....sheet import Cell
from ....tables.source import Source
from ....text import Message, msg
from ....validation.splits import SPLITS
from ...layout.table import Verbatim
from ...sheets import groups as sheets
from ...sheets.data import long_table
from ..document import BOOK, OFFICE, Block, Only, Section, Shaded, Text
from .group_chapter import OPENING
from .methods import methods, settings

# A workbook is built in memory, at a few hundred bytes a cell.
MOST_DATA_CELLS = 1_000_000


def group_appendix(comparison: GroupComparison, name: str) -> list[Section]:
    """Each long table has a worksheet to itself, where it can be sorted and filtered."""
    if name == "data":
        return [
            Section(msg("What we read"), [sheets.notes(comparison)]),
            Section(msg("Data"), [_data(comparison.source)]),
        ]
    if name == "methods":
        described = methods(models_of(comparison), comparison.analysis, OPENING)
        return [described, settings(comparison.analysis, comparison.declared, group_roles(comparison))]
    sections: dict[Message, list[Block]] = {}
    for target, overall in comparison.targets.items():
        for title, blocks in _parts(comparison, overall, name):
            sections.setdefault(title, []).extend([Text("heading", [target] * (len(comparison.targets) > 1)), *blocks])
    return [Section(title, blocks) for title, blocks in sections.items()]


def models_of(comparison: GroupComparison) -> list[Model]:
    ran = dict.fromkeys(model for overall in comparison.targets.values() for model in overall.models)
    return [comparison.declared[model] for model in ran]


def group_roles(comparison: GroupComparison) -> list[tuple[Message, Cell]]:
    analysis, automatic = comparison.analysis, msg("Automatic")
    return [
        (msg("Group column"), comparison.source.group),
        *(
            (
                msg("Drivers of {target}", target=target.name),
                automatic if target.drivers is None else msg("{names}", names=target.drivers or None),
            )
            for target in analysis.targets
        ),
        (msg("Rows held out"), automatic if analysis.holdout is None else analysis.holdout),
        (msg("Split"), SPLITS[analysis.split] if analysis.split else automatic),
    ]


def _parts(comparison: GroupComparison, overall: GroupRanking, name: str) -> Iterator[tuple[Message, list[Block]]]:
    if name == "forecast":
        yield msg("Forecast"), [sheets.forecasts(overall), sheets.without_forecast(overall)]
    elif name == "predictions":
        yield msg("Predictions"), [sheets.held_out(overall)]
    elif name == "scores":
        gains = [Only(BOOK, Shaded(**vars(sheets.gains(overall, period)))) for period in overall.periods]
        if comparison.analysis.total not in (None, overall.target):
            yield msg("Overall ranking"), [sheets.overall_ranking(overall), Text("verdict", overall.verdict)]
        yield msg("Groups"), [Only(OFFICE, sheets.by_group(overall))]
        yield msg("Heat map"), [*gains]
        yield msg("Scores"), [sheets.all_scores(overall), sheets.sat_out(overall)]


def _data(source: Source) -> Block:
    if sum(table.values.size for table in source.tables.values()) > MOST_DATA_CELLS:
        return Text(
            "paragraph", [msg("The data are too large to repeat here. The analysis file or the source has them.")]
        )
    return Verbatim(**vars(long_table(source.tables, source.group or "")))
