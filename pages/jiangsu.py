"""Patents in Jiangsu and North China by grey models."""

import math

import streamlit as st

from datasets.jiangsu import GREY_MODELS, JIANGSU, accuracy_tests
from engine.models.grey.common import GreyFit
from engine.models.grey.gm1n_ridge import PenalisedGm1n
from engine.report.figures.methods.grey import grey_figures, penalty_figures
from engine.text import _, msg, number
from pages.ui.analysis.equation import show_equation
from pages.ui.analysis.scene import Scene
from pages.ui.analysis.tabs import diagnostics, fit_of
from pages.ui.display import chart, safe, sheet
from pages.ui.page import Tabs, analysis_page
from pages.ui.shell.main import main
from pages.ui.widgets import switch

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
            st.markdown(safe(fit.summary()))
            if fit.flight:
                st.caption(
                    _(
                        "The swarm searches from 1 to 1,000. That range, and λ = 1 as the paper's value, are our "
                        "reconstruction from its results, not its words."
                    )
                )
    show_equation(fit, scene.results, "penalty")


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
