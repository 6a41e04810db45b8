"""Opens what someone else has shared."""

from dataclasses import replace

import streamlit as st

from datasets.catalogue import DATASETS, STUDIES, YOUR_DATA
from engine.errors import InputError
from engine.groups.comparison import typical_plan
from engine.sharing.links import from_token, key_of
from engine.sharing.snapshot import DAMAGED, Snapshot, unpack
from engine.text import _

from ..display import problem
from ..state import visitor
from .hosting import store

PAGES = {study.id: study for study in (YOUR_DATA, *STUDIES)}


def receive_link() -> None:
    guest, query = visitor(), st.query_params
    try:
        if "delete" in query:
            _offer_deletion(query["delete"])
        link = query.get("a", query.get("k"))
        if link is not None and link != guest.opened_link:
            guest.arrival = checked(unpack(from_token(link) if "a" in query else store().load(link)))
            guest.opened_link = link
    except InputError as error:
        problem(error.message)
        # The page's own table must not pass for what was sent.
        st.button(_("Carry on without it"), on_click=query.clear)
        st.stop()


def checked(snapshot: Snapshot) -> Snapshot:
    """With its bundled table put back, and its settings within the limits that the widgets have."""
    source, provenance = snapshot.source, snapshot.source.provenance
    dataset = DATASETS.get(provenance.dataset or "")
    if snapshot.page not in PAGES or not (source.tables or dataset):
        raise InputError(DAMAGED)
    if dataset is None:
        source = replace(source, provenance=replace(provenance, kind="upload", dataset=None))
    elif source.tables:
        edited = [table.values.tobytes() for table in source.tables.values()] != [dataset.table.values.tobytes()]
        source = replace(source, provenance=replace(dataset.source.provenance, edited=edited))
    else:
        source = dataset.source
    typical_plan(source, snapshot.analysis)
    return replace(snapshot, source=source)


def settle() -> str | None:
    """Move an analysis that has arrived into its page's workspace, and name that page."""
    guest = visitor()
    snapshot, guest.arrival = guest.arrival, None
    if snapshot:
        guest.workspace(PAGES[snapshot.page]).restore(snapshot)
    return snapshot.page if snapshot else None


def _offer_deletion(secret: str) -> None:
    store().load(key_of(secret))
    st.subheader(_("Delete a shared analysis"), anchor=False)
    st.markdown(_("Its data will be removed from this server, and its link will stop working."))
    if st.button(_("Delete it"), type="primary"):
        store().delete(secret)
        st.success(_("The analysis has been deleted."))
    st.stop()
