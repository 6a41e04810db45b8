"""What `compare` returns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..analysis.outlook import Outlook
from ..errors import InputError
from ..forecasting.backtest import backtest_errors
from ..forecasting.dicts import forecast_dict
from ..forecasting.forecast import Forecast, make_forecast
from ..models import find_model
from ..text import Message, msg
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
    def forecasters(self) -> tuple[str, ...]:
        """The models that ran on every target: the recommended one first, then by the backtest."""
        able = [name for name in self.first.ranking if all(name in each.runs for each in self.targets.values())]
        return tuple(sorted(able, key=lambda name: name not in self.first.recommended))

    def forecast(self, outlook: Outlook | None = None) -> Forecast:
        """Refit on all rows and forecast. By default, with the analysis's own outlook."""
        outlook = outlook or self.plan.analysis.outlook
        name = outlook.model or self.forecasters[0]
        model = self.plan.declared.get(name) or find_model(name)
        errors = {}
        for target, results in self.targets.items():
            if model.id not in results.runs:
                reason = results.skipped.get(model.id, msg("It is not among the models compared."))
                raise InputError(msg("This model can't make the forecast. {reason}", reason=reason))
            errors[target] = backtest_errors(self.plan, target, results.runs[model.id].backtest)
        return make_forecast(self.plan, outlook, model, errors)

    def forecast_or_reason(self) -> Forecast | Message:
        try:
            return self.forecast()
        except InputError as error:
            return error.message

    @property
    def forecast_wanted(self) -> bool:
        """Whether the user asked for a forecast, in words or by leaving the last targets empty."""
        return self.plan.analysis.outlook != Outlook() or self.plan.known[-1] < len(self.plan.table) - 1

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON. With several targets, the first is on top and all are under `targets`."""
        return dict(spoken(self.values()))

    def values(self, forecast: Forecast | Message | None = None) -> dict[str, Any]:
        """The same with its messages untranslated. `forecast` is one already made, or why none could be."""
        targets = {target: results_dict(results) for target, results in self.targets.items()}
        if forecast or self.forecast_wanted:
            forecast = forecast or self.forecast()
            for target, entry in targets.items():
                entry["forecast"] = (
                    skipped_dict(forecast) if isinstance(forecast, Message) else forecast_dict(forecast, target)
                )
        return targets[self.first.target] | ({"targets": targets} if len(targets) > 1 else {})

    def _results(self, target: str) -> Results:
        outcomes = {model: by_target[target] for model, by_target in self.outcomes.items()}
        runs = {model: outcome for model, outcome in outcomes.items() if isinstance(outcome, Run)}
        skipped = {model: outcome for model, outcome in outcomes.items() if isinstance(outcome, Message)}
        return Results(self.plan, target, runs, skipped)
