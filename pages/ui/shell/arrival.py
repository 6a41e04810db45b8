"""Opens what someone else has shared."""

from dataclasses import replace

import streamlit as st

from datasets.catalogue import DATASETS, STUDIES, YOUR_DATA
from engine.comparing.aside import applicable_plan
from engine.errors import InputError
from engine.groups.comparison import typical_plan
from engine.sharing.links import GONE, from_token
from engine.sharing.snapshot import DAMAGED, Snapshot, unpack
from engine.text import _

from ..display import problem
from ..state import visitor
from .hosting import store
from .share import deleted, listed

PAGES = {study.id: study for study in (YOUR_DATA, *STUDIES)}


def receive_link() -> None:
    guest, query = visitor(), st.query_params
    try:
        if "delete" in query:
            _offer_deletion(query["delete"])
        if (link := _link()) is not None and link != guest.opened_link:
            snapshot = checked(unpack(from_token(link) if "a" in query else store().load(link)))
            guest.arrival, guest.opened_link = (snapshot, link), link
    except InputError as error:
        problem(error.message)
        # The page's own table must not pass for what was sent.
        st.button(_("Carry on without it"), on_click=query.clear)
        st.stop()


def checked(snapshot: Snapshot) -> Snapshot:
    """With its settings within the limits that the widgets have."""
    snapshot = with_table(snapshot)
    if snapshot.group is None:
        typical_plan(snapshot.source, snapshot.analysis)
    else:
        applicable_plan(snapshot.source.table(snapshot.group), snapshot.analysis, group=snapshot.group)
    return snapshot


def with_table(snapshot: Snapshot) -> Snapshot:
    """With its bundled table put back, and no claim to be one that it isn't."""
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
    return replace(snapshot, source=source)


def settle() -> str | None:
    """Move an analysis that has arrived into its page's workspace, and name that page."""
    guest = visitor()
    arrival, guest.arrival = guest.arrival, None
    if arrival:
        guest.workspace(PAGES[arrival[0].page]).restore(*arrival)
    # The address holds a link only for as long as the page shows what the link holds.
    if (link := _link()) and not guest.shows(link):
        st.query_params.clear()
    return arrival[0].page if arrival else None


def _link() -> str | None:
    return st.query_params.get("a", st.query_params.get("k"))


def _offer_deletion(secret: str) -> None:
    if not (keys := store().copies(secret)):
        raise InputError(GONE)
    st.subheader(_("Delete a shared analysis"), anchor=False)
    if st.session_state.get("delete"):
        deleted(store().delete(secret))
    else:
        st.markdown(_("Its data will be removed from this server, and these links will stop working:"))
        listed(keys)
        st.button(_("Delete it"), type="primary", key="delete")
    st.stop()
