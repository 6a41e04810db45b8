"""Shows what an upload is taken to be about, above its results, and asks where that is in doubt."""

import streamlit as st

from engine.tables.quoting import clip, few
from engine.text import Message, _, msg, show
from engine.validation.plan import Plan
from engine.validation.roles import computed_from, likely_targets, misadded_rows

from ..chrome import on_phone
from ..display import safe
from ..state import Workspace
from ..widgets import named, pick
from .choosing import choose_targets
from .controls import Controls, possible_targets

LONGEST_LABEL = 40


def target_bar(workspace: Workspace, plan: Plan | None, roles: Controls) -> bool:
    """Whether it drew a study's `roles` on the page, so that the sidebar must not."""
    study, unsettled = workspace.study, not workspace.view.confirmed
    if workspace.source is None or workspace.provenance.kind != "upload" or len(workspace.columns) < 2:
        return False
    table = workspace.source.table()
    if study.paper and unsettled and study.is_unsure_of(table):
        _ask_for_roles(workspace, plan, roles)
        return True
    names = [target.name for target in workspace.analysis.targets]
    untouched = unsettled and workspace.analysis.targets == study.analysis(table).targets
    template = study.template_of(table)
    if untouched and not template and len(likely := likely_targets(table)) > 1:
        _ask_for_target(workspace, likely)
    elif len(names) == 1:
        template_note = msg("The roles and the split are the template's.")
        _target(workspace, names[0], [template_note] if untouched and study.paper else _left_out(plan))
    elif untouched and study.paper:
        st.markdown(safe(msg("As in the template, the targets are: {names}.", names=few(names))))
    return False


def _choose(workspace: Workspace, name: str) -> None:
    choose_targets(workspace, name)
    _confirm(workspace)


def _confirm(workspace: Workspace) -> None:
    workspace.change_view(confirmed=True)


def _target(workspace: Workspace, target: str, notes: list[Message]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="target-bar"):
        st.markdown(f"**{_('What to forecast')}**", width="content")
        pick(
            _("What to forecast"),
            "forecast-target",
            named(possible_targets(workspace)),
            target,
            lambda name: choose_targets(workspace, name),
            label_visibility="collapsed",
            width="stretch" if on_phone() else 340,
        )
        if notes:
            st.caption(safe(*notes))


def _left_out(plan: Plan | None) -> list[Message]:
    if plan is None or (target := plan.analysis.targets[0]).drivers is not None:
        return []
    derived = computed_from(plan.table, plan.final.train, plan.table.position(target.name))
    count = len(derived.columns)
    left_out = msg("Columns left out because they give it away: {count}. See “What we read”.", count=count)
    return [left_out, *misadded_rows(plan.table, derived)] if count else []


def _ask_for_target(workspace: Workspace, likely: tuple[str, ...]) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="target-bar"):
        st.markdown(f":orange[:material/help: **{_('Which column do you want to forecast?')}**]", width="content")
        for number, name in enumerate(likely):
            st.button(
                safe(clip(show(name), LONGEST_LABEL)),
                key=f"likely-target-{number}",
                type="secondary" if number else "primary",
                on_click=_choose,
                args=(workspace, name),
            )
        st.button(_("Another"), type="tertiary", on_click=_confirm, args=(workspace,))


def _ask_for_roles(workspace: Workspace, plan: Plan | None, roles: Controls) -> None:
    with st.container(border=True, key="roles-step"):
        guess = _("This table is not laid out like the template, so these are guesses.")
        st.markdown(f":orange[:material/help: **{_('Which column is which?')}**] {guess}")
        with st.grid(2, min_column_width=300):
            roles(workspace, plan)
        st.button(_("These are right"), type="primary", on_click=_confirm, args=(workspace,))
