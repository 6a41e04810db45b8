"""One target's results as plain values."""

from typing import Any

from ..forecasting.dicts import intervals_dict
from ..text import paragraph
from ..validation.results import Results
from ..validation.statistics.assessment import Assessment
from ..validation.verdict import verdict
from ..values import numbers, scalar, skipped_dict


def results_dict(results: Results) -> dict[str, Any]:
    plan, labels = results.plan, results.plan.table.time.labels
    periods = {"fit": plan.final.train, "holdout": plan.final.test}
    models = {name: _model_dict(results, name) for name in results.runs}
    models |= {name: skipped_dict(reason) for name, reason in results.skipped.items()}
    return {
        "target": results.target,
        "drivers": list(plan.drivers[results.target]),
        "notes": list(plan.notes),
        "verdict": paragraph(*verdict(results)),
        "leader": results.leader,
        "ranking": [name for name in results.ranking if name in results.contenders],
        "split": plan.split,
        "folds": len(results.shared_folds),
        "seed": plan.analysis.seed,
        **{
            period: {"time": [labels[row] for row in rows], "observed": numbers(results.observed[rows])}
            for period, rows in periods.items()
        },
        **({"tests": Assessment.of(results, against).values()} if (against := plan.analysis.against) else {}),
        "models": {model.id: models[model.id] for model in plan.models if model.id in models},
    }


def _model_dict(results: Results, name: str) -> dict[str, Any]:
    run, scores = results.runs[name], results.scores[name]
    backtest_skill, holdout_skill = results.skill(name)
    settings = {**results.plan.settings.get(name, {}), **run.fit.settings}
    return {
        "status": "ok",
        "settings": {key: scalar(value) for key, value in settings.items()},
        "summary": run.fit.summary(),
        "true_drivers": run.true_drivers,
        "fit": {**vars(scores.fit), "predicted": numbers(run.fit.fitted)},
        "backtest": {**vars(scores.backtest), "skill": backtest_skill},
        "holdout": {
            **vars(scores.holdout),
            "skill": holdout_skill,
            "predicted": numbers(run.predicted),
            "intervals": intervals_dict(run.quantiles),
        },
    }
