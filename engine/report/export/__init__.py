"""Files made from a comparison, in memory and in the current language."""

from collections.abc import Sequence

from ...comparing.comparison import Comparison
from ...groups.comparison import GroupComparison
from ...tables.source import Provenance, Source
from .contents import comparison_document
from .document import Document
from .group_contents import groups_document


def export(suffix: str, comparison: Comparison, provenance: Provenance, featured: Sequence[str] = ()) -> bytes:
    """A workbook ("xlsx") or a report ("html"). `featured` models are drawn in the main charts."""
    return _written(suffix, comparison_document(comparison, provenance, featured))


def export_groups(suffix: str, comparison: GroupComparison, source: Source) -> bytes:
    """One workbook or report for all groups."""
    return _written(suffix, groups_document(comparison, source))


def _written(suffix: str, document: Document) -> bytes:
    # Imported here, so that a page doesn't wait for what only a download needs.
    from .excel import to_workbook
    from .webpage import to_html

    return {"xlsx": to_workbook, "html": to_html}[suffix](document)
