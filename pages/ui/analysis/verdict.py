"""The verdict, and the choice of the target that it is about: the same for one series and for all groups."""

from collections.abc import Sequence

import streamlit as st

from engine.text import Message, _, msg

from ..chrome import on_phone
from ..display import safe
from ..state import Workspace
from ..widgets import named, pick


def target_choice(workspace: Workspace, targets: Sequence[str], shown: str) -> None:
    if len(targets) > 1:
        width = 350 if on_phone() else 250
        pick(
            _("Show"),
            "shown-target",
            named(targets),
            shown,
            lambda name: workspace.change_view(target=name),
            label_visibility="collapsed",
            width=width,
        )


def verdict_box(
    workspace: Workspace, sentences: Sequence[Message], border: bool = True, why: Sequence[Message] = ()
) -> None:
    first, *rest = sentences
    if workspace.provenance.kind == "simulated":
        rest.append(msg("The data are simulated, so this is no evidence of real accuracy."))
    with st.container(border=border, key="verdict"):
        st.markdown(f"**{safe(first)}** {safe(*rest)}", help=safe(*why) or None)
