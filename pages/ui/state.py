"""Everything that one visitor has done. Widgets only show this state and change it, so it outlives page switches."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from datasets.catalogue import DATASETS
from datasets.study import Dataset, Study
from engine.analysis import Analysis, Target
from engine.comparing.comparison import Comparison
from engine.sharing.snapshot import Snapshot, View
from engine.tables import Grid, ReadOptions, Table
from engine.tables.prepare import Preparation, sources
from engine.tables.source import Provenance, Source
from engine.text import Message, glossary, language, msg


@dataclass
class Draft:
    """A table on its way in. `problem` is what stops it; until that is mended, the previous results stay."""

    provenance: Provenance
    data: bytes
    options: ReadOptions = field(default_factory=ReadOptions)
    grid: Grid | None = None
    problem: Message | None = None
    # The option of reading that would settle the problem.
    unsettled: str | None = None
    # Whether the page's table came from this draft, so that mending it keeps the roles.
    adopted: bool = False
    # The grid as the editor first showed it; the editor's changes are relative to this.
    shown: Grid | None = None
    sheets: tuple[str, ...] = ()


@dataclass
class Workspace:
    """One page's table, analysis and view."""

    study: Study
    source: Source | None = None
    analysis: Analysis = field(default_factory=lambda: Analysis(()))
    view: View = field(default_factory=View)
    draft: Draft | None = None
    # Counts fresh starts, so that uploaders and grids begin again.
    revision: int = 0
    # The latest result of each slow job with what it was made from, and the job that the user stopped.
    memos: dict[str, tuple[object, Any]] = field(default_factory=dict)
    stopped: object = None
    # The latest comparison, as far as it got.
    partial: Comparison | None = None

    @property
    def table(self) -> Table:
        assert self.source is not None
        return self.source.table(self.view.group)

    @property
    def provenance(self) -> Provenance:
        return self.source.provenance if self.source else Provenance("")

    @property
    def dataset(self) -> Dataset | None:
        return DATASETS.get(self.provenance.dataset or "")

    def start(self, source: Source) -> None:
        self.source, self.view = source, View()
        self.analysis = self.study.analysis(self.table)
        self.revision += 1

    def restore(self, snapshot: Snapshot) -> None:
        self.source, self.analysis, self.view, self.draft = snapshot.source, snapshot.analysis, snapshot.view, None
        self.revision += 1

    def snapshot(self) -> Snapshot:
        assert self.source is not None
        return Snapshot(self.study.id, self.source, self.analysis, self.view)

    def change(self, **changes: Any) -> None:
        self.analysis = replace(self.analysis, **changes)

    def retarget(self, targets: tuple[Target, ...], total: str | None) -> None:
        """The scenarios stay. A cap goes with its target."""
        names = {target.name for target in targets}
        self.change(targets=targets, total=total)
        self.change_outlook(caps={name: cap for name, cap in self.analysis.outlook.caps.items() if name in names})

    def prepare(self, preparation: Preparation) -> None:
        """New logarithms and lags join drivers that were chosen by hand, and withdrawn ones leave them."""
        before, after = sources(self.analysis.preparation), sources(preparation)
        added = tuple(name for name in after if name not in before)
        targets = tuple(
            target
            if target.drivers is None
            else Target(
                target.name, (*(name for name in target.drivers if name in after or name not in before), *added)
            )
            for target in self.analysis.targets
        )
        self.change(preparation=preparation, targets=targets)

    def tune(self, model: str, **changes: Any) -> None:
        """Change some of one model's settings. None makes one automatic."""
        everything = self.analysis.settings
        own = {name: value for name, value in {**everything.get(model, {}), **changes}.items() if value is not None}
        self.change(settings={name: each for name, each in {**everything, model: own}.items() if each})

    def change_outlook(self, **changes: Any) -> None:
        self.change(outlook=replace(self.analysis.outlook, **changes))

    def change_view(self, **changes: Any) -> None:
        self.view = replace(self.view, **changes)


@dataclass
class Visitor:
    language: str
    workspaces: dict[str, Workspace] = field(default_factory=dict)
    current: Workspace | None = None
    image_format: str = "png"
    opened_link: str | None = None
    # An analysis that has just arrived, to be shown on its own page.
    arrival: Snapshot | None = None
    # The secrets of links in the store, by digest of their content.
    stored: dict[bytes, str] = field(default_factory=dict)
    unfolded: dict[str, bool] = field(default_factory=dict)
    drawn: int = 0

    def workspace(self, study: Study) -> Workspace:
        if study.id not in self.workspaces:
            self.workspaces[study.id] = Workspace(study)
        return self.workspaces[study.id]

    def speak(self) -> None:
        """Set this thread's language and column names. Dialogs and downloads run on threads of their own."""
        dataset = self.current and self.current.dataset
        language.set(self.language)
        glossary.set({"year": msg("Year"), **dataset.names} if dataset else {})


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = Visitor("zh" if (st.context.locale or "").startswith("zh") else "en")
    found: Visitor = st.session_state["visitor"]
    return found
