"""Each model's equations, uses, failings and source, and how they are all judged."""

from functools import partial

import streamlit as st

from engine.models import MODELS
from engine.models.base import Model
from engine.report.comparison_sheets import GRADES_NOTE
from engine.report.methodology import MEASURES, PROCEDURE, declared_settings
from engine.text import _
from pages.ui.display import bullets, safe
from pages.ui.header import header
from pages.ui.shell import main
from pages.ui.widgets import folded


def render() -> None:
    header(_("Methods"))
    models, rules = st.columns([3, 2], gap="large")
    with models:
        st.subheader(_("The models"), anchor=False)
        for model in MODELS.values():
            folded(str(model.name), model.id, partial(_entry, model), expanded=model.id == "recommended")
    with rules:
        st.subheader(_("How they are judged"), anchor=False)
        for heading, text in PROCEDURE:
            st.markdown(f"**{heading}**  \n{safe(text)}")
        st.subheader(_("The measures"), anchor=False)
        for equation in MEASURES:
            st.latex(equation, width="content")
        st.caption(safe(GRADES_NOTE))


def _entry(model: Model) -> None:
    about = model.about
    st.markdown(safe(about.idea))
    for equation in about.equations:
        st.latex(equation)
    for heading, text in (
        (_("When to use it"), about.use),
        (_("When it fails"), about.fails),
        (_("Where we depart from the paper"), about.departs),
        (_("Source"), about.source),
    ):
        if text:
            st.markdown(f"**{heading}**  \n{safe(text)}")
    if model.settings:
        st.markdown(f"**{_('Settings')}**")
        bullets(declared_settings(model))
    st.caption(_("Its id on the command line and in Python: {id}", id=f"`{model.id}`"))


if __name__ == "__main__":
    main()
