"""Every file that results can be saved as, made in memory and in the current language."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING

from ...comparing.comparison import Comparison
from ...errors import InputError
from ...groups.comparison import GroupComparison
from ...sharing.snapshot import Snapshot, to_file
from ...tables.source import Provenance
from ...text import msg
from ..sheets.tidy import main_table
from .delimited import to_csv

if TYPE_CHECKING:
    from .document import Document


@dataclass(frozen=True, eq=False)
class Export:
    """`results` of the analysis in `snapshot`. `featured` models are drawn in the main charts.

    Each format imports what it needs, so that nobody waits for a library that only a download uses.
    """

    results: Comparison | GroupComparison
    snapshot: Snapshot
    featured: tuple[str, ...] = ()

    @property
    def provenance(self) -> Provenance:
        return self.snapshot.source.provenance_of(self.snapshot.view.group)

    def content(self, suffix: str) -> bytes:
        return FORMATS[suffix](self)

    def write(self, path: Path) -> None:
        """The file is written whole and then renamed, so a failure leaves an earlier one as it was."""
        content, draft = self.content(format_of(path)), path.with_name(f".{token_hex(8)}.tmp")
        try:
            draft.write_bytes(content)
            draft.replace(path)
        except OSError:
            draft.unlink(missing_ok=True)
            raise _unwritable(path) from None

    def document(self) -> "Document":
        from .contents import comparison_document
        from .group_contents import groups_document

        if isinstance(self.results, GroupComparison):
            return groups_document(self.results)
        return comparison_document(self.results, self.provenance, self.featured)


def format_of(path: Path) -> str:
    """Refuses a path that can't be an export, which is worth knowing before a long run."""
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        suffixes = tuple(f".{name}" for name in FORMATS)
        raise InputError(msg("An export's name must end in one of: {suffixes}.", suffixes=suffixes))
    if not path.parent.is_dir():
        raise _unwritable(path)
    return suffix


def _unwritable(path: Path) -> InputError:
    return InputError(msg("The file {path} can't be written.", path=str(path)))


def _workbook(export: Export) -> bytes:
    from .excel import to_workbook

    return to_workbook(export.document())


def _report(export: Export) -> bytes:
    from .webpage import to_html

    return to_html(export.document())


FORMATS: dict[str, Callable[[Export], bytes]] = {
    "xlsx": _workbook,
    "html": _report,
    "csv": lambda export: to_csv(main_table(export.results), export.provenance),
    "fewcast": lambda export: to_file(export.snapshot),
}
