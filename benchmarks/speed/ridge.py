"""Ridge regression tuned by leave-one-out, against scikit-learn's `RidgeCV` on the same penalties."""

from typing import cast

from sklearn.linear_model import RidgeCV

from engine.models.linear.algebra import unit_length
from engine.models.linear.ridge import PENALTIES, RIDGE, Ridge
from engine.models.sample import Sample

from .collinear import fit_anew, fresh_sample
from .race import Entry, Race, best_time

SIZES = ((7, 5), (70, 5), (500, 12))


def run() -> list[Race]:
    return [_race(fresh_sample(rows, drivers)) for rows, drivers in SIZES]


def _race(sample: Sample) -> Race:
    x = unit_length(sample.x).apply(sample.x)

    def peer() -> float:
        return float((-RidgeCV(alphas=PENALTIES).fit(x, sample.y).best_score_) ** 0.5)

    error = cast(Ridge, fit_anew(RIDGE, sample)).loo_rmse.min()
    return Race(
        "Ridge, 65 penalties, leave-one-out",
        f"{len(sample)} × {len(sample.names)}",
        "leave-one-out RMSE",
        Entry("Fewcast", best_time(lambda: fit_anew(RIDGE, sample)), error),
        (Entry("scikit-learn RidgeCV", best_time(peer), peer()),),
        goal=1,
    )
