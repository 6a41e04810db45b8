"""What a study declares: its tables, its roles and split, and its paper's settings and figures."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from engine.analysis import Analysis, Target
from engine.comparing.comparison import Comparison
from engine.models.settings import Settings
from engine.sheet import Cell
from engine.tables import Table, read_table
from engine.tables.source import Kind, Provenance, Source
from engine.text import Message
from engine.validation.roles import guess_target

FOLDER = Path(__file__).parent


@dataclass(frozen=True, eq=False)
class Dataset:
    """The table in `<id>.csv`. `roles` gives its targets, drivers and hold-out, and `names` its readable headings."""

    id: str
    name: Message
    kind: Kind
    credit: Message
    caveats: tuple[Message, ...]
    roles: Analysis
    names: Mapping[str, Message]

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.id}.csv"

    @cached_property
    def table(self) -> Table:
        return read_table(self.path)

    @cached_property
    def source(self) -> Source:
        return Source(Provenance(self.name, self.kind, (self.credit, *self.caveats), self.id), {"": self.table})


@dataclass(frozen=True)
class Claim:
    """A figure that the paper prints, and how to read ours off a comparison.

    One that names a `dataset` is not shown beside the study's other tables.
    """

    what: Message
    published: Cell
    ours: Callable[[Comparison], Cell]
    dataset: str | None = None


@dataclass(frozen=True, eq=False)
class Study:
    """`rivals` are the paper's models, the promoted one first; none means every model.

    `remarks` explain where our figures and its `claims` part. `guess` gives the first roles of an upload.
    """

    id: str
    title: Message
    question: Message
    datasets: tuple[Dataset, ...]
    paper: str = ""
    rivals: tuple[str, ...] = ()
    paper_settings: Mapping[str, Settings] = field(default_factory=dict)
    claims: tuple[Claim, ...] = ()
    remarks: tuple[Message, ...] = ()
    guess: Callable[[Table], Analysis] | None = None

    def analysis(self, table: Table) -> Analysis:
        """Where a page starts. A table laid out like one of the study's own takes its roles."""
        alike = [dataset for dataset in self.datasets if set(dataset.table.names) == set(table.names)]
        if alike:
            same = [dataset for dataset in alike if len(dataset.table) == len(table)]
            roles = same[0].roles if same else replace(alike[0].roles, holdout=None)
        else:
            roles = self.guess(table) if self.guess else Analysis((Target(guess_target(table)),))
        return replace(
            roles,
            models=(*self.rivals, "structural", "recommended") if self.rivals else None,
            settings=self.paper_settings,
        )


def measure(model: str, period: str, name: str, target: str | None = None) -> Callable[[Comparison], Cell]:
    """Reads one score, such as the fit's MAPE; undefined where the model or the target is not in the comparison."""

    def read(comparison: Comparison) -> Cell:
        results = comparison.first if target is None else comparison.targets.get(target)
        if results is None or model not in results.runs:
            return None
        value: Cell = getattr(getattr(results.scores[model], period), name)
        return value

    return read


def of_fit(model: str, read: Callable[[Any], Cell]) -> Callable[[Comparison], Cell]:
    """Reads a figure off one model's fit to the first target; undefined where the model did not run."""
    return lambda comparison: read(comparison.first.runs[model].fit) if model in comparison.first.runs else None
