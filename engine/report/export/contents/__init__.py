"""What every document says: a short chapter, and then the appendices that were chosen."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from ....groups.comparison import GroupComparison
from ....sharing.track import Track
from ....sheet import Sheet
from ....text import msg
from ...sheets.track import track_parts
from .. import APPENDICES, Export
from ..document import Block, Document, Figures, Section, Text
from .appendices import appendix
from .chapter import chapter
from .group_appendices import group_appendix
from .group_chapter import group_chapter
from .subject import Subject


def document_of(export: Export, appendices: Collection[str]) -> Document:
    results, chosen = export.results, [name for name in APPENDICES if name in appendices]
    if isinstance(results, GroupComparison):
        title = msg("Forecasting {targets} by {group}", targets=tuple(results.targets), group=results.source.group)
        short, rest = group_chapter(results), [each for name in chosen for each in group_appendix(results, name)]
    else:
        subject = Subject(results, export.provenance, export.featured)
        title, short, rest = (
            subject.title,
            chapter(subject),
            [each for name in chosen for each in appendix(subject, name)],
        )
    track = [
        part if isinstance(part, Sheet) else Text("introduction", [part])
        for part in track_parts(Track(export.snapshot, results))
    ]
    *short, limits = short
    short += [Section(msg("Earlier forecasts against what happened"), track), limits]
    if "study" in chosen:
        rest.append(Section(APPENDICES["study"], list(_exhibits(export))))
    return Document(title, export.provenance, [*short, *(replace(section, appendix=True) for section in rest)])


def _exhibits(export: Export) -> Iterator[Block]:
    for exhibit in export.exhibits():
        yield exhibit if isinstance(exhibit, Sheet) else Figures([exhibit].copy)
