"""A figure as plain marks on settled axes, which Word, Excel, LaTeX and SVG can each draw without a browser."""

from dataclasses import dataclass
from typing import Literal

from ....arrays import Floats
from .axes import Axis

INK = "#1F2933"
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
Marker = Literal["circle", "square", "diamond", "triangle", "x"]


@dataclass(frozen=True, eq=False)
class Series:
    """A line with or without dots, or the area from `base` up to `y`. One with no `name` is not in the legend.

    A `shade` fills the panel's height between its two `x`. NaN is a gap.
    """

    kind: Literal["shade", "band", "bar", "line"]
    name: str
    x: Floats
    y: Floats
    base: Floats
    colour: str
    opacity: float = 1.0
    dash: str | None = None
    thin: bool = False
    marker: Marker | None = None
    hollow: bool = False
    small: bool = False


@dataclass(frozen=True, eq=False)
class Panel:
    """`y` is always the axis of values, which runs across the page if the panel is `sideways`."""

    heading: str
    x: Axis
    y: Axis
    series: list[Series]
    sideways: bool = False
    stacked: bool = False

    @property
    def named(self) -> list[Series]:
        return [series for series in self.series if series.name]

    @property
    def bar_rows(self) -> int:
        """The bars, and the gaps between their groups."""
        return len(self.x.names) * (1 + (1 if self.stacked else len(self.of_kind("bar"))))

    def of_kind(self, kind: str) -> list[Series]:
        return [series for series in self.series if series.kind == kind]


@dataclass(frozen=True, eq=False)
class Drawing:
    title: str
    panels: list[Panel]
