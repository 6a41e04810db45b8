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
SEDIMENT = re.compile(r"sed|silt|(?<![a-z])load|[输泥含来出入]沙|沙量|^s(in|out)?(?![a-z])", re.IGNORECASE)
RUNOFF = re.compile(r"runoff|flow|discharge|径流|流量|水量|来水|^q(in|out)?(?![a-z])", re.IGNORECASE)
OUTLET = re.compile(r"(?<![a-z])[qs]?out(let|flow)?(?![a-z])|出口|出湖|出库", re.IGNORECASE)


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
        target = guess_target(table)
        return Gauges(tuple(name for name in table.names if name != target), target)
    named = [name for name in runoff if OUTLET.search(name)]
    volumes = dict(zip(table.names, np.nansum(early_rows(table), axis=0), strict=True))
    outlet = named[0] if len(named) == 1 else max(runoff, key=volumes.__getitem__)
    inflows = tuple(name for name in runoff if name != outlet)
    if not sediment:
        return Gauges(inflows, outlet)
    candidates = [name for name in sediment if named == [outlet] and OUTLET.search(name)] or sediment
    twin = max(reversed(candidates), key=lambda name: SequenceMatcher(None, outlet.lower(), name.lower()).ratio())
    return Gauges(inflows, outlet, tuple(name for name in sediment if name != twin), twin)


def guess_cascade(table: Table) -> Analysis:
    return Analysis(guess_gauges(table).targets())
