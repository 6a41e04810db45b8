"""Basin sediment by projection pursuit regression."""

from functools import cache

import numpy as np

from engine.analysis import Analysis, Target
from engine.arrays import Floats
from engine.tables import read_table
from engine.text import msg
from engine.validation.results import Results

from ..study import FOLDER, Claim, Dataset, Study, measure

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


def published_series(results: Results) -> Floats | None:
    """The paper's fitted values and forecasts, if these results are for its series and its split."""
    observed, final = BASIN.table[CONCENTRATION], results.plan.final
    same = np.array_equal(results.observed[results.plan.known], observed)
    return _published() if same and results.plan.ordered and len(final.test) == BASIN.roles.holdout else None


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
    claims=(
        Claim(msg("Fit MAPE, %"), 3.65, measure("ppr_smart", "fit", "mape")),
        Claim(msg("Training years that pass"), 14, measure("ppr_smart", "fit", "passes")),
        Claim(msg("Hold-out MAPE, %"), 27.66, measure("ppr_smart", "holdout", "mape")),
        Claim(msg("Held-out years that pass"), 3, measure("ppr_smart", "holdout", "passes")),
    ),
    remarks=(
        msg(
            "The paper's hold-out is not reproduced, because it adjusted S, M and Mu until its fit and its four test "
            "years both looked best, so those years were not unseen. With 14 rows the search is also chaotic: two "
            "correct programs with the same settings fit about as well, yet forecast differently."
        ),
        msg("The relative weights differ too: they follow the search, and our formula is a reconstruction."),
        msg("The paper prints its 1961 fit as 3.131. Its own error columns give 3.313, which is quoted here."),
    ),
)
