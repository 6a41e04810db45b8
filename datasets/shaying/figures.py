"""Figures and tables of several targets side by side, such as the sectors of water use and their total."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from engine.arrays import Floats
from engine.comparing.comparison import Comparison
from engine.models import MODELS
from engine.report.figures.comparison import (
    holdout_band,
    model_line,
    observations,
    shade_panels,
    small_multiples,
    times_of,
)
from engine.report.figures.style import GREEN, PALETTE, escaped, figure, framed, time_axis, translucent
from engine.sheet import Cell, Sheet
from engine.text import _, msg
from engine.validation.metrics import score
from engine.validation.plan import Plan


def sectors_of(plan: Plan) -> tuple[str, ...]:
    return tuple(name for name in plan.drivers if name != plan.analysis.total)


def use_chart(comparison: Comparison, shares: bool = False) -> go.Figure:
    """The sectors stacked, as volumes or as shares of their sum."""
    plan = comparison.plan
    traces = [
        {
            "x": times_of(comparison.first, plan.known),
            "y": plan.table[name][plan.known],
            "name": escaped(name),
            "mode": "lines",
            "stackgroup": "use",
            "groupnorm": "percent" if shares else "",
            "line": {"color": PALETTE[number % len(PALETTE)], "width": 1},
            "fillcolor": translucent(PALETTE[number % len(PALETTE)], 0.7),
        }
        for number, name in enumerate(sectors_of(plan))
    ]
    return figure(
        _("Each sector's share") if shares else _("Use by sector"),
        traces,
        y=_("Share, %") if shares else plan.analysis.total or "",
        xaxis=time_axis(plan.table.time),
        yaxis={"range": [0, 100] if shares else None},
        legend={"traceorder": "normal"},
        hovermode="x unified",
    )


def target_panels(comparison: Comparison, models: Sequence[str], columns: int = 3) -> go.Figure:
    """One small panel a target, each on its own scale."""
    cells = [
        (target, [*(model_line(results, name) for name in models if name in results.runs), *observations(results, 4)])
        for target, results in comparison.targets.items()
    ]
    for _target, traces in cells[1:]:
        for trace in traces:
            trace["showlegend"] = False
    axis = time_axis(comparison.plan.table.time) | {"dtick": None, "nticks": 5}
    chart = small_multiples(_("Observed, fitted and held-out values of each target"), cells, columns, axis, {})
    chart.layout.showlegend = True
    return shade_panels(chart, comparison.first, len(cells))


def measures_by_target(comparison: Comparison, models: Sequence[str]) -> Sheet:
    """`models`, and for each target the baseline that did best in its backtest."""
    rows: list[list[Cell]] = []
    for target, results in comparison.targets.items():
        for name in dict.fromkeys((*models, results.best_baseline(results.ranking))):
            if card := results.scores.get(name):
                measures = (value for each in (card.holdout, card.fit) for value in (each.rmse, each.mape, each.nse))
                rows.append([target, MODELS[name].name, *measures])
    held = [msg("Hold-out RMSE"), msg("Hold-out MAPE, %"), msg("Hold-out NSE")]
    fitted = [msg("Fit RMSE"), msg("Fit MAPE, %"), msg("Fit NSE")]
    return Sheet(msg("RMSE, MAPE and NSE by sector"), [msg("Sector"), msg("Model"), *held, *fitted], rows)


def sum_of_sectors(comparison: Comparison, model: str) -> Floats:
    """The sectors' fitted and then predicted values, added up."""
    return np.asarray(sum(comparison.targets[name].series(model) for name in sectors_of(comparison.plan)))


def sum_chart(comparison: Comparison, total: str, model: str) -> go.Figure:
    results = comparison.targets[total]
    own = model_line(results, model) | {"name": _("The total's own forecast")}
    added = own | {"y": sum_of_sectors(comparison, model), "name": _("Sum of the sectors"), "legendgroup": "sum"}
    return figure(
        _("Two ways to the total: {model}", model=MODELS[model].name),
        [own, added | {"line": {"color": GREEN, "width": 2, "dash": "dot"}}, *observations(results)],
        y=total,
        xaxis=time_axis(comparison.plan.table.time),
        yaxis={"range": framed(results.observed[comparison.plan.known], own["y"], added["y"])},
        hovermode="x unified",
        **holdout_band(results),
    )


def sum_table(comparison: Comparison, total: str) -> Sheet:
    """For each model that ran on every target, the hold-out MAE of the total by either way."""
    plan, results = comparison.plan, comparison.targets[total]
    held, observed = np.isin(plan.known, plan.final.test), results.observed[plan.final.test]
    rows = [
        (
            MODELS[name].name,
            results.scores[name].holdout.mae,
            score(observed=observed, predicted=sum_of_sectors(comparison, name)[held]).mae,
        )
        for name in results.ranking
        if name in comparison.forecasters
    ]
    return Sheet(msg("Hold-out MAE of the total"), [msg("Model"), msg("Own forecast"), msg("Sum of sectors")], rows)
