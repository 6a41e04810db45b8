"""What an export says, before it is laid out as a workbook or as a report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import plotly.graph_objects as go

from ...sheet import Sheet
from ...tables.source import Provenance
from ...text import Message, _, show


@dataclass(frozen=True)
class Text:
    """Sentences that make one paragraph, or the items of a list."""

    style: Literal["heading", "verdict", "paragraph", "note", "equation", "list", "references"]
    parts: Sequence[str | Message | None]

    @property
    def paragraphs(self) -> list[str]:
        parts = [show(part) for part in self.parts if part]
        return parts if self.style in ("list", "references") or not parts else [" ".join(parts).replace("。 ", "。")]


@dataclass(frozen=True)
class Figures:
    """For the report. They are drawn only when it asks."""

    draw: Callable[[], Sequence[go.Figure]]


@dataclass(frozen=True)
class Chart:
    """For the workbook: a sheet with a native chart of it. `series` are line styles by heading; None is dots."""

    sheet: Sheet
    kind: Literal["line", "bar"]
    series: Mapping[str | Message, Mapping[str, Any] | None]
    rows: int | None = None


@dataclass(frozen=True)
class Only:
    """A block that suits just one of the two formats."""

    suffix: Literal["xlsx", "html"]
    block: "Block"


class Shaded(Sheet):
    """Gains in percent, which the workbook colours as a heat map."""


Block = Text | Sheet | Figures | Chart | Only


@dataclass(frozen=True)
class Section:
    """A worksheet, or a part of the report."""

    title: str | Message
    blocks: Sequence[Block]
    minor: bool = False

    def blocks_for(self, suffix: str) -> list[Block]:
        """Without the other format's blocks, and without empty tables and paragraphs."""
        kept = [block for block in self.blocks if not isinstance(block, Only) or block.suffix == suffix]
        blocks = [block.block if isinstance(block, Only) else block for block in kept]
        return [block for block in blocks if not _is_empty(block)]


@dataclass(frozen=True)
class Document:
    title: Message
    provenance: Provenance
    sections: Sequence[Section]

    def labelled(self, title: str | Message) -> str:
        """Tables and figures get copied out, so each one says if its data are simulated or a stand-in."""
        if self.provenance.kind in ("simulated", "stand-in"):
            return _("{name}: {reason}", name=self.provenance.label, reason=str(title))
        return str(title)


def _is_empty(block: Block) -> bool:
    return (isinstance(block, Sheet) and not block.rows) or (isinstance(block, Text) and not any(block.parts))
