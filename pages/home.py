"""What Fewcast does, and the ways in."""

import streamlit as st

from datasets.catalogue import STUDIES
from datasets.study import Study
from engine.models import MODELS
from engine.tables.source import KIND_LABELS
from engine.text import _
from pages.ui.display import BADGE_COLOURS
from pages.ui.shell.header import header
from pages.ui.shell.main import main, pages


def render() -> None:
    header("Fewcast")
    menu = pages()
    st.header(_("Forecasts you can defend, from ten to sixty rows"), anchor=False)
    with st.grid(3, min_column_width=240):
        for step, detail in (
            (_("Upload a table"), _("A short record, such as yearly water use, with any columns that may explain it.")),
            (_("See what can be trusted"), _("{count} methods are tested on years they never saw.", count=len(MODELS))),
            (_("Forecast and share"), _("Get a forecast with its range, and send the whole analysis as a link.")),
        ):
            st.markdown(f"**{step}**  \n{detail}")
    if st.button(_("Forecast your own data"), type="primary", icon=":material/upload_file:"):
        st.switch_page(menu["your_data"])
    st.subheader(_("Five published studies, run again"), anchor=False)
    with st.grid(5, min_column_width=210, border=True):
        for study in STUDIES:
            with st.container(height="stretch", gap="xsmall"):
                _card(study)
                st.page_link(menu[study.id], label=_("Open the study"), icon=":material/arrow_forward:")
    with st.grid(3, min_column_width=240):
        for icon, rule, detail in (
            ("visibility_off", _("Test years stay unseen"), _("Scaling, screening and tuning use training rows only.")),
            ("straighten", _("A plain baseline always runs"), _("When nothing beats it, the page says so.")),
            ("label", _("Every number is labelled"), _("Computed or quoted; measured, stand-in or simulated.")),
        ):
            st.markdown(f":material/{icon}: **{rule}**  \n:gray[{detail}]")


def _card(study: Study) -> None:
    kind = study.datasets[0].kind
    st.markdown(f"**{study.title}**  \n:gray[{MODELS[study.rivals[0]].name}]")
    st.markdown(str(study.question))
    st.space("stretch")
    st.markdown(f":{BADGE_COLOURS[kind]}-badge[{KIND_LABELS[kind]}]")


if __name__ == "__main__":
    main()
