"""The Share dialog."""

from contextlib import suppress
from copy import copy

import streamlit as st

from engine.errors import InputError
from engine.report.export import stem_of
from engine.sharing.links import abridged, digest_of, fits, pack_link, to_token
from engine.sharing.snapshot import to_file
from engine.text import _

from ..display import download, problem
from ..state import Workspace, visitor
from .hosting import disk_lasts, on_this_machine, store


def share_button(workspace: Workspace) -> None:
    if st.button(_("Share"), icon=":material/share:", type="primary"):
        st.dialog(_("Share this analysis"), width="medium")(_dialog)(workspace)


def _dialog(workspace: Workspace) -> None:
    visitor().speak()
    # One secret for every version of the table, so that deleting it leaves no copy behind.
    secret = digest_of(visitor().secret + workspace.lineage)
    try:
        if st.session_state.get("delete-link"):
            deleted(store().delete(secret))
            return
        snapshot = workspace.issued_now()
        packed = pack_link(snapshot)
    except InputError as error:
        problem(error.message)
        return
    key = None
    try:
        short = packed if fits(packed) else pack_link(abridged(snapshot))
        if fits(short):
            _show_link(f"a={to_token(short)}")
            st.caption(_("The link itself holds the whole analysis. Nothing is stored on this server."))
            if short != packed:
                st.caption(_("To fit, it records only the main target's forecasts as issued. The file has them all."))
        elif disk_lasts():
            key = store().save(packed, secret)
            _show_link(f"k={key}")
            st.caption(_("The analysis is stored on this server."))
        else:
            st.info(
                _(
                    "This analysis is too large to fit in a link, and this server has no lasting disk to keep it on. "
                    "Send the analysis file instead."
                )
            )
    except InputError as error:
        problem(error.message)
    with suppress(InputError):
        _offer_deletion(secret, key)
    file_button(workspace)
    st.caption(_("The file holds the same analysis. Upload it to any Fewcast, or give it to the command line."))


def _offer_deletion(secret: str, shown: str | None) -> None:
    """`shown` is the key of the link above."""
    if not (keys := store().copies(secret)):
        return
    if keys != [shown]:
        st.caption(_("Copies of this table that you have stored on this server: {count}.", count=len(keys)))
        listed(keys)
    st.caption(_("To delete every copy later, keep this second link to yourself:"))
    st.code(f"{st.context.url}?delete={secret}", language=None, wrap_lines=True)
    st.button(_("Delete it now"), key="delete-link", icon=":material/delete:")


def deleted(keys: list[str]) -> None:
    st.success(_("The analysis has been deleted. These links no longer open:"))
    listed(keys)


def listed(keys: list[str]) -> None:
    st.code("\n".join(f"{st.context.url}?k={key}" for key in keys), language=None, wrap_lines=True)


def _show_link(query: str) -> None:
    st.markdown(_("Anyone with this link sees the data and the results."))
    st.code(f"{st.context.url}?{query}", language=None, wrap_lines=True, height=110 if len(query) > 200 else "content")
    if on_this_machine():
        st.warning(
            _(
                "Fewcast is running on your own machine, so this link works only here. To share it with others, "
                "host Fewcast as docs/hosting.md describes, or send the analysis file."
            )
        )


def file_button(workspace: Workspace, width: str = "content") -> None:
    # The click is served on another thread, when the page may have moved on.
    shown = copy(workspace)
    download(
        _("Analysis file"), f"{stem_of(workspace.snapshot())}.fewcast", lambda: to_file(shown.issued_now()), width=width
    )
