"""The Share dialog."""

import hashlib
from dataclasses import replace

import streamlit as st

from engine.errors import InputError
from engine.sharing.links import MAX_TOKEN_CHARACTERS, key_of, to_token
from engine.sharing.snapshot import pack, to_file
from engine.text import _

from ..display import download, problem
from ..state import Workspace, visitor
from .hosting import disk_lasts, on_this_machine, store


def share_button(workspace: Workspace) -> None:
    if st.button(_("Share"), icon=":material/share:", type="primary"):
        st.dialog(_("Share this analysis"), width="medium")(_dialog)(workspace)


def _dialog(workspace: Workspace) -> None:
    visitor().speak()
    snapshot = workspace.snapshot()
    if workspace.dataset and not workspace.provenance.edited:
        provenance = replace(workspace.provenance, name="", about=())
        snapshot = replace(snapshot, source=replace(snapshot.source, tables={}, provenance=provenance))
    try:
        packed = pack(snapshot)
    except InputError as error:
        problem(error.message)
        return
    try:
        if len(token := to_token(packed)) <= MAX_TOKEN_CHARACTERS:
            _show_link(f"a={token}")
            st.caption(_("The link itself holds the whole analysis. Nothing is stored on this server."))
        elif disk_lasts():
            _stored_link(packed)
        else:
            st.info(
                _(
                    "This analysis is too large to fit in a link, and this server has no lasting disk to keep it on. "
                    "Send the analysis file instead."
                )
            )
    except InputError as error:
        problem(error.message)
    file_button(workspace)
    st.caption(_("The file holds the same analysis. Upload it to any Fewcast, or give it to the command line."))


def _stored_link(packed: bytes) -> None:
    stored, digest = visitor().stored, hashlib.sha256(packed).digest()
    if st.session_state.get("delete-link"):
        store().delete(stored.pop(digest))
        st.success(_("The analysis has been deleted."))
        return
    if digest not in stored or not store().holds(key_of(stored[digest])):
        stored[digest] = store().save(packed)
    _show_link(f"k={key_of(stored[digest])}")
    st.caption(_("The analysis is stored on this server. To delete it later, keep this second link to yourself:"))
    st.code(f"{st.context.url}?delete={stored[digest]}", language=None, wrap_lines=True)
    st.button(_("Delete it now"), key="delete-link", icon=":material/delete:")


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
    snapshot = workspace.snapshot()
    download(_("Analysis file"), f"{workspace.study.id}.fewcast", lambda: to_file(snapshot), width=width)
