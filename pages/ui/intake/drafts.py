"""Takes a file from its bytes to the page's table, again after each mend."""

from dataclasses import replace
from typing import Any

from engine.errors import InputError
from engine.sharing.snapshot import from_file
from engine.tables import Ambiguous, ReadOptions, read_grid, sheet_names, write_csv
from engine.tables.source import Provenance, Source

from ..shell.arrival import checked
from ..state import Draft, Workspace, visitor


def receive(workspace: Workspace, provenance: Provenance, data: bytes) -> None:
    """A table or an analysis file, which is opened on the page that it was made on."""
    draft = workspace.draft = Draft(provenance, data)
    try:
        if snapshot := from_file(data):
            visitor().arrival, workspace.draft = checked(snapshot), None
            return
    except InputError as error:
        draft.problem, draft.data = error.message, b""
        return
    draft.sheets = sheet_names(data)
    reread(workspace, draft)


def current_draft(workspace: Workspace) -> Draft:
    """A bundled or shared table has no file behind it, so one is written for it when it is to be edited."""
    if workspace.draft is None:
        data, options = write_csv(workspace.table).encode(), ReadOptions("utf-8", decimal=".")
        provenance = replace(workspace.provenance, edited=True)
        workspace.draft = Draft(provenance, data, options, read_grid(data, options), adopted=True)
    return workspace.draft


def reread(workspace: Workspace, draft: Draft, **options: Any) -> None:
    """Cells mended by hand are kept unless the options change which cells there are."""
    draft.options = replace(draft.options, **options)
    if options.keys() & {"encoding", "sheet", "group"}:
        draft.grid = None
    try:
        if draft.grid is None:
            draft.grid, draft.shown = read_grid(draft.data, draft.options), None
            workspace.revision += 1
        source = Source.parse(draft.grid, draft.options, draft.provenance)
    except InputError as error:
        draft.problem, draft.unsettled = error.message, error.option if isinstance(error, Ambiguous) else None
        return
    if draft.adopted and workspace.source and source.table().names == workspace.source.table().names:
        workspace.source = source
    else:
        workspace.start(source)
    draft.problem, draft.unsettled, draft.adopted = None, None, True
