"""What goes into a paper, by the name of its file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import plotly.graph_objects as go

from ....analysis import BASELINE, Analysis
from ....comparing.comparison import Comparison
from ....forecasting.notes import period
from ....groups.comparison import GroupComparison
from ....models import MODELS
from ....models.base import Fit, Model
from ....sheet import Sheet
from ....text import Message, _, msg
from ....validation.results import Results
from ...figures import comparison as figures
from ...figures.forecast import fan_chart
from ...figures.methods import model_figures
from ...figures.plan import plan_chart, sectors_chart
from ...figures.style import escaped
from ...sheets import comparison as sheets, groups as group_sheets
from ...sheets.assessment import statistical_tests
from ...sheets.equations import PrintedEquation
from ...sheets.forecasting import forecast as forecast_sheets
from ...sheets.forecasting.plan import plan_tables
from ..contents.appendices import roles
from ..contents.choice import split_words
from ..contents.group_appendices import group_roles, models_of
from ..contents.group_chapter import OPENING, compared, group_gaps, group_title
from ..contents.methods import settings_table, versions_table
from ..contents.panels import ranking_chart
from ..contents.subject import Subject


@dataclass
class Materials:
    """`design` says what was run on what. `fits` are the main target's, by model, and `tables` come with notes."""

    title: Message
    analysis: Analysis
    models: list[Model]
    design: list[Message]
    gaps: list[Message]
    fits: Mapping[str, Fit] = field(default_factory=dict)
    equations: dict[str, list[PrintedEquation]] = field(default_factory=dict)
    tables: dict[str, tuple[Sheet, list[Message]]] = field(default_factory=dict)
    figures: dict[str, go.Figure] = field(default_factory=dict)
    forecaster: Model | None = None
    tested: bool = False

    @property
    def own(self) -> tuple[Message, ...]:
        """The models that only the user's program has."""
        return tuple(model.name for model in self.models if model.id in self._own_ids)

    @property
    def repeatable(self) -> Analysis:
        """The analysis without the user's own models, which a script can't carry."""
        analysis, own, outlook = self.analysis, self._own_ids, self.analysis.outlook
        return replace(
            analysis,
            models=analysis.models and tuple(name for name in analysis.models if name not in own),
            settings={name: given for name, given in analysis.settings.items() if name not in own},
            against=BASELINE if analysis.against in own else analysis.against,
            outlook=replace(outlook, model=None) if outlook.model in own else outlook,
        )

    @property
    def _own_ids(self) -> set[str]:
        """With any combination that they are members of: by name, or since it takes all that are compared."""
        own = {model.id for model in self.models} - {*MODELS, *self.analysis.outside}
        members = {model.id: self.analysis.settings.get(model.id, {}).get("members") for model in self.models}
        combinations = (model.id for model in self.models if model.among and own)
        return own | {name for name in combinations if not members[name] or own & {*str(members[name]).split(",")}}

    def add(self, name: str, sheet: Sheet, notes: Sequence[Message] = (), whose: str | Message | None = None) -> None:
        """The title says `whose` table it is, among several targets or models."""
        if whose and not any(value == whose for _name, value in sheet.title.arguments):
            sheet = replace(sheet, title=msg("{name}: {reason}", name=sheet.title, reason=whose))
        if sheet.rows:
            self.tables[name] = sheet, list(notes)


def materials(subject: Subject, exhibits: Sequence[Any]) -> Materials:
    plan, main, forecast = subject.plan, subject.comparison.main, subject.forecast
    labels, drivers = plan.table.time.labels, plan.drivers[main.target]
    design = [
        msg(
            "We modelled {target} on {rows} observations, from {first} to {last}.",
            target=tuple(plan.drivers),
            rows=len(plan.known),
            first=period(labels[plan.known[0]]),
            last=period(labels[plan.known[-1]]),
        ),
        *[msg("The candidate drivers were {names}.", names=drivers)] * bool(drivers),
        split_words(plan),
        *_testing(main),
    ]
    made = Materials(subject.title, plan.analysis, subject.models, design, subject.gaps)
    made.fits, made.forecaster = (
        {name: run.fit for name, run in main.runs.items()},
        forecast.model if forecast else None,
    )
    for number, results in enumerate(subject.comparison.targets.values(), 1):
        _add_target(made, subject, results, f"-{number}" if len(plan.drivers) > 1 else "")
    if forecast and forecast.futures[0].names:
        made.add("scenarios", forecast_sheets.assumptions(forecast.outlook, plan.table.time))
        made.add("drivers", forecast_sheets.drivers_table(forecast))
    if demand := subject.demand:
        made.figures |= {"plan": plan_chart(demand), "plan-sectors": sectors_chart(demand)}
        for number, sheet in enumerate(plan_tables(demand), 1):
            made.add(f"plan-{number}", sheet)
    # The models that the paper is about, and not all twenty.
    for place, name in enumerate(subject.lines(main), 1):
        stem = name if name in MODELS else f"model{place}"
        made.figures |= {f"{stem}-{at}": figure for at, figure in enumerate(model_figures(main, name), 1)}
        for at, sheet in enumerate(main.runs[name].fit.details().values(), 1):
            made.add(f"{stem}-{at}", sheet, (), main.runs[name].model.name)
    for number, exhibit in enumerate(exhibits, 1):
        if isinstance(exhibit, Sheet):
            made.add(f"study-{number}", exhibit)
        else:
            made.figures[f"study-{number}"] = exhibit
    made.add("settings", settings_table(plan.analysis, plan.declared, roles(plan)))
    made.add("versions", versions_table())
    return made


