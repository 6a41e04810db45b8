"""The Export menu."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine.comparing.comparison import Comparison
from engine.groups.comparison import GroupComparison
from engine.report.export import APPENDICES, Export, stem_of
from engine.text import _

from ..display import download
from ..shell.share import file_button
from ..state import Workspace, visitor
from ..widgets import bound, popover, switch


def export_menu(workspace: Workspace, comparison: Comparison | GroupComparison) -> None:
    popover(_("Export"), "export", partial(_menu, workspace, comparison), icon=":material/download:")


def _menu(workspace: Workspace, comparison: Comparison | GroupComparison) -> None:
    guest, snapshot, study = visitor(), workspace.snapshot(), workspace.study
    export = Export(comparison, snapshot, snapshot.view.lines or study.rivals, guest.appendices)
    absent = {"tests", "models", "study"}
    if isinstance(comparison, Comparison):
        answer = study.answer(comparison, comparison.main.target)
        exhibits = partial(study.exhibits, comparison, snapshot.view)
        export = replace(export, exhibits=exhibits, answer=(study.question, *answer) if answer else ())
        absent = set() if study.figures else {"study"}
    formats = {
        "docx": _("Word chapter"),
        "xlsx": _("Excel workbook"),
        "html": _("HTML report"),
        "zip": _("Paper bundle (LaTeX)"),
    }
    for suffix, label in formats.items():
        download(label, f"{stem_of(snapshot)}.{suffix}", partial(export.content, suffix), width="stretch")
    file_button(workspace, width="stretch")
    _appendices([name for name in APPENDICES if name not in absent])
    switch(
        _("The camera above each chart saves it as"),
        "image-format",
        {"png": "PNG", "svg": "SVG"},
        guest.image_format,
        lambda chosen: setattr(guest, "image_format", chosen),
    )


def _appendices(offered: list[str]) -> None:
    guest = visitor()
    choosing = bound(
        "appendices", guest.appendices is not None, lambda on: setattr(guest, "appendices", () if on else None)
    )
    usual = _("Otherwise the chapter has none, the report has the methods, and the workbook has all.")
    st.toggle(_("Choose the appendices"), help=usual, **choosing)
    if guest.appendices is not None:
        chosen = [name for name in offered if name in guest.appendices]
        labels = {name: str(APPENDICES[name]) for name in offered}
        picking = bound("chosen-appendices", chosen, lambda names: setattr(guest, "appendices", tuple(names)))
        st.pills(
            _("Choose the appendices"),
            offered,
            selection_mode="multi",
            format_func=labels.__getitem__,
            label_visibility="collapsed",
            width=320,
            **picking,
        )
