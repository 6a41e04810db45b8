"""Forecasts as issued, held against what happened and against what is computed now."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from ..groups.comparison import GroupComparison
from .issues import LINK_DIGITS, PLAN, AnyComparison, Issue, issues_of
from .snapshot import Snapshot
from .updating import observations


@dataclass(frozen=True)
class Entry:
    """One issued number with its range. `start` is the first period of the forecast that it was part of."""

    group: str
    target: str
    scenario: str
    time: str
    issued: float | None
    low: float | None
    high: float | None
    model: str
    start: str
    date: str
    release: str
    afresh: bool

    @property
    def planned(self) -> bool:
        return self.model == PLAN

    @property
    def series(self) -> tuple[str, str, str, bool]:
        return self.group, self.target, self.scenario, self.planned

    @property
    def key(self) -> object:
        return self.series, self.time


@dataclass(frozen=True)
class Outcome(Entry):
    """`within` is whether `observed` fell in the range, if there was one."""

    observed: float
    within: bool | None


@dataclass(frozen=True)
class Revision(Entry):
    """The same figure and range as they are computed now."""

    now: float | None
    now_low: float | None
    now_high: float | None

    @property
    def differs(self) -> bool:
        """By more than a link's rounding."""
        pairs = ((self.issued, self.now), (self.low, self.now_low), (self.high, self.now_high))
        return any(
            then != now
            if then is None or now is None
            else not math.isclose(then, now, rel_tol=10 ** (1 - LINK_DIGITS), abs_tol=1e-12)
            for then, now in pairs
        )


@dataclass(frozen=True, eq=False)
class Track:
    """What `snapshot` issued for the tables that `results` are of. `as_saved` says that nothing has been changed."""

    snapshot: Snapshot
    results: AnyComparison
    as_saved: bool = False

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """The track record: every earlier forecast for a period that has now been observed."""
        earlier = self._on_show(self.snapshot.earlier)
        seen = observations(self.snapshot.source, self.snapshot.analysis) if earlier else {}
        return tuple(
            Outcome(**vars(entry), observed=value, within=_within(entry, value))
            for entry in _entries(earlier)
            if (value := seen.get(entry.group, {}).get((entry.target, entry.time))) is not None
        )

    @cached_property
    def moves(self) -> tuple[Revision, ...]:
        """How each earlier forecast's last figure has moved, if it is still being forecast."""
        last = (
            entry
            for issue in self._on_show(self.snapshot.earlier)
            for entry in _entries([issue])
            if entry.time == issue.time[-1]
        )
        return tuple(self._revised(entry) for entry in last if entry.key in self._now)

    @cached_property
    def differences(self) -> tuple[Revision, ...]:
        """The forecasts that were saved beside today's, for each table where the same analysis now gives others."""
        entries = _entries(self._on_show(self.snapshot.issued)) if self.as_saved else ()
        revisions = [self._revised(entry) for entry in entries]
        changed = {each.group for each in revisions if each.differs}
        return tuple(each for each in revisions if each.group in changed)

    @property
    def computed_afresh(self) -> bool:
        """Whether the analysis was saved before forecasts were recorded, so that there is nothing to check against."""
        return self.as_saved and self.snapshot.release is None

    def values(self, group: str | None, always: bool = False) -> dict[str, Any]:
        """What one table's JSON adds. `always` gives a track record even if it is empty."""
        return ({"track_record": []} if always else {}) | self._values.get(group or "", {})

    @cached_property
    def _values(self) -> dict[str, dict[str, Any]]:
        found: dict[str, dict[str, Any]] = {}
        for name, entries in (("track_record", self.outcomes), ("moved", self.moves), ("as_issued", self.differences)):
            for plain in map(asdict, entries):
                found.setdefault(plain.pop("group"), {}).setdefault(name, []).append(plain)
        return found

    @cached_property
    def _groups(self) -> frozenset[str]:
        results = self.results
        return frozenset(results.outcomes if isinstance(results, GroupComparison) else [self.snapshot.group or ""])

    @cached_property
    def _now(self) -> dict[object, Entry]:
        return {entry.key: entry for entry in _entries(issues_of(self.results, self.snapshot.group))}

    def _on_show(self, issues: Iterable[Issue]) -> list[Issue]:
        return [issue for issue in issues if issue.group in self._groups]

    def _revised(self, entry: Entry) -> Revision:
        now = self._now.get(entry.key)
        value, low, high = (now.issued, now.low, now.high) if now else (None, None, None)
        return Revision(**vars(entry), now=value, now_low=low, now_high=high)


def _entries(issues: Iterable[Issue]) -> Iterator[Entry]:
    for issue in issues:
        when = (issue.time[0], issue.date, issue.release, issue.afresh)
        for each in issue.forecasts:
            for row, time in enumerate(issue.time):
                value, low, high = each.at(row)
                yield Entry(issue.group, each.target, each.scenario, time, value, low, high, each.model, *when)


def _within(entry: Entry, observed: float) -> bool | None:
    return None if entry.low is None or entry.high is None else entry.low <= observed <= entry.high
