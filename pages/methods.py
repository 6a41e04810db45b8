"""How the models are judged, and each one's equations, uses, failings and source."""

import re
from collections.abc import Iterable

import streamlit as st

from engine.models import MODELS
from engine.models.base import Model
from engine.report.sheets.comparison import GRADES_NOTE
from engine.report.sheets.methodology import MEASURES, PROCEDURE, declared_settings
from engine.text import _
from pages.ui.display import bullets, safe
from pages.ui.shell.header import header
from pages.ui.shell.main import main


def render() -> None:
    header(_("Methods"))
    models = sorted(MODELS.values(), key=lambda model: (not model.recommended, model.baseline))
    st.markdown(" · ".join(f"[{safe(model.name)}](#{model.id})" for model in models))
    st.header(_("How they are judged"), anchor="judging")
    with st.grid(3, min_column_width=260):
        for heading, text in PROCEDURE:
            st.markdown(f"**{heading}**  \n{safe(text)}")
    _formulas(MEASURES)
    st.caption(safe(GRADES_NOTE))
    st.header(_("The models"), anchor="models")
    for model in models:
        with st.container(border=True):
            _entry(model)


def _entry(model: Model) -> None:
    about = model.about
    st.subheader(f"{safe(model.name)} &ensp;`{model.id}`", anchor=model.id)
    mathematics, advice = st.columns([6, 5], gap="medium")
    with mathematics:
        st.markdown(safe(about.idea))
        for equation in about.equations:
            _formulas(re.split(r",?\s*\\qquad\s*", equation))
        st.caption(safe(about.source))
    with advice:
        for heading, text in (
            (_("When to use it"), about.use),
            (_("When it fails"), about.fails),
            (_("Where we depart from the paper"), about.departs),
        ):
            if text:
                st.markdown(f"**{heading}**  \n{safe(text)}")
    if model.settings:
        with st.expander(_("Settings"), type="compact"):
            bullets(declared_settings(model))


def _formulas(formulas: Iterable[str]) -> None:
    """Side by side while they fit. They are set inline, since only then can one break at its operators on a phone."""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        for formula in formulas:
            st.markdown(f"$\\displaystyle {formula.strip()}$", width="content")


if __name__ == "__main__":
    main()
