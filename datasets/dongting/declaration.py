"""Runoff and sediment at the outlet of Dongting Lake, by projection pursuit and support vector machines."""

from collections.abc import Iterator

from engine.analysis import Analysis
from engine.comparing.comparison import Comparison
from engine.report.figures.spread import error_distribution, error_table
from engine.sharing.snapshot import View
from engine.sheet import Cell
from engine.text import Message, msg

from ..answers import Headlines
from ..study import Claim, Dataset, Exhibit, Study, measure
from .figures import Budget, gauge_network
from .gauges import Gauges, guess_cascade

# The inflows in order, and last the outlet.
LAKE_GAUGES = {
    "xinjiangkou": (msg("Xinjiangkou"), msg("Yangtze, by Songzi")),
    "shadaoguan": (msg("Shadaoguan"), msg("Yangtze, by Songzi")),
    "mituosi": (msg("Mituosi"), msg("Yangtze, by Taiping")),
    "guanjiapu": (msg("Guanjiapu"), msg("Yangtze, by Ouchi")),
    "kangjiagang": (msg("Kangjiagang"), msg("Yangtze, by Ouchi")),
    "xiangtan": (msg("Xiangtan"), msg("Xiang River")),
    "taojiang": (msg("Taojiang"), msg("Zi River")),
    "taoyuan": (msg("Taoyuan"), msg("Yuan River")),
    "shimen": (msg("Shimen"), msg("Li River")),
    "chenglingji": (msg("Chenglingji"), msg("to the Yangtze")),
}
RIVER_GAUGES = {
    "grafton": (msg("Grafton"), msg("Upper Mississippi")),
    "hermann": (msg("Hermann"), msg("Missouri River")),
    "ohio": (msg("Ohio"), msg("Ohio River")),
    "st_francisville": (msg("St. Francisville"), msg("Lower Mississippi")),
}
# What the diagram calls each runoff column.
PLACES = {
    f"{gauge}_runoff_{unit}": msg("{gauge} ({river})", gauge=name, river=river)
    for gauges, unit in ((LAKE_GAUGES, "1e8m3"), (RIVER_GAUGES, "km3"))
    for gauge, (name, river) in gauges.items()
}


def _roles(gauges: list[str], runoff_unit: str, sediment_unit: str) -> Analysis:
    *runoff, outlet_runoff = (f"{gauge}_runoff_{runoff_unit}" for gauge in gauges)
    *sediment, outlet_sediment = (f"{gauge}_sediment_{sediment_unit}" for gauge in gauges)
    return Analysis(Gauges(tuple(runoff), outlet_runoff, tuple(sediment), outlet_sediment).targets(), holdout=4)


def _names(gauge: str, name: Message, runoff: tuple[str, str], sediment: tuple[str, str]) -> dict[str, Message]:
    """Each unit is given as the column spells it, and as it is read."""
    return {
        f"{gauge}_runoff_{runoff[0]}": msg("{gauge} runoff ({unit})", gauge=name, unit=runoff[1]),
        f"{gauge}_sediment_{sediment[0]}": msg("{gauge} sediment ({unit})", gauge=name, unit=sediment[1]),
    }


LAKE = Dataset(
    id="dongting_simulated",
    name=msg("Dongting, simulated, 1956–2008"),
    kind="simulated",
    credit=msg("Simulated by a seeded water and sediment balance, since the lake's annual series is not public."),
    caveats=(
        msg("Its means are within 5% of published ones, but no year is a real year."),
        msg("Each gauge's sediment, the split of an outlet between two gauges and all yearly variation are assumed."),
        msg("It shows how the methods work. No claim about their accuracy on the real lake can rest on it."),
    ),
    roles=_roles(list(LAKE_GAUGES), "1e8m3", "1e4t"),
    names={
        column: heading
        for gauge, (name, _river) in LAKE_GAUGES.items()
        for column, heading in _names(gauge, name, ("1e8m3", "10⁸ m³"), ("1e4t", "10⁴ t")).items()
    },
)

