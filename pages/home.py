"""What Fewcast does, and the ways in."""

import streamlit as st

from datasets.catalogue import STUDIES, YOUR_DATA
from datasets.showcase import DATASET, showcase
from datasets.study import Dataset, Study
from datasets.worked_plan import worked_plan
from engine.models import MODELS
from engine.tables.source import KIND_LABELS
from engine.text import _, glossary, msg
from pages.ui.chrome import on_phone
from pages.ui.display import BADGE_COLOURS, chart, safe
from pages.ui.shell.header import header
from pages.ui.shell.main import main, pages
from pages.ui.state import visitor

CHART_HEIGHT = 310


def render() -> None:
    header("Fewcast")
    menu = pages()
    words, picture = st.columns([2, 3], gap="large")
    with words:
        st.header(_("Forecasts you can defend, from ten to sixty rows"), anchor=False)
        for step, detail in (
            (_("Upload a table"), _("A short record, such as yearly water use, with any columns that may explain it.")),
            (
                _("See what can be trusted"),
                _(
                    "{count} methods are tested on years they never saw.",
                    count=sum(not model.on_request for model in MODELS.values()),
                ),
            ),
            (_("Forecast and share"), _("Get a forecast with its range, and send the whole analysis as a link.")),
        ):
            st.markdown(f"**{step}**  \n{detail}")
        with st.container(horizontal=True):
            if st.button(_("Forecast your own data"), type="primary", icon=":material/upload_file:"):
                st.switch_page(menu["your_data"])
            plan = _("Demand by sector to 2030, in two illustrative scenarios, against caps.")
            if st.button(_("See a worked plan"), icon=":material/assignment:", help=plan):
                visitor().workspace(YOUR_DATA).restore(worked_plan())
                st.switch_page(menu["your_data"])
    place = picture.container(
        height="content" if on_phone() else CHART_HEIGHT + 50, border=False, gap="xsmall", key="showcase"
    )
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
    # Last, so that the rest is on screen while it is computed.
    with place:
        _showcase()


def _showcase() -> None:
    glossary.set(DATASET.names)
    chart(showcase().update_layout(height=CHART_HEIGHT), key="showcase-chart")
    about = msg("{table}. Computed by Fewcast, with its default settings.", table=DATASET.name)
    st.markdown(f"{_badge(DATASET)} :gray[:small[{safe(about)}]]")


def _badge(dataset: Dataset) -> str:
    return f":{BADGE_COLOURS[dataset.kind]}-badge[{KIND_LABELS[dataset.kind]}]"


def _card(study: Study) -> None:
    st.markdown(f"**{study.title}**  \n:gray[{MODELS[study.rivals[0]].name}]")
    st.markdown(str(study.question))
    st.space("stretch")
    st.markdown(_badge(study.datasets[0]))


if __name__ == "__main__":
    main()
