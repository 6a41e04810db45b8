"""Partial least squares regression, as in the Qinghai paper (Wang and Zhang 2016)."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ...errors import CannotFit
from ...sheet import Sheet
from ...text import Message, msg
from ..base import About, Fit, Model
from ..sample import Sample
from ..settings import Choice, Number, Settings
from .algebra import CorrelationForm, LinearFit, first_lowest
from .pls_components import MIN_Q2, Components, extract, refit_press

MAX_COMPONENTS = 15
IMPORTANT_VIP, UNIMPORTANT_VIP = 1.0, 0.5
SOURCE = "Wang Jie and Zhang Hengquan (2016), doi:10.3880/j.issn.1004-6933.2016.04.009"


@dataclass(frozen=True, kw_only=True, eq=False)
class Pls(LinearFit):
    """A fit with `components` components.

    `residual`, `q2` and `press` (h,) are the sum of squares left, the deflated Q² and the refit PRESS for each
    number that could have been chosen. `vip` and `correlations` with the target are (p,). A driver that was
    deleted has coefficient 0 and a `vip` of NaN.
    """

    components: int
    residual: Floats
    q2: Floats
    press: Floats
    vip: Floats
    correlations: Floats

    @property
    def opposed(self) -> tuple[str, ...]:
        """The drivers whose coefficient and correlation with the target differ in sign."""
        return tuple(self.names[j] for j in np.flatnonzero(self.coefficients * self.correlations < 0))

    def summary(self) -> Message:
        return msg(
            "Components kept: {components}. The most important driver is {name}.",
            components=self.components,
            name=self.names[np.nanargmax(self.vip)],
        )

    def details(self) -> dict[str, Sheet]:
        signs = {1: msg("Agree"), 0: None, -1: msg("Differ")}
        counts = range(1, len(self.q2) + 1)
        return {
            "coefficients": self.coefficient_sheet(
                (msg("Correlation with the target"), self.correlations),
                (msg("Signs"), [signs[int(sign)] for sign in np.sign(self.coefficients * self.correlations)]),
                (msg("VIP"), self.vip),
            ),
            "components": Sheet.of(
                msg("Cross-validity of the components"),
                (msg("Component"), counts),
                (msg("Residual sum of squares"), self.residual),
                (msg("Q²"), self.q2),
                (msg("Leave-one-out PRESS"), self.press),
                (msg("Outcome"), [msg("Kept") if h <= self.components else msg("Left out") for h in counts]),
            ),
        }


class Subsets:
    """Partial least squares on any subset of a sample's drivers, given as `columns`, under one set of settings."""

    def __init__(self, sample: Sample, settings: Settings) -> None:
        self.sample, self.form = sample, CorrelationForm.of(sample)
        self.gram, self.correlations = self.form.x.T @ self.form.x, self.form.y @ self.form.x
        self.fixed, self.rule = int(settings["components"] or 0), settings["rule"] or "press"

    def loo_rmse(self, columns: Ints) -> float:
        """The leave-one-out error, in the target's unit."""
        press = self._press(columns)
        chosen = press[self._count(columns) - 1] if self.fixed or self.rule == "q2" else min(press.tolist())
        return math.sqrt(chosen / len(self.sample)) * float(self.form.y_scale.spread)

    def fit_mape(self, columns: Ints) -> float:
        components = self._extract(columns, self._count(columns))
        scaled = self.form.x[:, columns] @ components.coefficients[-1] if len(components.q2) else 0 * self.form.y
        return 100 * float(np.abs(self.form.y_scale.undo(scaled) / self.sample.y - 1).mean())

    def fit(self, columns: Ints) -> Pls:
        components = self._extract(columns, self._limit(columns))
        found = len(components.q2)
        if not found:
            raise CannotFit(msg("No driver has any correlation with the target."))
        count = min(found, self._count(columns))
        standardised, vip = np.zeros(len(self.gram)), np.full(len(self.gram), np.nan)
        standardised[columns], vip[columns] = components.coefficients[count - 1], components.vip(count)
        plane, squares = self.form.plane(standardised), self.form.y_scale.spread**2
        return Pls(
            fitted=plane.at(self.sample.x),
            settings={"components": count, "rule": self.rule},
            names=self.sample.names,
            plane=plane,
            components=count,
            residual=squares * components.residual[1:],
            q2=components.q2,
            press=squares * self._press(columns)[:found],
            vip=vip,
            correlations=self.correlations,
        )

    def _count(self, columns: Ints) -> int:
        if self.fixed:
            return min(self.fixed, self._limit(columns))
        if self.rule == "q2":
            return self._extract(columns, self._limit(columns), MIN_Q2).passing()
        return 1 + first_lowest(self._press(columns))

    def _limit(self, columns: Ints) -> int:
        """Without one row, n rows have rank n − 2 at most."""
        return min(len(columns), len(self.sample) - 2, MAX_COMPONENTS)

    def _extract(self, columns: Ints, limit: int, min_q2: float = -np.inf) -> Components:
        return extract(self.form.x[:, columns], self.form.y, limit, min_q2)

    def _press(self, columns: Ints) -> Floats:
        return refit_press(self.form.x, self.form.y, self.gram, self.correlations, columns, self._limit(columns))


def fit_pls(sample: Sample, settings: Settings, seed: int) -> Fit:
    return Subsets(sample, settings).fit(np.arange(len(sample.names)))


PLS = Model(
    id="pls",
    name=msg("Partial least squares"),
    fit=fit_pls,
    min_rows=3,
    settings=(
        Number(
            "components",
            msg("Components"),
            msg("How many components to keep, as far as rows and drivers allow. Automatic follows the rule."),
            low=1,
            high=MAX_COMPONENTS,
        ),
        Choice(
            "rule",
            msg("Rule for the number of components"),
            msg("The Q² rule is our reconstruction of the paper's. Automatic takes the lowest PRESS."),
            {"press": msg("Lowest leave-one-out PRESS"), "q2": msg("Q² of at least 0.0975")},
        ),
    ),
    about=About(
        idea=msg("Regresses the target on a few blends of the drivers, each chosen to covary with it the most."),
        equations=(
            r"w_h = \frac{E^\top f}{\lVert E^\top f \rVert}, \qquad t_h = E w_h, \qquad "
            r"p_h = \frac{E^\top t_h}{t_h^\top t_h}, \qquad q_h = \frac{f^\top t_h}{t_h^\top t_h}",
            r"E \leftarrow E - t_h p_h^\top, \qquad f \leftarrow f - q_h t_h, \qquad "
            r"Q_h^2 = 1 - \frac{\mathrm{PRESS}_h}{\mathrm{SS}_{h-1}}",
            r"\mathrm{VIP}_j = \sqrt{p \sum_h r^2(y, t_h) \, w_{hj}^2 \Big/ \sum_h r^2(y, t_h)}",
        ),
        use=msg("When drivers are many and collinear, even more than the rows."),
        fails=msg("When target and drivers merely trend together, or the relation bends."),
        source=SOURCE,
        departs=msg(
            "Q² leaves a row out of residuals that all rows have shaped. Automatic rebuilds the whole model without "
            "each row, and takes the number of components with the lowest error, up to 15. That form of Q² and its "
            "cut of 0.0975 are our reconstruction, not the paper's words."
        ),
    ),
)
