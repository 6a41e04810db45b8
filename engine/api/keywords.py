"""The keywords that `compare` and `compare_groups` share, and the analysis that they describe."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..analysis import Analysis, Bounds, Split, Target
from ..analysis.outlook import Scenario, outlook_from
from ..models.adapters import Entry, sorted_out
from ..models.base import Model
from ..models.expectations import Effect
from ..models.settings import Settings
from ..tables.source import Source
from ..text import msg, paragraph
from ..validation.roles import likely_targets
from .planning import PlanOptions, checked_quotas, planned

Names = str | Sequence[str]


class Options(PlanOptions, total=False):
    """docs/programs.md has their meanings and defaults."""

    split: Split | None
    projected: bool
    tolerance: float
    total: str | None
    expect: Mapping[str, Effect]
    breaks: Sequence[int | str]
    bounds: Bounds | Mapping[str, Bounds] | None
    outside: Names
    until: int | str | None
    forecast_model: str | None
    scenarios: Sequence[Scenario]
    cap: float | Mapping[int | str, float] | str | None
    exceedance: Sequence[float]
    against: str | None


def analysis_of(
    source: Source,
    target: Names | None,
    drivers: Names | None,
    holdout: int | None,
    models: Sequence[Entry] | None,
    settings: Mapping[str, Settings] | None,
    seed: int,
    options: Options,
) -> tuple[Source, Analysis, tuple[Model, ...]]:
    """The source with any note on a guessed target, the analysis, and the user's own models."""
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"There is no keyword {name!r}.")
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if target is None and not given.get("sectors"):
        source, target = with_target(source)
    targets = tuple(
        Target(name, None if drivers is None else _several(drivers))
        for name in _several(() if target is None else target)
    )
    roles = planned(source.table(), Analysis(targets, total=given.pop("total", None)), given)
    main = roles.main_target
    ids, own = (None, ()) if models is None else sorted_out(_several(models))
    outlook = outlook_from(given, main)
    given["breaks"] = tuple(map(str, _several(given.get("breaks", ()))))
    given["outside"] = _several(given.get("outside", ()))
    if not isinstance(given.setdefault("bounds", {}), Mapping):
        given["bounds"] = {main: given["bounds"]}
    analysis = replace(
        roles, holdout=holdout, models=ids, settings=_plain(settings), seed=seed, outlook=outlook, **given
    )
    return source, checked_quotas(analysis), own


def with_target(source: Source) -> tuple[Source, str]:
    """The page's guess at the target, and the source with a note that names it."""
    target, *others = likely_targets(source.table())
    note = msg("No target was named, so {target} is taken to be it.", target=target)
    if others:
        note = paragraph(note, msg("It could also be: {names}.", names=tuple(others)))
    tables = {group: replace(table, notes=(note, *table.notes)) for group, table in source.tables.items()}
    return replace(source, tables=tables), target


def _plain(settings: Mapping[str, Mapping[str, Any]] | None) -> dict[str, Settings]:
    """A list, as of a combination's members, is kept as the command line writes it."""
    return {
        model: {key: ",".join(map(str, each)) if isinstance(each, list | tuple) else each for key, each in own.items()}
        if isinstance(own, Mapping)
        else own
        for model, own in (settings or {}).items()
    }


def _several(given: Any) -> tuple[Any, ...]:
    """One on its own is as good as a list of one, though a name is a sequence and so is a scikit-learn pipeline."""
    alone = isinstance(given, str) or hasattr(given, "fit") or not hasattr(given, "__iter__")
    return (given,) if alone else tuple(given)
