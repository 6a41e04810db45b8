"""The Export menu."""

from functools import partial

from engine.comparing.comparison import Comparison
from engine.groups.comparison import GroupComparison
from engine.report.export import Export
from engine.text import _

from ..display import download
from ..shell.share import file_button
from ..state import Workspace, visitor
from ..widgets import popover, switch


def export_menu(workspace: Workspace, comparison: Comparison | GroupComparison) -> None:
    guest = visitor()
    export = Export(comparison, workspace.snapshot(), workspace.view.lines or workspace.study.rivals)

    def menu() -> None:
        for label, suffix in ((_("Excel workbook"), "xlsx"), (_("HTML report"), "html")):
            download(label, f"fewcast-{workspace.study.id}.{suffix}", partial(export.content, suffix), width="stretch")
        file_button(workspace, width="stretch")
        switch(
            _("The camera above each chart saves it as"),
            "image-format",
            {"png": "PNG", "svg": "SVG"},
            guest.image_format,
            lambda chosen: setattr(guest, "image_format", chosen),
        )

    popover(_("Export"), "export", menu, icon=":material/download:")
