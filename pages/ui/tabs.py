"""The tabs that compare models, the same on every page."""

import streamlit as st

from engine.chain import History
from engine.models import MODELS
from engine.report import comparison_figures as figures
from engine.report import comparison_sheets as sheets
from engine.report.model_figures import model_figures
from engine.screening import Screening
from engine.sheet import Sheet
from engine.text import _, msg

from .display import bullets, chart, panel_columns, safe, sheet
from .scene import Scene
from .widgets import pick


def side_by_side(scene: Scene) -> None:
    chart(figures.panels(scene.results, scene.results.ranking, panel_columns()))


def errors(scene: Scene) -> None:
    results = scene.results
    left, right = st.columns([3, 2])
    with left:
        chart(figures.errors_by_time(results, scene.lines))
    with right:
        chart(figures.observed_against_predicted(results, scene.lines))
    sheet(sheets.predictions(results, scene.lines, errors=True))
    for period in reversed(sheets.PERIODS):
        if any(getattr(card, period).count for card in results.scores.values()):
            sheet(sheets.all_measures(results, period), rows=8)
    st.caption(safe(sheets.GRADES_NOTE))


def model_details(scene: Scene) -> None:
    workspace, results = scene.workspace, scene.results
    names = {name: results.runs[name].model.name for name in results.ranking}
    wanted = (workspace.view.model, *workspace.study.rivals, "recommended", *names)
    model = next(name for name in wanted if name in names)
    pick(_("Model"), "detailed", names, model, lambda name: workspace.look(model=name), width=320)
    run, plan = results.runs[model], results.plan
    st.caption(safe(run.model.about.idea))
    diagnostics(scene, model)
    asked = plan.settings.get(model, {})
    if run.model.options:
        sheet(sheets.settings_used(run.model, asked, run.fit))
    if asked.get("screen") == "on" and (screening := screening_of(scene)):
        for table in screening.details():
            sheet(table)


def diagnostics(scene: Scene, model: str, tables: bool = True) -> None:
    """One model's summary, equation, figures and tables; or why there are none."""
    if not ran(scene, model):
        return
    fit = scene.results.runs[model].fit
    if summary := fit.summary():
        st.markdown(safe(summary))
    if equation := fit.equation():
        st.code(equation, language=None, wrap_lines=True)
    with st.grid(2, min_column_width=380):
        for figure in model_figures(scene.results, model):
            chart(figure)
    for table in fit.details() if tables else ():
        sheet(table)


def ran(scene: Scene, model: str) -> bool:
    """Whether a model has results. If not, the page says why."""
    results = scene.results
    if model not in results.runs:
        reason = results.skipped.get(model, msg("It is not among the models compared."))
        st.info(safe(msg("{name}: {reason}", name=MODELS[model].name, reason=reason)))
    return model in results.runs


def screening_of(scene: Scene) -> Screening | None:
    """The screening of the shown target's drivers on the training rows; None where it has none from the table."""
    plan, target = scene.results.plan, scene.results.target
    if not plan.drivers[target] or not set(plan.drivers[target]) <= set(plan.inputs):
        return None
    history = History(plan, plan.final.train, plan.ordered)
    return history.screening(target, history.sample(target, False, {}))


def against_the_paper(scene: Scene) -> None:
    study, provenance = scene.workspace.study, scene.workspace.provenance
    own = provenance.kind == "paper" and not provenance.edited
    same = msg("Yes") if own else msg("No")
    rows = [(claim.what, claim.published, claim.ours(scene.comparison), same) for claim in study.claims]
    header = [msg("Figure"), msg("Published (quoted)"), msg("Ours (computed)"), msg("Same data?")]
    sheet(Sheet(msg("Against the paper"), header, rows))
    if not own:
        st.markdown(_("The data are not the paper's, so the two columns can't be expected to agree."))
    bullets([*study.remarks, *provenance.about])
    st.caption(safe(msg("Quoted from: {paper}", paper=study.paper)))