MISSISSIPPI = Dataset(
    id="mississippi",
    name=msg("Mississippi, measured, 1993–2015"),
    kind="stand-in",
    credit=msg("Annual loads by water year from the USGS National Water Quality Network (provisional)."),
    caveats=(
        msg("It has the paper's structure, in another river: Grafton, Hermann and the Ohio feed St. Francisville."),
        msg("Runoff is the load divided by the flow-weighted concentration."),
        msg("The loads at St. Francisville, on the Ohio and, up to 2008, at Hermann are USGS regression estimates."),
        msg("Thebes lies below Grafton and Hermann, so it is not an independent inflow and is left out."),
    ),
    roles=_roles(list(RIVER_GAUGES), "km3", "mt"),
    names={
        column: heading
        for gauge, (name, *_river) in {**RIVER_GAUGES, "thebes": (msg("Thebes"),)}.items()
        for column, heading in _names(gauge, name, ("km3", "km³"), ("mt", "Mt")).items()
    },
)

Score = tuple[str, str, int]
SVM, PPR, RUNOFF, SEDIMENT = "lssvm_peak", "ppr_poly", 0, 1


def _finding(what: Message, first: Score, second: Score, published: Message) -> Claim:
    """A finding about two MAPEs, each given as (model, phase, stage)."""

    def read(comparison: Comparison) -> Cell:
        stages = list(comparison.targets)
        ours = [
            measure(model, phase, "mape", stages[stage])(comparison) if stage < len(stages) else None
            for model, phase, stage in (first, second)
        ]
        return None if None in ours else msg("{first}% against {second}%", first=ours[0], second=ours[1])

    return Claim(what, published, read)


def _figures(comparison: Comparison, view: View) -> Iterator[Exhibit]:
    gauges = Gauges.of(comparison.plan.analysis)
    if gauges.inflow_runoff:
        yield gauge_network(comparison.plan, gauges, PLACES)
    for results in comparison.targets.values():
        if models := [name for name in (SVM, PPR) if name in results.runs]:
            yield from (error_distribution(results, models), error_table(results, models))
    if gauges.outlet_sediment and gauges.inflow_sediment:
        results = comparison.targets[gauges.outlet_sediment]
        model = next(name for name in (view.model, SVM, *results.ranking) if name in results.runs)
        budget = Budget.of(results, gauges, str(model))
        yield from (budget.chart(), budget.means())


DONGTING = Study(
    id="dongting",
    title=msg("Dongting Lake"),
    question=msg("Which turns inflows into the outlet's runoff and sediment better: LS-SVM or projection pursuit?"),
    paper="洞庭湖水沙模拟的投影寻踪回归和支持向量机模型比较研究",
    datasets=(LAKE, MISSISSIPPI),
    rivals=(SVM, PPR, "lssvm", "ppr_smart"),
    guess=guess_cascade,
    headlines=Headlines(
        msg("LS-SVM does better here."),
        msg("LS-SVM does no better than projection pursuit here."),
        msg("Neither does better throughout."),
    ),
    figures=_figures,
    claims=(
        _finding(msg("Runoff: SVM against PPR"), (SVM, "holdout", RUNOFF), (PPR, "holdout", RUNOFF), msg("Lower")),
        _finding(
            msg("Sediment: SVM against PPR"), (SVM, "holdout", SEDIMENT), (PPR, "holdout", SEDIMENT), msg("Lower")
        ),
        _finding(
            msg("SVM: runoff against sediment"), (SVM, "holdout", RUNOFF), (SVM, "holdout", SEDIMENT), msg("Lower")
        ),
        _finding(
            msg("PPR: runoff against sediment"), (PPR, "holdout", RUNOFF), (PPR, "holdout", SEDIMENT), msg("Lower")
        ),
        _finding(msg("PPR, runoff: test against fit"), (PPR, "holdout", RUNOFF), (PPR, "fit", RUNOFF), msg("Higher")),
        _finding(
            msg("PPR, sediment: test against fit"), (PPR, "holdout", SEDIMENT), (PPR, "fit", SEDIMENT), msg("Higher")
        ),
        _finding(msg("SVM, runoff: test against fit"), (SVM, "holdout", RUNOFF), (SVM, "fit", RUNOFF), msg("Alike")),
        _finding(
            msg("SVM, sediment: test against fit"), (SVM, "holdout", SEDIMENT), (SVM, "fit", SEDIMENT), msg("Alike")
        ),
    ),
    remarks=(
        msg("The paper's errors are in charts that our copy lacks, so its findings are given in words."),
        msg("Ours are mean absolute relative errors, on the hold-out unless a row says fit."),
        msg("SVM is the LS-SVM with peak weights, and PPR is polynomial projection pursuit, as in the paper."),
        msg("The paper does not give its kernel or its number of terms, so the settings here are automatic."),
    ),
)