def group_materials(comparison: GroupComparison) -> Materials:
    targets, title = tuple(comparison.targets), group_title(comparison)
    count = msg("We modelled {target} in {count} groups.", target=targets, count=compared(comparison))
    made = Materials(title, comparison.analysis, models_of(comparison), [count, OPENING], group_gaps(comparison))
    for number, (target, overall) in enumerate(comparison.targets.items(), 1):
        ending, whose = (f"-{number}", target) if len(targets) > 1 else ("", None)
        made.add(f"ranking{ending}", group_sheets.overall_ranking(overall), group_sheets.ranking_notes(overall), whose)
        made.add(f"leaders{ending}", group_sheets.by_group(overall), (), whose)
        made.add(f"scores{ending}", group_sheets.all_scores(overall), (), whose)
        made.add(f"forecast{ending}", group_sheets.forecasts(overall), (), whose)
        made.figures[f"ranking{ending}"] = ranking_chart(overall)
    made.add("scenarios", forecast_sheets.assumptions(comparison.analysis.outlook, comparison.source.table().time))
    if isinstance(comparison.total, Comparison):
        made.figures["total"] = fan_chart(comparison.total.forecast(), comparison.total.main.target)
    made.add("left-out", group_sheets.left_out(comparison))
    made.add("settings", settings_table(comparison.analysis, comparison.declared, group_roles(comparison)))
    made.add("versions", versions_table())
    return made


def _testing(results: Results) -> Iterator[Message]:
    plan, schemes = (
        results.plan,
        {
            "time": msg("a rolling-origin backtest"),
            "random": msg("cross-validation"),
            "loo": msg("leave-one-out cross-validation"),
        },
    )
    if folds := len(results.shared_folds):
        yield msg(
            "They were ranked by mean absolute error (MAE) over {folds} folds of {scheme} within the training rows.",
            folds=folds,
            scheme=schemes[plan.split],
        )
        yield msg("All scaling, screening and tuning used training rows alone, and was repeated inside each fold.")
    if plan.analysis.projected:
        yield msg("The tested rows' drivers were projected from their own trends, as in a real forecast.")
    elif any(run.true_drivers for run in results.runs.values()):
        yield msg("Models that use drivers were given their observed values for the rows tested.")


def _add_target(made: Materials, subject: Subject, results: Results, ending: str) -> None:
    target, lines, whose = results.target, subject.lines(results), results.target if ending else None
    made.add(f"scoreboard{ending}", sheets.scoreboard(results), [*made.gaps, *sheets.scoreboard_notes(results)], whose)
    for phase in sheets.scored_phases(results):
        made.add(f"measures-{phase}{ending}", sheets.all_measures(results, phase), [sheets.GRADES_NOTE], whose)
    made.add(f"predictions{ending}", sheets.predictions(results, lines, errors=True), (), whose)
    made.add(f"sat-out{ending}", sheets.sat_out(results), (), whose)
    count, notes = 0, []
    for part in statistical_tests(results, subject.plan.analysis.against):
        if isinstance(part, Sheet):
            count, made.tested = count + 1, True
            made.add(f"test-{count}{ending}", part, (), whose)
            notes = made.tables[f"test-{count}{ending}"][1]
        else:
            notes.append(part)
    for name, chart in (("fit", figures.main_chart), ("errors", figures.errors_by_time)):
        figure = made.figures[f"{name}{ending}"] = chart(results, lines)
        if whose:
            figure.layout.title.text = _("{name}: {reason}", name=figure.layout.title.text, reason=escaped(whose))
    if forecast := subject.forecast:
        made.add(f"forecast{ending}", forecast_sheets.forecast_table(forecast, target))
        made.add(f"exceedance{ending}", forecast_sheets.exceedance_table(forecast, target))
        made.add(f"caps{ending}", forecast_sheets.caps_table(forecast, target))
        made.figures[f"forecast{ending}"] = fan_chart(forecast, target)
    for name, run in results.runs.items():
        if printed := PrintedEquation.of(run.fit, subject.plan.table, target):
            made.equations.setdefault(name, []).append(printed)
