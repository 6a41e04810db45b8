"""What `compare` returns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..analysis.outlook import Outlook
from ..errors import InputError
from ..forecasting.backtest import LeadError, backtest_errors, errors_by_lead
from ..forecasting.dicts import forecast_dict
from ..forecasting.forecast import Forecast, make_forecast
from ..models import find_model
from ..planning.demand import Demand, make_demand
from ..planning.dicts import demand_dict
from ..text import Message, msg, paragraph
from ..validation.advice import Advice, advise
from ..validation.plan import Plan
from ..validation.results import Results, Run
from ..values import skipped_dict, spoken
from .dicts import results_dict


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """`outcomes` are by model and then by target: a run, or the reason why there is none."""

    plan: Plan
    outcomes: dict[str, dict[str, Run | Message]]

    @cached_property
    def targets(self) -> dict[str, Results]:
        return {target: self._results(target) for target in self.plan.drivers}

    @property
    def first(self) -> Results:
        return next(iter(self.targets.values()))

    @property
    def main(self) -> Results:
        """The total, or else the first target."""
        return self.targets.get(self.plan.analysis.total or "", self.first)

    @cached_property
    def advice(self) -> Advice:
        """Which model to forecast with. One model makes every target's forecast, so that they fit together."""
        return advise(self.main, list(self.targets.values()))

    def advised(self, forecast: Forecast | Message | None) -> tuple[Message, ...]:
        """The advice, and which model made `forecast` if the user chose another."""
        if not isinstance(forecast, Forecast) or forecast.model.id == self.advice.model:
            return (self.advice.sentence,)
        return self.advice.sentence, msg("This forecast is by {name}, as you chose.", name=forecast.model.name)

    @property
    def forecasters(self) -> tuple[str, ...]:
        """The models that ran on every target: the advised one first, then by the backtest."""
        able = [name for name in self.main.ranking if all(name in each.runs for each in self.targets.values())]
        return tuple(sorted(able, key=lambda name: name != self.advice.model))

    def forecast(self, outlook: Outlook | None = None) -> Forecast:
        """Refit on all rows and forecast. By default, with the analysis's own outlook."""
        outlook = outlook or self.plan.analysis.outlook
        name = outlook.model or self.advice.model
        model = self.plan.declared.get(name) or find_model(name)
        errors = {}
        for target, results in self.targets.items():
            if model.id not in results.runs:
                reason = results.skipped.get(model.id, msg("It is not among the models compared."))
                raise InputError(msg("This model can't make the forecast. {reason}", reason=reason))
            errors[target] = backtest_errors(self.plan, target, results.runs[model.id].backtest)
        return make_forecast(self.plan, outlook, model, errors)

    def demand(self, forecast: Forecast | None = None) -> Demand:
        """The plan: each sector's demand as activity × quota."""
        return make_demand(self.plan.analysis, forecast or self.forecast())

    def demand_or_reason(self, forecast: Forecast | Message) -> Demand | Message:
        try:
            return forecast if isinstance(forecast, Message) else self.demand(forecast)
        except InputError as error:
            return error.message

    def endings(self, forecast: Forecast) -> dict[str, dict[str, list[float]]]:
        """Every model's forecast for the last period, by target, model and scenario."""
        ends = {name: forecast.by_model(self.plan.declared[name]) for name in self.forecasters}
        return {target: {name: end[target] for name, end in ends.items() if target in end} for target in self.targets}

    def errors_by_lead(self, forecast: Forecast, model: str | None = None) -> dict[str, list[LeadError]]:
        """By target, as far ahead as the forecast looks. By default, of the model that makes it."""
        time = self.plan.table.time
        longest = (forecast.steps[-1] - time.steps[self.plan.known[-1]]) // time.stride
        return errors_by_lead(self.plan, self.plan.declared[model or forecast.model.id], longest)

    def forecast_or_reason(self) -> Forecast | Message:
        try:
            return self.forecast()
        except InputError as error:
            return error.message

    @property
    def forecast_wanted(self) -> bool:
        """Whether the user asked for a forecast, in words or by leaving the last targets empty."""
        analysis = self.plan.analysis
        return (
            analysis.outlook != Outlook() or bool(analysis.planning) or self.plan.known[-1] < len(self.plan.table) - 1
        )

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON. With several targets, the first is on top and all are under `targets`."""
        return dict(spoken(self.values()))

    def values(self, forecast: Forecast | Message | None = None) -> dict[str, Any]:
        """The same with its messages untranslated. `forecast` is one already made, or why none could be."""
        advice = {"model": self.advice.model, "text": paragraph(self.advice.sentence, *self.advice.detail)}
        targets = {target: results_dict(results) | {"advice": advice} for target, results in self.targets.items()}
        whole: dict[str, Any] = {"targets": targets} if len(targets) > 1 else {}
        if forecast or self.forecast_wanted:
            forecast = forecast or self.forecast()
            for target, entry in self._forecast_dicts(forecast).items():
                targets[target]["forecast"] = entry
            if self.plan.analysis.planning:
                whole["plan"] = demand_dict(self.demand_or_reason(forecast))
        return targets[self.first.target] | whole

    def _forecast_dicts(self, forecast: Forecast | Message) -> dict[str, dict[str, Any]]:
        if isinstance(forecast, Message):
            return {target: skipped_dict(forecast) for target in self.targets}
        entries = {target: forecast_dict(forecast, target) for target in self.targets}
        # Only on request, since every model is fitted again.
        if self.forecast_wanted:
            endings, errors = self.endings(forecast), self.errors_by_lead(forecast)
            for target, entry in entries.items():
                entry |= {"models": endings[target], "errors_by_lead": [dict(vars(each)) for each in errors[target]]}
        return entries

    def _results(self, target: str) -> Results:
        outcomes = {model: by_target[target] for model, by_target in self.outcomes.items()}
        runs = {model: outcome for model, outcome in outcomes.items() if isinstance(outcome, Run)}
        skipped = {model: outcome for model, outcome in outcomes.items() if isinstance(outcome, Message)}
        return Results(self.plan, target, runs, skipped)
