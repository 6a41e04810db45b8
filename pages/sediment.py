"""Basin sediment by projection pursuit."""

import numpy as np
import streamlit as st

from datasets.sediment import figures
from datasets.sediment.declaration import (
    MODEL,
    NOT_REPRODUCED,
    PAIRS,
    PUBLISHED_WEIGHTS,
    SEDIMENT,
    discharge_of,
    loads,
    pass_test,
    published_series,
)
from engine.models.pursuit.common import Pursuit
from engine.report.figures.drivers import Bars
from engine.report.figures.methods.pursuit import relative_weights, ridge_functions
from engine.text import _, msg
from pages.ui.analysis.scene import Scene
from pages.ui.analysis.tabs import fit_of, ran
from pages.ui.display import chart, safe, sheet
from pages.ui.page import Tabs, analysis_page
from pages.ui.shell.main import main
from pages.ui.studies.exhibits import exhibit
from pages.ui.widgets import named, pick, switch


def render() -> None:
    tabs: Tabs = {
        "ridges": (msg("Ridge functions"), ridges),
        "passes": (msg("Pass test"), passes),
        "load": (msg("Annual load"), load),
    }
    analysis_page(SEDIMENT, tabs)


def ridges(scene: Scene) -> None:
    workspace = scene.workspace
    own = workspace.analysis.settings.get(MODEL, {})
    pairs = {f"{grown}, {kept}": {"max_terms": grown, "terms": kept} for grown, kept in PAIRS}
    switch(
        _("The paper's usual pairs of M and Mu"),
        "pair",
        named(list(pairs)),
        next((name for name, pair in pairs.items() if pair.items() <= own.items()), None),
        lambda name: workspace.tune(MODEL, **pairs[name]),
    )
    if not (fit := fit_of(scene, MODEL, Pursuit)):
        return
    quoted = []
    if published_series(scene.results) is not None:
        weights = np.array([PUBLISHED_WEIGHTS.get(name, np.nan) for name in fit.names])
        quoted = [Bars(figures.QUOTED, weights, figures.QUOTED_COLOUR)]
    with st.grid(2, min_column_width=380):
        chart(ridge_functions(fit))
        chart(relative_weights(fit, *quoted))
    reading = msg("The fit is the training mean plus these curves. Each dot is what the other terms leave to explain.")
    st.caption(safe(fit.summary() or "", reading))
    sheet(fit.details()["terms"])


def passes(scene: Scene) -> None:
    if not ran(scene, MODEL):
        return
    counts, *details = pass_test(scene.results)
    exhibit(counts)
    if published_series(scene.results) is not None:
        st.markdown(safe(NOT_REPRODUCED))
    exhibit(*details, rows=18)


def load(scene: Scene) -> None:
    results, table = scene.results, scene.results.plan.table
    if table.time.period not in ("year", "row"):
        st.info(_("The annual load needs a table with one row a year."))
        return
    st.markdown(_("Load = concentration (kg/m³) × mean discharge (m³/s) × the seconds in a year of 365.25 days."))
    columns = [name for name in table.names if name != results.target]
    discharge = discharge_of(results, scene.workspace.view)
    pick(
        _("Discharge in m³/s"),
        "flow",
        named(columns),
        discharge,
        lambda name: scene.workspace.change_view(discharge=name),
        width=320,
        placeholder=_("Choose a column"),
    )
    if discharge is None:
        st.info(safe(msg("If {target} is in kg/m³, choose the column of discharge.", target=results.target)))
        return
    exhibit(*loads(results, scene.lines, discharge), rows=18)


if __name__ == "__main__":
    main()
