"""The one table of a CSV export. It has no room for sentences, so its assumptions and gaps are columns."""

from dataclasses import replace

from ....analysis.outlook import Outlook
from ....comparing.aside import set_aside
from ....comparing.comparison import Comparison
from ....groups.comparison import GroupComparison
from ....groups.total import Total
from ....sheet import Cell, Sheet
from ....tables.table import Timeline
from ....text import Message, msg, paragraph, show
from ...sheets.amounts import bare
from ...sheets.forecasting.forecast import cap_words, rule_words
from ...sheets.forecasting.places import total_cap
from ...sheets.tidy import main_table
from .group_chapter import group_gaps
from .subject import missing_models


def flat_table(results: Comparison | GroupComparison) -> Sheet:
    """Each row has its scenario's `assumptions` and the run's `gaps`. A column with nothing to say is left off."""
    table = main_table(results)
    nobody: list[Cell] = [None] * len(table.rows)
    groups, scenarios = (table[key] if key in table.header else nobody for key in ("group", "scenario"))
    keys = list(zip(groups, scenarios, strict=True))
    stated = {key: _assumptions(results, *key) for key in set(keys)}
    gaps = group_gaps(results) if isinstance(results, GroupComparison) else missing_models(results)
    more = {"assumptions": [stated[key] for key in keys], "gaps": [show(paragraph(*gaps))] * len(keys)}
    more = {heading: cells for heading, cells in more.items() if any(cells)}
    rows = [(*row, *cells) for row, *cells in zip(table.rows, *more.values(), strict=True)]
    return replace(table, header=[*table.header, *more], rows=rows)


def _assumptions(results: Comparison | GroupComparison, group: Cell, scenario: Cell) -> str:
    if scenario is None:
        return ""
    if isinstance(results, Comparison):
        said = _stated(results.plan.analysis.outlook, scenario, results.plan.table.time)
        said += set_aside(results.plan.notes)
    elif group == results.analysis.sum and isinstance(total := results.total, Total):
        said = _stated(replace(total.plan.analysis.outlook, caps={}), scenario, total.plan.table.time)
        said += [each for target in total.targets for each in total_cap(total, target)]
    else:
        said = _stated(results.analysis.outlook.of_group(str(group)), scenario, results.source.table(str(group)).time)
        said += set_aside(results.summaries[str(group)].notes)
    return " | ".join(map(show, said))


def _stated(outlook: Outlook, scenario: Cell, time: Timeline) -> list[Message]:
    own = next(each for each in outlook.scenarios if each.name == scenario)
    said: list[tuple[str | Message, Message]] = [
        (name, rule_words(name, own.rules.get(name), own.values.get(name, {}), time, outlook.until))
        for name in {**own.rules, **own.values}
    ]
    for name in {**own.quota_rules, **own.quota_values}:
        words = rule_words(name, own.quota_rules.get(name), own.quota_values.get(name, {}), time, outlook.until)
        said.append((msg("The quota of {name}", name=bare(name)), words))
    said += [(msg("Cap on {target}", target=target), cap_words(cap)) for target, cap in outlook.caps.items()]
    return [msg("{name}: {reason}", name=name, reason=words) for name, words in said]
