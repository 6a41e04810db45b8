"""The page's one forecast, and the choice of how far it goes and by which model."""

from dataclasses import replace

import msgspec

from engine.comparing.comparison import Comparison
from engine.errors import InputError
from engine.forecasting.forecast import Forecast, on_all_rows
from engine.forecasting.horizon import forecast_steps, outlook_steps, reachable_steps
from engine.forecasting.projection import free_drivers
from engine.text import Message, _, msg
from engine.validation.plan import Plan

from ..analysis.running import job_key, watched
from ..display import safe
from ..state import Workspace
from ..widgets import named, pick


def current_forecast(workspace: Workspace, comparison: Comparison) -> Forecast | Message:
    """Or the reason why there is none. A plan's quotas don't change it, so editing them refits nothing."""
    plan = comparison.plan
    outlook, planning = plan.analysis.outlook, plan.analysis.planning
    try:
        steps = outlook_steps(plan, outlook)
    except InputError as error:
        return error.message
    scenarios = [replace(each, quota_rules={}, quota_values={}) for each in outlook.scenarios]
    asked = (replace(outlook, scenarios=tuple(scenarios)), planning and planning.activities)
    key = (job_key(workspace), tuple(comparison.outcomes), steps, msgspec.json.encode(asked))
    made = watched(workspace, "forecast", key, _("Refitting on all rows…"), comparison.forecast_or_reason)
    if made is None:
        return msg("There is no forecast until you carry on.")
    return made if isinstance(made, Message) else replace(made, outlook=outlook)


def shown_steps(plan: Plan) -> tuple[int, ...]:
    """The controls must stay, even while a cap or a milestone names a period that this table can't read."""
    try:
        return outlook_steps(plan, plan.analysis.outlook)
    except InputError:
        return forecast_steps(plan, plan.analysis.outlook.until)


def horizon_choice(workspace: Workspace, comparison: Comparison) -> None:
    plan = comparison.plan
    ends = [plan.table.time.label(step) for step in reachable_steps(plan)]
    chosen = ends[len(shown_steps(plan)) - 1]
    pick(_("Forecast to"), "until", named(ends), chosen, lambda end: workspace.change_outlook(until=end))


def forecaster_choice(workspace: Workspace, comparison: Comparison) -> None:
    """Choosing the advised model means following the advice, wherever it goes next."""
    advised, declared = comparison.advice.model, comparison.plan.declared
    model = comparison.plan.analysis.outlook.model or advised
    models = {name: declared[name].name for name in (*comparison.forecasters, model)}
    if not declared[advised].recommended:
        models[advised] = msg("{name} (advised)", name=declared[advised].name)

    def choose(name: str) -> None:
        workspace.change_outlook(model=None if name == advised else name)

    reasons = [comparison.advice.sentence, *comparison.advice.detail]
    pick(_("With the model"), "forecaster", models, model, choose, help=safe(*reasons))


def scenario_drivers(workspace: Workspace, plan: Plan) -> tuple[str, ...]:
    """The columns that a scenario can set."""
    return workspace.remembered("scenario-drivers", plan, lambda: free_drivers(on_all_rows(plan)))
