"""The chapter on one table: the finding, its data and assumptions, the figures, the caps, the method and the limits."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....comparing.aside import set_aside
from ....forecasting.forecast import Forecast, Future
from ....forecasting.notes import cautions, period, remarks, scenario_notes
from ....planning.demand import Demand
from ....sheet import Cell, Sheet
from ....text import Message, _, msg, paragraph, show
from ...figures.forecast import fan_chart
from ...figures.plan import plan_chart, quota_chart, sectors_chart
from ...layout.table import Mixed, Summed
from ...sheets.amounts import bare, observed, percent_change
from ...sheets.data import time_heading
from ...sheets.forecasting import forecast as sheets, plan as plan_sheets, plan_findings
from ...sheets.forecasting.grounds import ELASTICITY_NOTE, elasticities, event_words
from ..document import Block, Figures, Section, Text
from .choice import choice
from .common import CAP_RULE, RANGES_LIMIT, TITLES, TRUE_DRIVERS, drivers_rule, origin, simulated, stated
from .panels import record_chart, side_by_side
from .subject import Subject

MOST_COLUMNS = 16


def chapter(subject: Subject) -> list[Section]:
    parts = {
        "finding": _opening,
        "data": _data,
        "assumptions": _assumptions,
        "results": results,
        "caps": cap_check,
        "method": choice,
        "limits": _limits,
    }
    return [Section(TITLES[name], list(blocks(subject))) for name, blocks in parts.items()]


def _opening(subject: Subject) -> Iterator[Block]:
    yield Text("warning", [*subject.gaps, *simulated(subject.provenance)])
    yield Text("verdict", subject.answer)
    yield from finding(subject)


def finding(subject: Subject) -> Iterator[Block]:
    forecast, demand, target, plan = subject.forecast, subject.demand, subject.target, subject.plan
    yield Text("warning", [*subject.refusals, *(cautions(forecast, target) if forecast else ())])
    if forecast is None:
        return
    last, time = plan.known[-1], plan.table.time
    facts = {"target": bare(target), "base": period(time.labels[last]), "end": period(forecast.labels[-1])}
    opening = msg(
        "In {base}, the latest period on record, {target} was {value}. This chapter carries it forward to {end}.",
        value=observed(target, float(plan.table[target][last])),
        **facts,
    )
    if demand:
        how = msg("Demand is planned sector by sector as activity × quota, and checked against a statistical forecast.")
        yield Text("introduction", [opening, how])
        yield Text("list", plan_findings.findings(demand))
        yield Figures(lambda: [plan_chart(demand)])
        return
    yield Text("introduction", [opening, msg("The forecast is by {name}.", name=forecast.model.name)])
    yield Text("list", [_outcome(forecast, target, future) for future in forecast.futures])
    if plan.analysis.total:
        yield Text("paragraph", _largest_moves(forecast, plan.analysis.total))
    else:
        yield Text("list", [each for name in plan.drivers if name != target for each in sheets.answer(forecast, name)])
    yield Figures(lambda: [fan_chart(forecast, target)])


def _outcome(forecast: Forecast, target: str, future: Future) -> Message:
    ending, *rest = sheets.headline(forecast, target, future)
    if report := forecast.cap_report(target, future):
        risk = msg("It is at risk of passing its cap from {time}.", time=period(report.first_at_risk or ""))
        safe = msg("In no period is it at risk of passing its cap.")
        unsure = msg("It stays within its cap, but with no range the risk is unknown.")
        rest.append(risk if report.first_at_risk else unsure if future.paths[target].no_range else safe)
    plan, value = forecast.plan, float(future.paths[target].values[-1])
    base, time = float(plan.table[target][plan.known[-1]]), period(plan.table.time.labels[plan.known[-1]])
    change = []
    comparable = base > 0 and plan.table.time.season == 1 and not forecast.unlogged(target, future)
    if comparable and (percent := round(percent_change(base, value), 1)):
        above = msg("It is up {percent}% on {time}.", percent=percent, time=time)
        change = [above if percent > 0 else msg("It is down {percent}% on {time}.", percent=-percent, time=time)]
    return msg("{name}: {reason}", name=future.scenario.label, reason=paragraph(ending, *change, *rest))


def _largest_moves(forecast: Forecast, total: str) -> list[Message]:
    plan, future = forecast.plan, forecast.futures[0]
    latest = {name: plan.table[name][plan.known[-1]] for name in future.paths if name != total}
    moves = {name: float(future.paths[name].values[-1] - value) for name, value in latest.items()}
    up, down = max(moves, key=moves.__getitem__), min(moves, key=moves.__getitem__)
    rise = msg("{name} rises most, by {value}", name=up, value=moves[up])
    fall = msg("{name} falls most, by {value}", name=down, value=-moves[down])
    said = [rise] * (moves[up] > 0) + [fall] * (moves[down] < 0)
    both = msg("{first}, and {second}", first=rise, second=fall)
    return [
        msg("Under “{scenario}”, {moves}.", scenario=future.scenario.label, moves=both if len(said) > 1 else each)
        for each in said[:1]
    ]


def _data(subject: Subject) -> Iterator[Block]:
    plan, labels = subject.plan, subject.plan.table.time.labels
    extent = msg(
        "The record has {rows} observations, from {first} to {last}.",
        rows=len(plan.known),
        first=period(labels[plan.known[0]]),
        last=period(labels[plan.known[-1]]),
    )
    yield Text("introduction", [extent, *origin(subject.provenance)])
    yield _record(subject)
    yield Text("note", [note for note in plan.notes if note not in set_aside(plan.notes)])
    if len(plan.drivers) > 1 and subject.demand:
        yield Figures(lambda: [record_chart(plan)])


def _record(subject: Subject) -> Sheet:
    plan, time = subject.plan, subject.plan.table.time
    roles = dict.fromkeys(plan.drivers, msg("Target")) | dict.fromkeys(plan.inputs, msg("Driver"))
    rows: list[list[Cell]] = []
    for name, role in list(roles.items())[:MOST_COLUMNS]:
        values = plan.table[name][plan.known]
        first, last = values[[0, -1]].tolist()
        change = round(percent_change(first, last), 1) if first > 0 and last >= 0 and time.season == 1 else None
        rows.append([name, role, first, last, float(np.nanmean(values)), change])
    if len(roles) > MOST_COLUMNS:
        rows.append([msg("and {count} more", count=len(roles) - MOST_COLUMNS), *[None] * 5])
    ends = [time.labels[row] for row in plan.known[[0, -1]]]
    return Mixed(
        msg("The record in brief"), [msg("Series"), msg("Used as"), *ends, msg("Mean"), msg("Change, %")], rows
    )


def _assumptions(subject: Subject) -> Iterator[Block]:
    forecast, demand, plan = subject.forecast, subject.demand, subject.plan
    rules, activities = sheets.assumptions(plan.analysis.outlook, plan.table.time), set()
    if demand:
        yield from plan_assumptions(demand)
        activities = {sector.activity for sector in demand.sectors}
        rest = [row for row, driver in zip(rules.rows, rules[msg("Driver")], strict=True) if driver not in activities]
        rules = replace(rules, rows=rest)
    if forecast and set(forecast.futures[0].names) - activities:
        yield Text("heading", [msg("Drivers")] if demand else [])
        yield Text("introduction", drivers_rule(rules))
        yield rules
        if len(forecast.futures[0].names) <= MOST_COLUMNS:
            yield subject.at_milestones(sheets.drivers_table(forecast))
        else:
            yield Text(
                "note", [msg("The drivers are too many to list here. The forecast's appendix has their values.")]
            )
    elif forecast and not demand:
        yield Text("paragraph", [msg("No drivers are used, so the forecast assumes that the record's pattern holds.")])
    else:
        yield rules
    yield Text("heading", [msg("Other conditions that were set")] * bool(demand))
    yield stated(plan.analysis, plan.declared)
    yield Text("list", set_aside(plan.notes))


def plan_assumptions(demand: Demand) -> Iterator[Block]:
    yield Text("introduction", plan_findings.assumptions(demand))
    yield plan_sheets.assumptions_table(demand)
    if sectors := [sector for sector in demand.sectors if sector.activity]:
        yield Text("heading", [msg("Activities and quotas")])
        yield Text("introduction", [msg("These rules give each sector's activity and quota in the milestone years.")])
        yield plan_sheets.activity_table(demand)
        yield plan_sheets.quota_table(demand)
        title = _("Quotas, past and planned")
        yield Figures(lambda: [side_by_side(title, [quota_chart(demand, sector) for sector in sectors])])
    yield Text("heading", [msg("Dry years")])
    yield Text("introduction" if demand.has_dry_years else "paragraph", plan_findings.dry_notes(demand))
    yield from [plan_sheets.dry_factors_table(demand)] * demand.has_dry_years


def results(subject: Subject) -> Iterator[Block]:
    forecast, demand, target, total = subject.forecast, subject.demand, subject.target, subject.plan.analysis.total
    if demand:
        yield Text("heading", [msg("Demand by sector")])
        yield Text(
            "introduction", [msg("The base year is as observed. Each total is the sum of its sectors before rounding.")]
        )
        yield plan_sheets.demand_table(demand)
        yield Figures(lambda: [sectors_chart(demand)])
        yield from [plan_sheets.totals_table(demand)] * (demand.has_dry_years and demand.caps is None)
        yield Text("heading", [msg("The check against the record")])
        yield Text("introduction", [plan_findings.check_note(demand)])
        yield plan_sheets.check_table(demand)
        yield from plan_sheets.per_head_table(demand)
    elif forecast:
        meaning = msg("The forecast is the middle outcome. Four outcomes in five should fall within its 80% range.")
        yield Text("introduction", [meaning])
        yield subject.at_milestones(sheets.forecast_table(forecast, target))
        yield subject.at_milestones(sheets.own_units_table(forecast, target))
        if others := [name for name in subject.plan.drivers if name != target]:
            yield Text("introduction", [sheets.reconciliation(total)] if total else [])
            by_target = _with_base(subject, subject.at_milestones(sheets.targets_table(forecast)))
            yield Summed(**vars(by_target)) if total else by_target
            title = _("Each target's forecast, with its range")
            yield Figures(lambda: [side_by_side(title, [fan_chart(forecast, name) for name in others], others)])
        else:
            yield Text("introduction", [msg("The value at P = 90% is exceeded nine times in ten, so it is a low one.")])
            yield subject.at_milestones(sheets.exceedance_table(forecast, target))
        if 0 < len((effects := elasticities(forecast, target)).rows) <= MOST_COLUMNS:
            yield Text("introduction", [ELASTICITY_NOTE])
            yield effects


def _with_base(subject: Subject, sheet: Sheet) -> Sheet:
    table, last = subject.plan.table, subject.plan.known[-1]
    cells: dict[str | Message, Cell] = {name: float(table[name][last]) for name in subject.plan.drivers}
    cells |= {time_heading(table.time): table.time.labels[last], sheets.SCENARIO: msg("Observed")}
    return replace(sheet, rows=[[cells[heading] for heading in sheet.header], *sheet.rows])


def cap_check(subject: Subject) -> Iterator[Block]:
    forecast, demand = subject.forecast, subject.demand
    if demand and demand.caps is not None:
        yield Text(
            "introduction", [msg("The margin is the cap less the planned demand, so one below zero is an excess.")]
        )
        yield plan_sheets.totals_table(demand)
    if forecast and forecast.caps:
        unplanned = [msg("The statistical forecast shows the risk if use carries on as the record suggests.")]
        yield Text("introduction", [*unplanned * bool(demand), CAP_RULE])
        for target in forecast.caps:
            yield sheets.caps_table(forecast, target)
            yield Text("list", [] if demand else [_cap_words(forecast, target, future) for future in forecast.futures])


def _cap_words(forecast: Forecast, target: str, future: Future) -> Message:
    sentences = sheets.cap_sentences(forecast.cap_report(target, future))
    return msg("{name}: {reason}", name=future.scenario.label, reason=paragraph(*sentences))


def _limits(subject: Subject) -> Iterator[Block]:
    forecast, target, limits = subject.forecast, subject.target, []
    if subject.demand:
        limits.append(
            msg("The plan holds only if its activities and quotas come about. Review it as each year's data arrive.")
        )
    if forecast:
        limits += remarks(forecast, target)
        by_note: dict[Message, list[str]] = {}
        for future in forecast.futures:
            for note in scenario_notes(forecast, target, future):
                by_note.setdefault(note, []).append(show(future.scenario.label))
        limits += [
            note if len(names) == len(forecast.futures) else msg("{name}: {reason}", name=tuple(names), reason=note)
            for note, names in by_note.items()
        ]
        limits += [each for name in subject.plan.drivers if name != target for each in cautions(forecast, name)]
        if events := event_words(forecast, target):
            limits.append(paragraph(*events.values()))
        if fails := forecast.model.about.fails:
            limits.append(msg("Where {name} fails: {reason}", name=forecast.model.name, reason=fails))
    if any(run.true_drivers for run in subject.comparison.main.runs.values()):
        limits.append(TRUE_DRIVERS)
    yield Text("list", [*limits, RANGES_LIMIT])
