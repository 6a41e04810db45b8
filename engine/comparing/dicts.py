"""Results as plain values for JSON, with null for whatever is undefined."""

import math
from typing import Any

import numpy as np

from ..arrays import Floats
from ..forecasting.forecast import Forecast
from ..forecasting.ranges import COVERAGES, EXCEEDANCES, chance_above, interval, quantile
from ..text import Message
from ..validation.results import Results
from ..validation.verdict import verdict


def results_dict(results: Results) -> dict[str, Any]:
    plan, labels = results.plan, results.plan.table.time.labels
    periods = {"fit": plan.final.train, "holdout": plan.final.test}
    models = {name: _model_dict(results, name) for name in results.runs}
    models |= {name: skipped_dict(reason) for name, reason in results.skipped.items()}
    return {
        "target": results.target,
        "drivers": list(plan.drivers[results.target]),
        "notes": [str(note) for note in plan.notes],
        "verdict": " ".join(map(str, verdict(results))),
        "leader": results.leader,
        "ranking": [name for name in results.ranking if name in results.contenders],
        "split": "time" if plan.ordered else "random",
        "folds": len(results.shared_folds),
        "seed": plan.analysis.seed,
        **{
            period: {"time": [labels[row] for row in rows], "observed": _numbers(results.observed[rows])}
            for period, rows in periods.items()
        },
        "models": {model.id: models[model.id] for model in plan.models if model.id in models},
    }


def skipped_dict(reason: Message) -> dict[str, Any]:
    return {"status": "skipped", "reason": str(reason)}


def forecast_dict(forecast: Forecast, target: str) -> dict[str, Any]:
    cap, scenarios = forecast.outlook.caps.get(target), []
    for future in forecast.futures:
        path = future.paths[target]
        exceedance = {str(chance): quantile(path.quantiles, 100 - chance) for chance in EXCEEDANCES}
        scenarios.append(
            {
                "name": future.scenario.name,
                "predicted": _numbers(path.values),
                "intervals": _intervals(path.quantiles),
                "exceedance": {key: _numbers(values) for key, values in exceedance.items() if values is not None},
                "chance_above_cap": None if cap is None else _numbers(chance_above(path.quantiles, cap)),
                "drivers": dict(zip(future.names, map(_numbers, future.drivers.T), strict=True)),
                "outside_range": [[future.names[column] for column in np.flatnonzero(row)] for row in future.outside],
                "effects": {name: _plain(effect) for name, effect in path.effects.items()},
            }
        )
    return {"model": forecast.model.id, "time": list(forecast.labels), "cap": cap, "scenarios": scenarios}


def _model_dict(results: Results, name: str) -> dict[str, Any]:
    run, scores = results.runs[name], results.scores[name]
    backtest_skill, holdout_skill = results.skill(name)
    summary = run.fit.summary()
    settings = {**results.plan.settings.get(name, {}), **run.fit.settings}
    return {
        "status": "ok",
        "settings": {key: _plain(value) for key, value in settings.items()},
        "summary": summary and str(summary),
        "true_drivers": run.true_drivers,
        "fit": {**vars(scores.fit), "predicted": _numbers(run.fit.fitted)},
        "backtest": {**vars(scores.backtest), "skill": backtest_skill},
        "holdout": {
            **vars(scores.holdout),
            "skill": holdout_skill,
            "predicted": _numbers(run.predicted),
            "intervals": _intervals(run.quantiles),
        },
    }


def _intervals(quantiles: Floats) -> dict[str, list[list[float | None]]]:
    bounds = {str(coverage): interval(quantiles, coverage) for coverage in COVERAGES}
    return {key: [_numbers(row) for row in rows] for key, rows in bounds.items() if rows is not None}


def _numbers(values: Floats) -> list[float | None]:
    return [value if math.isfinite(value) else None for value in values.tolist()]


def _plain(value: object) -> object:
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value
