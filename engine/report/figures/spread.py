"""How widely errors spread: over repeated runs, and over the rows of one run."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats
from ...comparing.comparison import Comparison
from ...sheet import Cell, Sheet
from ...text import Message, _, msg
from ...validation.metrics import Scores, relative_errors
from ...validation.results import Results
from .comparison import CROWDED_ROWS
from .style import OBSERVED, colour_of, escaped, figure, framed, translucent


class Spread:
    """The hold-out errors of repeated runs, in groups. Each group is a model and its runs."""

    def __init__(self, groups: Mapping[Message, tuple[str, Sequence[Comparison]]]) -> None:
        self.groups = groups
        runs = [run for _model, each in groups.values() for run in each]
        self.targets = list(runs[0].targets)
        cards = (card for run in runs for results in run.targets.values() for card in results.scores.values())
        self.relative = all(card.holdout.mape is not None for card in cards)
        self.measure = msg("Hold-out MAPE, %") if self.relative else msg("Hold-out MAE")

    def errors(self, group: Message, target: str) -> Floats:
        scores = self._scores(group, target)
        return np.array([each.mape if self.relative else each.mae for each in scores], dtype=float)

    def chart(self, title: str, colours: Sequence[str]) -> go.Figure:
        traces: list[dict[str, Any]] = []
        for group, colour in zip(self.groups, colours, strict=True):
            errors = {target: self.errors(group, target) for target in self.targets}
            names = [escaped(target) for target, values in errors.items() for _value in values]
            traces.append(_box(group, colour) | {"x": np.concatenate(list(errors.values())), "y": names})
        return figure(
            title,
            traces,
            x=self.measure,
            xaxis={"rangemode": "tozero", "hoverformat": ".3~r", "showgrid": True},
            yaxis={"autorange": "reversed", "type": "category"},
            boxmode="group",
            showlegend=True,
            height=130 + 26 * len(self.groups) * len(self.targets),
        )

    def table(self) -> Sheet:
        rows: list[list[Cell]] = [
            [target, group, len(errors), *np.percentile(errors, [0, 50, 100]).tolist(), self._nse(group, target)]
            for target in self.targets
            for group in self.groups
            if len(errors := self.errors(group, target))
        ]
        header = [msg("Sector"), msg("Run"), msg("Seeds"), msg("Best"), msg("Median"), msg("Worst"), msg("Median NSE")]
        return Sheet(self.measure, header, rows)

    def lower(self, first: Message, second: Message) -> tuple[int, int]:
        """For how many targets the first group's median is the lower, and for how many both have one."""
        pairs = [(self.errors(first, target), self.errors(second, target)) for target in self.targets]
        wins = [bool(np.median(one) < np.median(other)) for one, other in pairs if len(one) and len(other)]
        return sum(wins), len(wins)

    def _scores(self, group: Message, target: str) -> list[Scores]:
        model, runs = self.groups[group]
        return [run.targets[target].scores[model].holdout for run in runs if model in run.targets[target].runs]

    def _nse(self, group: Message, target: str) -> float | None:
        defined = [each.nse for each in self._scores(group, target) if each.nse is not None]
        return float(np.median(defined)) if defined else None


def error_distribution(results: Results, models: Sequence[str]) -> go.Figure:
    """A box of each model's fitting errors, with its hold-out errors as diamonds."""
    errors, relative = _errors(results, models)
    held = np.isin(results.plan.known, results.plan.final.test)
    names = {model: escaped(results.runs[model].model.name) for model in models}
    boxes = [
        _box(names[model], colour_of(model), "all" if len(held) < CROWDED_ROWS else "outliers")
        | {"x": errors[model][~held], "y0": names[model], "name": names[model], "showlegend": False}
        for model in models
    ]
    diamonds = {
        "x": [error for model in models for error in errors[model][held]],
        "y": [names[model] for model in models for _row in results.plan.final.test],
        "name": _("Held out"),
        "mode": "markers",
        "marker": OBSERVED | {"symbol": "diamond", "size": 8 if held.sum() < CROWDED_ROWS else 3},
    }
    reach = 100 if relative else np.ptp(results.observed[results.plan.known])
    return figure(
        _("Errors in {target}", target=results.target),
        [*boxes, diamonds],
        x=_("Predicted − observed, %") if relative else _("Predicted − observed"),
        xaxis={"zeroline": True, "hoverformat": ".3~r", "range": framed([-reach, reach], *errors.values())},
        yaxis={"autorange": "reversed", "type": "category"},
        height=130 + 36 * len(models),
    )


def error_table(results: Results, models: Sequence[str]) -> Sheet:
    """The largest and the mean absolute error, and the errors' standard deviation (SD)."""
    errors, relative = _errors(results, models)
    held = np.isin(results.plan.known, results.plan.final.test)
    rows = [
        [results.runs[model].model.name, *_sizes(values[~held]), *_sizes(values[held]), _sizes(values)[-1]]
        for model, values in errors.items()
    ]
    fit = [msg("Fit: largest"), msg("Fit: mean"), msg("Fit: SD")]
    test = [msg("Hold-out: largest"), msg("Hold-out: mean"), msg("Hold-out: SD")]
    name = results.target
    title = msg("Relative errors, %: {target}", target=name) if relative else msg("Errors in {target}", target=name)
    return Sheet(title, [msg("Model"), *fit, *test, msg("Both: SD")], rows)


def _errors(results: Results, models: Sequence[str]) -> tuple[dict[str, Floats], bool]:
    """Errors on the rows that have a target, and whether they could be given in percent."""
    observed = results.observed[results.plan.known]
    predicted = np.array([results.series(model) for model in models])
    relative = relative_errors(observed=observed, predicted=predicted)
    return dict(zip(models, predicted - observed if relative is None else relative, strict=True)), relative is not None


def _sizes(errors: Floats) -> list[Cell]:
    errors = errors[~np.isnan(errors)]
    if not len(errors):
        return [None] * 3
    deviation = float(errors.std(ddof=1)) if len(errors) > 1 else None
    return [float(np.abs(errors).max()), float(np.abs(errors).mean()), deviation]


def _box(name: str | Message, colour: str, points: str = "all") -> dict[str, Any]:
    return {
        "type": "box",
        "orientation": "h",
        "name": escaped(name),
        "boxpoints": points,
        "pointpos": 0,
        "jitter": 0.4,
        "hoveron": "points",
        "marker": {"color": colour, "size": 4},
        "line": {"color": colour, "width": 1},
        "fillcolor": translucent(colour, 0.15),
    }
