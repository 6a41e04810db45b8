"""Qinghai's agricultural water use by partial least squares."""

from dataclasses import replace

import streamlit as st

from datasets.qinghai import QINGHAI
from engine.models.linear.pls import Pls
from engine.models.linear.pls_backward import BackwardPls
from engine.report.figures.drivers import correlation_map
from engine.report.figures.methods.pls import error_path, sign_bars, vip_bars
from engine.tables.quoting import few
from engine.text import _, msg
from pages.ui.analysis.equation import show_equation
from pages.ui.analysis.scene import Scene
from pages.ui.analysis.tabs import fit_of
from pages.ui.display import chart, safe, sheet
from pages.ui.page import Tabs, analysis_page
from pages.ui.shell.main import main
from pages.ui.widgets import switch

STAGES = {"pls": msg("All drivers"), "pls_backward": msg("After elimination")}


def render() -> None:
    tabs: Tabs = {
        "elimination": (msg("Elimination"), elimination),
        "components": (msg("Components"), components),
        "equation": (msg("Equation and signs"), equation),
    }
    analysis_page(QINGHAI, tabs)


def elimination(scene: Scene) -> None:
    if not (fit := fit_of(scene, "pls_backward", BackwardPls)):
        return
    st.markdown(safe(fit.summary()))
    full = scene.results.runs["pls"].fit if "pls" in scene.results.runs else None
    comparable = [full] if isinstance(full, Pls) and full.names == fit.names else []
    with st.grid(2, min_column_width=380):
        chart(error_path(fit))
        chart(vip_bars(*comparable, fit))
    details = fit.details()
    sheet(details["trials"])
    st.caption(
        _("Each round deletes the driver with the lowest figure, if that lowers the error. A dash: gone, or not tried.")
    )
    sheet(details["elimination"])


def components(scene: Scene) -> None:
    st.markdown(
        _(
            "Q² is the share of the remaining error that a component removes on rows left out. "
            "The first is always kept, and more while Q² is at least 0.0975. That form of Q² and its threshold are the "
            "usual ones: our reconstruction, not the paper's words."
        )
    )
    for model, stage in STAGES.items():
        if fit := fit_of(scene, model, Pls):
            title = msg("{stage}. Components kept: {count}", stage=stage, count=fit.components)
            sheet(replace(fit.details()["components"], title=title))


def equation(scene: Scene) -> None:
    workspace = scene.workspace
    model = "pls" if workspace.view.model == "pls" else "pls_backward"
    switch(
        _("Model"), "stage", STAGES, model, lambda name: workspace.change_view(model=name), label_visibility="collapsed"
    )
    if not (fit := fit_of(scene, model, Pls)):
        return
    show_equation(fit, scene.results, "signs")
    if fit.opposed:
        signs = msg(
            "These coefficients oppose their correlation, a mark of collinearity: {names}.", names=few(fit.opposed)
        )
    else:
        signs = msg("Every coefficient has the sign of its driver's correlation with the target.")
    st.markdown(safe(signs))
    with st.grid(2 if len(fit.names) < 8 else 1, min_column_width=380):
        chart(sign_bars(fit))
        chart(correlation_map(scene.results))
    sheet(fit.details()["coefficients"])


if __name__ == "__main__":
    main()
