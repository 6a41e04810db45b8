"""Exponential smoothing in its state-space form, with the form chosen by AICc."""

from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ...errors import CannotFit
from ...text import msg
from ..base import LEVELS, About, Fit, Model
from ..sample import Sample
from ..settings import Choice, Settings
from .series import MIN_ROWS, Forecaster, fit_series, normal_quantiles

PATHS = 2000
LETTERS = {"none": "N", "additive": "A", "damped": "Ad", "multiplicative": "M"}
KINDS = {"none": None, "additive": "add", "damped": "add", "multiplicative": "mul"}


class Form(NamedTuple):
    error: str
    trend: str
    season: str

    def __str__(self) -> str:
        return f"ETS({','.join(LETTERS[part] for part in self)})"

    def on(self, y: Floats, period: int) -> Any:
        from pandas import Series
        from statsmodels.tsa.exponential_smoothing.ets import ETSModel

        return ETSModel(
            Series(y),
            error=KINDS[self.error],
            trend=KINDS[self.trend],
            damped_trend=self.trend == "damped",
            seasonal=KINDS[self.season],
            seasonal_periods=period,
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class Ets(Forecaster):
    form: Form
    period: int
    parameters: Floats
    seed: int

    def forecast(self, periods: int) -> Floats:
        return np.asarray(self._results().forecast(periods))

    def quantiles(self, periods: int) -> Floats:
        results = self._results()
        if "multiplicative" not in self.form:
            ahead = results.get_prediction(len(self.y), len(self.y) + periods - 1)
            return normal_quantiles(np.asarray(ahead.predicted_mean), np.asarray(ahead.var_pred_mean))
        # Drawn period by period, so that a range doesn't depend on how far the forecast goes on.
        errors = np.sqrt(results.mse) * np.random.default_rng(self.seed).standard_normal((periods, PATHS // 2))
        paths = results.simulate(periods, anchor="end", repetitions=PATHS, random_errors=np.hstack([errors, -errors]))
        return np.asarray(np.quantile(np.asarray(paths), LEVELS, axis=1).T)

    def _results(self) -> Any:
        return self.form.on(self.y, self.period).smooth(self.parameters)


def fit_ets(sample: Sample, settings: Settings, seed: int) -> Fit:
    return fit_series(lambda y, period: _search(y, period, settings, seed), sample, settings)


def _search(y: Floats, period: int, settings: Settings, seed: int) -> Ets:
    """The season is settled on the simplest forms, since a seasonal fit is slow, and then the error and trend."""
    forms = _allowed(y, period, settings)
    tried: dict[Form, Any] = {}

    def best_of(candidates: list[Form]) -> Form:
        tried.update({form: form.on(y, period).fit(disp=False) for form in candidates if form not in tried})
        return min(candidates, key=lambda form: np.nan_to_num(tried[form].aicc, nan=np.inf))

    season = best_of(list({form.season: form for form in reversed(forms)}.values())[::-1]).season
    form = best_of([form for form in forms if form.season == season])
    results = tried[form]
    return Ets(
        y=y,
        fitted=np.asarray(results.fittedvalues),
        settings=form._asdict(),
        finding=msg(
            "The form is {form}, and the level's weight α is {alpha}.", form=str(form), alpha=float(results.alpha)
        ),
        tried={str(each): float(found.aicc) for each, found in tried.items() if np.isfinite(found.aicc)},
        form=form,
        period=period,
        parameters=np.asarray(results.params),
        seed=seed,
    )


def _allowed(y: Floats, period: int, settings: Settings) -> list[Form]:
    """Simplest first. A multiplied season with added errors is unstable, so automatic never pairs them."""
    asked = [settings[part] for part in Form._fields]
    if asked[2] not in (None, "none") and period == 1:
        raise CannotFit(msg("A seasonal form needs seasonal rows, and over two cycles of them."))
    if "multiplicative" in asked and y.min() <= 0:
        raise CannotFit(msg("A multiplicative form needs a target above zero in every training row."))
    kinds = ["additive", "multiplicative"] if y.min() > 0 else ["additive"]
    automatic = (kinds, ["none", "additive", "damped"], ["none", *kinds] if period > 1 else ["none"])
    choices = [each if given is None else [str(given)] for given, each in zip(asked, automatic, strict=True)]
    forms = list(map(Form._make, product(*choices)))
    return [form for form in forms if (form.error, form.season) != ("additive", "multiplicative")] or forms


NONE, ADDITIVE, MULTIPLICATIVE = msg("None"), msg("Additive"), msg("Multiplicative")
BY_AICC = msg("Automatic takes the form with the lowest AICc.")

ETS = Model(
    id="ets",
    name=msg("Exponential smoothing (ETS)"),
    fit=fit_ets,
    drivers="unused",
    needs_order=True,
    min_rows=MIN_ROWS,
    on_request=True,
    settings=(
        Choice("trend", msg("Trend"), BY_AICC, {"none": NONE, "additive": ADDITIVE, "damped": msg("Damped")}),
        Choice(
            "error",
            msg("Form of the errors"),
            BY_AICC,
            {"additive": ADDITIVE, "multiplicative": MULTIPLICATIVE},
            expert=True,
        ),
        Choice(
            "season",
            msg("Form of the seasons"),
            BY_AICC,
            {"none": NONE, "additive": ADDITIVE, "multiplicative": MULTIPLICATIVE},
            expert=True,
        ),
    ),
    about=About(
        idea=msg(
            "Updates a level, a trend and a season by a share of each new error. statsmodels fits each form, and "
            "the lowest AICc wins: first among the seasons, then among the errors and trends."
        ),
        equations=(
            r"\hat y_{t+h} = \ell_t + (\phi + \dots + \phi^h) \, b_t + s_{t+h-m}",
            r"\ell_t = \ell_{t-1} + \phi b_{t-1} + \alpha e_t",
            r"b_t = \phi b_{t-1} + \beta e_t, \qquad s_t = s_{t-m} + \gamma e_t",
        ),
        use=msg("As the standard rival for a series on its own."),
        fails=msg("When the future turns on drivers. On few rows it often finds no trend."),
        source="Hyndman, Koehler, Snyder and Grose, A state space framework for automatic forecasting using "
        "exponential smoothing methods (2002)",
    ),
)
