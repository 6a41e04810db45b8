"""The gauges of a lake or a reach as a two-stage cascade: runoff first, then sediment."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Self

import numpy as np

from engine.analysis import Analysis, Target
from engine.tables import Table, sources
from engine.validation.roles import early_rows, guess_target

# 沙 alone would also match places, such as the gauge 沙道观.
SEDIMENT = re.compile(
    r"(?<![a-z])(sed|load)|silt|[输泥含来出入]沙|沙量|^s(in|out)?(?![a-z])|(?<![a-z])(ss[cl]?|qs)(?![a-z])| s$",
    re.IGNORECASE,
)
RUNOFF = re.compile(r"runoff|flow|discharge|径流|流量|水量|来水|(?<![a-z])q(in|out)?(?![a-z])", re.IGNORECASE)
OUTLET = re.compile(r"(?<![a-z])[qs]?out(let|flow)?(?![a-z])|(?<![a-z])mouth|出口|出湖|出库", re.IGNORECASE)


@dataclass(frozen=True)
class Gauges:
    """Which columns flow in and which flow out. Without `outlet_sediment` there is only the first stage."""

    inflow_runoff: tuple[str, ...]
    outlet_runoff: str
    inflow_sediment: tuple[str, ...] = ()
    outlet_sediment: str | None = None

    @classmethod
    def of(cls, analysis: Analysis) -> Self:
        """Read back from an analysis. Logarithms and lags are drivers, but they are not gauges."""
        first, *later = analysis.targets
        others = {first.name, *sources(analysis.preparation)}
        runoff = tuple(name for name in first.drivers or () if name not in others)
        second = next((target for target in later if first.name in (target.drivers or ())), None)
        if second is None:
            return cls(runoff, first.name)
        sediment = tuple(name for name in second.drivers or () if name not in {*others, *runoff})
        return cls(runoff, first.name, sediment, second.name)

    @classmethod
    def around(cls, table: Table, outlet_runoff: str, outlet_sediment: str | None) -> Self:
        """The two outlets are all that must be known: each other column is of the kind of the one it is most like."""
        others = [name for name in table.names if name not in (outlet_runoff, outlet_sediment)]
        sediment = [name for name in others if SEDIMENT.search(name)]
        runoff = [name for name in others if name not in sediment]
        if RUNOFF.search(outlet_runoff):
            runoff = [name for name in runoff if RUNOFF.search(name)] or runoff
        if outlet_sediment is None:
            return cls(tuple(runoff), outlet_runoff)
        if not (sediment and SEDIMENT.search(outlet_sediment)):
            sediment = _like_the_second(table, others, outlet_runoff, outlet_sediment)
            runoff = [name for name in others if name not in sediment]
        return cls(tuple(runoff), outlet_runoff, tuple(sediment), outlet_sediment)

    def with_outlets(self, table: Table, runoff: str, sediment: str | None) -> Self:
        """Inflows that were guessed are guessed again. Among chosen ones, a new outlet changes places with the old."""
        if self == self.around(table, self.outlet_runoff, self.outlet_sediment):
            return self.around(table, runoff, sediment)
        swaps = {runoff: self.outlet_runoff, sediment: self.outlet_sediment}
        inflow_runoff, inflow_sediment = (
            tuple(filter(None, (swaps.get(name, name) for name in names)))
            for names in (self.inflow_runoff, self.inflow_sediment)
        )
        return type(self)(inflow_runoff, runoff, inflow_sediment, sediment)

    def targets(self, derived: tuple[str, ...] = ()) -> tuple[Target, ...]:
        """The stages. An outlet is never an inflow, and the `derived` drivers join both stages."""
        outlets = (self.outlet_runoff, self.outlet_sediment)
        runoff = tuple(name for name in self.inflow_runoff if name not in outlets)
        first = Target(self.outlet_runoff, (*runoff, *derived))
        if self.outlet_sediment in (None, self.outlet_runoff):
            return (first,)
        sediment = (name for name in self.inflow_sediment if name not in (*outlets, *runoff))
        return first, Target(str(self.outlet_sediment), (*runoff, *sediment, *derived, self.outlet_runoff))


def guess_gauges(table: Table) -> Gauges:
    """By the columns' names. Unless one is called the outlet, it is the gauge that carries the most water."""
    sediment = [name for name in table.names if SEDIMENT.search(name)]
    others = [name for name in table.names if name not in sediment]
    runoff = [name for name in others if RUNOFF.search(name)] or (others if len(sediment) > 1 else [])
    if not runoff:
        return Gauges.around(table, guess_target(table), None)
    named = [name for name in runoff if OUTLET.search(name)]
    volumes = dict(zip(table.names, np.nansum(early_rows(table), axis=0), strict=True))
    outlet = named[0] if len(named) == 1 else max(runoff, key=volumes.__getitem__)
    candidates = [name for name in sediment if named == [outlet] and OUTLET.search(name)] or sediment
    twin = max(reversed(candidates), key=lambda name: _likeness(outlet, name), default=None)
    return Gauges.around(table, outlet, twin)


def _like_the_second(table: Table, others: list[str], first: str, second: str) -> list[str]:
    """By their names, if those part them evenly; otherwise by the layout: in pairs, or in two blocks."""
    by_name = [name for name in others if _likeness(name, second) > _likeness(name, first)]
    if 2 * len(by_name) == len(others):
        return by_name
    apart = table.position(second) - table.position(first)
    if abs(apart) == 1:
        return [name for name in others if (table.position(name) - table.position(second)) % 2 == 0]
    half = len(others) // 2
    return others[len(others) - half :] if apart > 0 else others[:half]


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first.lower(), second.lower()).ratio()


def guess_cascade(table: Table) -> Analysis:
    return Analysis(guess_gauges(table).targets())
