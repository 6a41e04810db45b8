"""Partial least squares with backward elimination of drivers, the Qinghai paper's improvement.

The procedure is a reconstruction, from the caption of the paper's Table 3 and from its conclusion.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress, pairwise

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...errors import CannotFit
from ...sheet import Sheet
from ...text import Message, msg
from ..base import About, Fit, Model
from ..sample import Sample
from ..settings import Choice, Settings
from .algebra import first_lowest
from .pls import PLS, SOURCE, Pls, Subsets

CRITERIA = {"leave_one_out": msg("Leave-one-out RMSE"), "fit_mape": msg("Fit MAPE, %")}


@dataclass(frozen=True, kw_only=True, eq=False)
class BackwardPls(Pls):
    """The fit on the drivers `kept` (p,), after r rounds that each `deleted` some: one, unless drivers are very many.

    `path` (r + 1,) is the error, in the `measure`, with all drivers and then after each round. `trials` has a row
    for each round, and for a last one that deleted nothing: the error without each driver, NaN if it wasn't tried.
    """

    kept: Bools
    deleted: tuple[tuple[str, ...], ...]
    measure: Message
    path: Floats
    trials: Floats

    def summary(self) -> Message:
        gone, most = sum(self.deleted, ()), singly_tried(len(self.fitted))
        if len(self.names) > most:
            return msg(
                "It deleted {gone} of {drivers} drivers. While more than {most} remained, it tried only those "
                "with the lowest VIP, up to half at a time.",
                gone=len(gone),
                drivers=len(self.names),
                most=most,
            )
        if not gone:
            return msg("No deletion lowered the error. Components kept: {components}.", components=self.components)
        return msg("Deleted, in turn: {names}. Components kept: {components}.", names=gone, components=self.components)

    def details(self) -> dict[str, Sheet]:
        rounds = [(msg("Round {number}", number=k + 1), errors) for k, errors in enumerate(self.trials)]
        return {
            **super().details(),
            "trials": Sheet.of(
                msg("Error without each driver ({measure})", measure=self.measure), (msg("Driver"), self.names), *rounds
            ),
            "elimination": Sheet.of(
                msg("Path of the elimination"),
                (msg("Round"), range(len(self.path))),
                (msg("Deleted"), [None, *(msg("{names}", names=names) for names in self.deleted)]),
                (self.measure, self.path),
            ),
        }


def singly_tried(rows: int) -> int:
    """Up to this many drivers, each is tried in every round. That work grows as rows × drivers⁴."""
    return max(20, int((1e8 / rows) ** 0.25))


def fit_pls_backward(sample: Sample, settings: Settings, seed: int) -> Fit:
    subsets, criterion = Subsets(sample, settings), str(settings["criterion"] or "leave_one_out")
    if criterion == "fit_mape" and not sample.y.all():
        raise CannotFit(msg("Fit MAPE is undefined, because the target is zero in a training row."))
    error_of: Callable[[Ints], float] = subsets.fit_mape if criterion == "fit_mape" else subsets.loo_rmse
    unit = 1.0 if criterion == "fit_mape" else float(subsets.form.y_scale.spread)

    # Ties go by name, so that the order of the columns doesn't matter.
    most, by_name = singly_tried(len(sample)), np.argsort(sample.names)
    stages, trials = [np.ones(len(sample.names), bool)], []
    path = [error_of(stages[0].nonzero()[0])]
    while len(columns := stages[-1].nonzero()[0]) > 1:
        candidates = (
            _without_each(stages[-1], by_name) if len(columns) <= most else _strongest(subsets, columns, by_name, most)
        )
        errors = np.array([error_of(stay.nonzero()[0]) for stay in candidates])
        tried, gone = (stages[-1] & ~candidates).nonzero()
        trials.append(np.full(len(sample.names), np.nan))
        trials[-1][gone] = errors[tried]
        best = first_lowest(errors / unit)
        if len(columns) <= most and first_lowest(np.array([path[-1], errors[best]]) / unit) == 0:
            break
        stages.append(candidates[best])
        path.append(errors[best])

    # A batch goes even if the error rises, so the lowest point of the path need not be its end.
    rounds = first_lowest(np.array(path) / unit)
    final = subsets.fit(stages[rounds].nonzero()[0])
    return BackwardPls(
        **vars(replace(final, settings={**final.settings, "criterion": criterion})),
        kept=stages[rounds],
        deleted=tuple(tuple(compress(sample.names, old & ~new)) for old, new in pairwise(stages[: rounds + 1])),
        measure=CRITERIA[criterion],
        path=np.array(path[: rounds + 1]),
        trials=np.reshape(trials[: rounds + 1], (-1, len(sample.names))),
    )


def _without_each(kept: Bools, order: Ints) -> Bools:
    """(candidates, p): the drivers that stay when each of `kept` is deleted, in that `order`."""
    return np.asarray(kept & ~np.eye(len(kept), dtype=bool)[order[kept[order]]])


def _strongest(subsets: Subsets, columns: Ints, order: Ints, at_least: int) -> Bools:
    """(1, p): the half of `columns` with the highest VIP, as the only candidate."""
    rank = np.lexsort((order.argsort(), -subsets.fit(columns).vip.round(9))).argsort()
    return np.asarray(rank[None, :] < max(at_least, len(columns) // 2))


PLS_BACKWARD = Model(
    id="pls_backward",
    name=msg("PLS with backward elimination"),
    fit=fit_pls_backward,
    min_rows=PLS.min_rows,
    settings=(
        *PLS.settings,
        Choice(
            "criterion",
            msg("Error that a deletion must lower"),
            msg("The paper uses fit MAPE. Automatic uses leave-one-out error."),
            CRITERIA,
        ),
    ),
    about=About(
        idea=msg("Deletes, round by round, the driver whose loss lowers the error most, until no deletion lowers it."),
        equations=(
            r"j^* = \arg\min_{j \in S} e(S \setminus \{j\}), \qquad "
            r"S \leftarrow S \setminus \{j^*\} \ \text{ while } \ e(S \setminus \{j^*\}) < e(S)",
        ),
        use=msg("When some drivers are probably irrelevant, and a shorter equation is wanted."),
        fails=msg("With few rows, the search can find a subset that fits by chance. Judge it by the backtest."),
        source=SOURCE,
        departs=msg(
            "The procedure is a reconstruction. The paper deletes by fit MAPE, and automatic by leave-one-out error. "
            "With very many drivers (over 56 at 10 rows, over 21 at 500), the first rounds delete those with the "
            "lowest VIP, up to half at a time, and the best subset met on the way is kept."
        ),
    ),
)
