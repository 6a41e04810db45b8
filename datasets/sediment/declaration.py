"""Basin sediment by projection pursuit regression."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from engine.analysis import Analysis, Target
from engine.arrays import Floats
from engine.comparing.comparison import Comparison
from engine.sharing.snapshot import View
from engine.tables import read_table
from engine.text import msg
from engine.validation.results import Results

from ..answers import Headlines
from ..study import FOLDER, Claim, Dataset, Exhibit, Study, measure
from . import figures

MODEL = "ppr_smart"
CONCENTRATION, DISCHARGE = "sediment_concentration_kg_m3", "mean_discharge_m3_s"

BASIN = Dataset(
    id="sediment",
    name=msg("A logged basin, 1961–1978"),
    kind="paper",
    credit=msg("Table 1 of the paper, which credits 吴建明, 环境统计学 (1991)."),
    caveats=(msg("The logging volume of 1965 is about ten times its neighbours'. It is kept as printed."),),
    roles=Analysis((Target(CONCENTRATION),), holdout=4),
    names={
        "logging_area_m2": msg("Logging area (m²)"),
        "logging_volume_m3": msg("Logging volume (m³)"),
        "rainfall_mm": msg("Rainfall (mm)"),
        DISCHARGE: msg("Mean discharge (m³/s)"),
        CONCENTRATION: msg("Sediment concentration (kg/m³)"),
    },
)

PUBLISHED_WEIGHTS = {DISCHARGE: 1.0, "rainfall_mm": 0.85190, "logging_area_m2": 0.71617, "logging_volume_m3": 0.29765}
# The paper's usual choices of terms grown and terms kept.
PAIRS = ((5, 3), (6, 4), (6, 5), (9, 6))
NOT_REPRODUCED = msg(
    "The paper's hold-out is not reproduced, because it adjusted S, M and Mu until its fit and its four test "
    "years both looked best, so those years were not unseen. With 14 rows the search is also chaotic: two "
    "correct programs with the same settings fit about as well, yet forecast differently."
)


def published_series(results: Results) -> Floats | None:
    """The paper's fitted values and forecasts, if these results are for its very table, roles and split."""
    plan, own = results.plan, BASIN.table
    same_roles = results.target == CONCENTRATION and {CONCENTRATION, *plan.drivers[CONCENTRATION]} == set(own.names)
    same_split = plan.ordered and not plan.analysis.projected and len(plan.final.test) == BASIN.roles.holdout
    same = same_roles and same_split and np.array_equal(plan.table.columns(own.names)[plan.known], own.values)
    return _published() if same else None


def discharge_of(results: Results, view: View) -> str | None:
    """Units can't be guessed, so unless the table is laid out as the paper's, the user has to choose the column."""
    table, columns = results.plan.table, BASIN.columns_in(results.plan.table)
    as_template = DISCHARGE if results.target == CONCENTRATION else None
    if results.target == columns.get(CONCENTRATION):
        as_template = columns[DISCHARGE]
    chosen = view.discharge or as_template
    return chosen if chosen in table.names and chosen != results.target else None


def pass_test(results: Results) -> list[Exhibit]:
    """The counts, the chart and the errors: ours, the paper's for its own case, and the baselines'."""
    baselines = [name for name in results.holdout_ranking if results.runs[name].model.baseline]
    ours, *others = figures.computed(results, [MODEL, *baselines])
    paper = [] if (published := published_series(results)) is None else [figures.quoted(published)]
    return [
        figures.pass_counts(results, [ours, *paper, *others]),
        figures.pass_band(results, [MODEL, *baselines[:1]], paper),
        figures.error_table(results, [ours, *paper, *others[:1]]),
    ]


def loads(results: Results, models: Sequence[str], discharge: str) -> list[Exhibit]:
    """The paper prints no loads, so its line is named for what it is made of, and only with its own discharge."""
    series = figures.computed(results, models)
    if discharge == DISCHARGE and (published := published_series(results)) is not None:
        series.append(figures.quoted(published)._replace(name=msg("From the paper's concentrations")))
    return [figures.load_chart(results, series, discharge), figures.load_table(results, series, discharge)]


def _figures(comparison: Comparison, view: View) -> Iterator[Exhibit]:
    results = comparison.first
    if MODEL in results.runs:
        yield from pass_test(results)
        if results.plan.table.time.period in ("year", "row") and (discharge := discharge_of(results, view)):
            yield from loads(results, [MODEL], discharge)


@cache
def _published() -> Floats:
    return read_table(FOLDER / "sediment_published.csv")["published_ppr_kg_m3"]


SEDIMENT = Study(
    id="sediment",
    title=msg("Basin sediment"),
    question=msg("Can projection pursuit forecast a basin's sediment from logging, rain and flow?"),
    paper="流域年均含沙量的PP回归预测",
    datasets=(BASIN,),
    rivals=("ppr_smart", "ols", "ridge"),
    paper_settings={"ppr_smart": {"span": 0.1, "max_terms": 6, "terms": 4}},
    headlines=Headlines(
        msg("Yes: here projection pursuit beats regression and the baselines."),
        msg("No: here projection pursuit beats neither regression nor the baselines."),
        msg("Not reliably: projection pursuit leads in some tests only."),
        baselines=True,
    ),
    figures=_figures,
    claims=(
        Claim(msg("Fit MAPE, %"), 3.65, measure("ppr_smart", "fit", "mape")),
        Claim(msg("Training years that pass"), 14, measure("ppr_smart", "fit", "passes")),
        Claim(msg("Hold-out MAPE, %"), 27.66, measure("ppr_smart", "holdout", "mape")),
        Claim(msg("Held-out years that pass"), 3, measure("ppr_smart", "holdout", "passes")),
    ),
    remarks=(
        NOT_REPRODUCED,
        msg("The relative weights differ too: they follow the search, and our formula is a reconstruction."),
        msg("The paper prints its 1961 fit as 3.131. Its own error columns give 3.313, which is quoted here."),
    ),
)
