"""The first screen: the answer, one chart and the scoreboard."""

from functools import partial

import streamlit as st

from engine.forecasting.notes import cautions
from engine.report.figures.comparison import main_chart
from engine.report.figures.forecast import answer_chart
from engine.report.sheets.comparison import sat_out, scoreboard, scoreboard_notes, what_was_read
from engine.report.sheets.forecasting.forecast import answer
from engine.text import Message, _, msg
from engine.validation.verdict import verdict

from ..chrome import on_phone
from ..display import bullets, cells, chart, csv_button, safe
from ..forecast.outlook import current_forecast
from ..widgets import folded, pick_several, popover
from .scene import Scene
from .verdict import verdict_box


def overview(scene: Scene) -> None:
    workspace, results = scene.workspace, scene.results
    if workspace.study.paper:
        verdict_box(workspace, workspace.study.answer(scene.comparison, results.target) or verdict(results))
        chart(main_chart(results, scene.lines), key="main-chart")
    else:
        _answer(scene)
    board = scoreboard(results)
    with st.container(gap="xsmall", key="scoreboard"):
        cells(board, rows=9)
        with st.container(horizontal=True, wrap=on_phone(), vertical_alignment="center"):
            st.caption(safe(*scoreboard_notes(results)))
            lines = partial(_line_choice, scene)
            popover(_("Lines in the charts"), "line-choice", lines, type="tertiary", icon=":material/show_chart:")
            csv_button(board)
    if results.skipped:
        with st.expander(_("Models that sat out: {count}", count=len(results.skipped)), type="compact"):
            bullets(msg("{name}: {reason}", name=name, reason=reason) for name, reason in sat_out(results).rows)
    own = workspace.provenance.kind == "upload"
    folded(_("What we read"), "reading", lambda: bullets(what_was_read(results)), expanded=own, type="compact")


def _answer(scene: Scene) -> None:
    """The forecast first, then the model to use, and the comparison as its evidence."""
    workspace, comparison, results = scene.workspace, scene.comparison, scene.results
    forecast = current_forecast(workspace, comparison)
    with st.container(border=True, gap="xsmall", key="answer"):
        if isinstance(forecast, Message):
            st.caption(safe(forecast))
        else:
            sentences = answer(forecast, results.target)
            lead = "  \n".join(f"**{safe(sentence)}**" for sentence in sentences)
            st.markdown(f"##### {safe(*sentences)}" if len(sentences) == 1 else lead, anchors=False)
            no_range = [reason] if (reason := forecast.futures[0].paths[results.target].no_range) else []
            if doubts := [*cautions(forecast, results.target), *no_range]:
                st.markdown(f":orange[:material/warning:] {safe(*doubts)}")
        sentences = [*comparison.advised(forecast), *verdict(results)]
        verdict_box(workspace, sentences, border=False, why=comparison.advice.detail)
    if isinstance(forecast, Message):
        chart(main_chart(results, scene.lines), key="main-chart")
    else:
        chart(answer_chart(results, scene.lines, forecast), key="main-chart")


def _line_choice(scene: Scene) -> None:
    names = {name: scene.results.runs[name].model.name for name in scene.results.ranking}
    pick_several(_("Models to draw"), "lines", names, scene.lines, lambda new: scene.workspace.change_view(lines=new))
