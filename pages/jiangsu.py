"""Patents in Jiangsu and North China by grey models."""

import math

import streamlit as st

from datasets.jiangsu import JIANGSU, PASS_MARK
from engine.models.grey.common import GreyFit
from engine.models.grey.gm1n_ridge import PenalisedGm1n
from engine.report.figures.methods.grey import grey_figures, penalty_figures
from engine.sheet import Cell, Sheet
from engine.text import _, msg, number
from engine.validation.results import Results
from pages.ui.analysis.scene import Scene
from pages.ui.analysis.tabs import diagnostics, fit_of
from pages.ui.display import chart, safe, sheet
from pages.ui.page import Tabs, analysis_page
from pages.ui.shell.main import main
from pages.ui.widgets import switch

GREY_MODELS = ("gm1n_ridge", "gm1n", "gm11")
SEARCHES = {"swarm": msg("Particle swarm, on the fit"), "backtest": msg("Backtest")}


def render() -> None:
    tabs: Tabs = {
        "checks": (msg("Grey checks"), checks),
        "penalty": (msg("Penalty λ"), penalty),
        "regression": (msg("Regression"), regression),
    }
    analysis_page(JIANGSU, tabs)


def checks(scene: Scene) -> None:
    if scene.workspace.dataset:
        st.markdown(safe(*scene.workspace.dataset.caveats))
    sheet(accuracy_tests(scene.results))
    st.caption(
        _(
            "The paper passes a model when both MAPEs are under 10%. C is the residuals' spread over the data's, and "
            "P the share of small residuals. A good grey model has C under 0.35 and P over 0.95."
        )
    )
    model = next((name for name in GREY_MODELS if name in scene.results.runs), GREY_MODELS[0])
    if fit := fit_of(scene, model, GreyFit):
        with st.grid(2, min_column_width=380):
            for figure in grey_figures(fit):
                chart(figure)


def accuracy_tests(results: Results) -> Sheet:
    rows: list[list[Cell]] = []
    for name in sorted(results.ranking, key=lambda name: name not in GREY_MODELS):
        run, card = results.runs[name], results.scores[name]
        fit, held = card.fit.mape, card.holdout.mape
        outcome = _ten_percent_test(fit, held)
        grey = run.fit.checks if isinstance(run.fit, GreyFit) else None
        rows.append([run.model.name, fit, held, outcome, *((grey.c, grey.p, grey.grade) if grey else [None] * 3)])
    errors = [msg("Fit MAPE, %"), msg("Hold-out MAPE, %"), msg("10% test")]
    return Sheet(msg("The 10% test, and C and P"), [msg("Model"), *errors, "C", "P", msg("Grade")], rows)


def _ten_percent_test(*errors: float | None) -> Cell:
    if any(error is not None and error >= PASS_MARK for error in errors):
        return msg("Fail")
    return None if None in errors else msg("Pass")


def penalty(scene: Scene) -> None:
    _search_switch(scene)
    if not (fit := fit_of(scene, "gm1n_ridge", PenalisedGm1n)):
        return
    with st.container(horizontal=True):
        st.metric(_("Penalty λ"), number(fit.penalty))
        st.metric(_("Condition number without it"), _condition(fit.condition))
        st.metric(_("Condition number with it"), _condition(fit.penalised_condition))
    st.caption(
        _(
            "The higher the condition number, the more a small change in the data swings the coefficients. That is "
            "why the traditional GM(1,N) can explode: an arrowhead marks any year in which it leaves the main chart."
        )
    )
    with st.grid(2, min_column_width=380):
        for figure in penalty_figures(fit):
            chart(figure)
        with st.container():
            st.code(fit.equation(), language=None, wrap_lines=True)
            st.caption(safe(fit.summary(), msg("Σ is a running sum, and z(k) the mean of the target's last two.")))
            if fit.flight:
                st.caption(_("The swarm searches from 1 to 1,000, a range reconstructed to give the paper's results."))


def _search_switch(scene: Scene) -> None:
    own = scene.workspace.analysis.settings.get("gm1n_ridge", {})

    def search(by: str) -> None:
        scene.workspace.tune("gm1n_ridge", penalty=None, search=by)

    chosen = str(own.get("search") or "backtest") if own.get("penalty") is None else None
    switch(_("Choose λ by"), "search", SEARCHES, chosen, search)


def _condition(value: float) -> str:
    return _("Singular") if math.isinf(value) else number(value)


def regression(scene: Scene) -> None:
    st.subheader(_("Multiple regression"), anchor=False)
    diagnostics(scene, "ols")
    st.subheader(_("Ridge regression"), anchor=False)
    diagnostics(scene, "ridge", tables=False)


if __name__ == "__main__":
    main()
