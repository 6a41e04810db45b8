"""What each driver does to a forecast's last period, found by moving it and predicting again."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats
from ..models.expectations import is_logarithm, source
from ..validation.cascade import Cascade
from .projection import Projection

Basis = Literal["record", "assumed", "stated", "ignored"]
NUDGE = 1.1
# From this share on, the record has more say in an effect than the assumption.
RECORD_SHARE = 0.5


@dataclass(frozen=True)
class Elasticity:
    """`basis` is where it comes from. `value` is None if the driver is ignored, or it or the target is not positive."""

    value: float | None
    basis: Basis


Effects = tuple[dict[str, float], dict[str, Elasticity]]


def driver_effects(
    cascade: Cascade, projection: Projection, predict: Callable[[Floats], Mapping[str, Floats]]
) -> dict[str, Effects]:
    """By target: what each driver adds to its change, and each one's elasticity. `predict` follows paths of drivers.

    A change is the mean of moving the driver first and moving it last, which is exact for a linear model.
    """

    def endings(*paths: Floats) -> Floats:
        values = predict(np.array(paths))
        return np.column_stack([values[name][:, -1] for name in cascade.trained])

    effects: dict[str, Effects] = {target: ({}, {}) for target in cascade.trained}
    if not projection.names:
        return effects
    moved, held = projection.central, projection.held()
    end, start = endings(moved, held)
    for name, alone in zip(projection.names, np.eye(len(projection.names), dtype=bool), strict=True):
        first, all_but, nudged = endings(
            np.where(alone, moved, held), np.where(alone, held, moved), np.where(alone, NUDGE * moved, moved)
        )
        changes = (end - start + first - all_but) / 2
        for target, change, before, after in zip(cascade.trained, changes, end, nudged, strict=True):
            inert = abs(after - before) + abs(change) <= 1e-12 * abs(before) and moved[-1, alone].all()
            basis = "ignored" if inert else _basis(cascade, target, name)
            elasticity = _elasticity(target, before, after) if moved[-1, alone] > 0 and basis != "ignored" else None
            added, elasticities = effects[target]
            added[name], elasticities[name] = float(change), Elasticity(elasticity, basis)
    return effects


def _elasticity(target: str, before: float, after: float) -> float | None:
    """A logged target's is that of the quantity itself."""
    with np.errstate(all="ignore"):
        rise = after - before if is_logarithm(target) else np.log(after / before) if before > 0 else np.nan
    return float(rise / np.log(NUDGE)) if np.isfinite(rise) else None


def _basis(cascade: Cascade, target: str, driver: str) -> Basis:
    shares = _shares(cascade, target, driver)
    if not shares:
        return "ignored"
    if min(shares) >= RECORD_SHARE:
        return "record"
    return "assumed" if cascade.plan.analysis.expect.get(driver, "unknown") == "unknown" else "stated"


def _shares(cascade: Cascade, target: str, driver: str) -> list[float]:
    """The record's say in each way that the driver reaches the target: itself, by its lags, or by an earlier stage."""
    trained = cascade.trained[target]
    evidence, shares = trained.fit.evidence_shares(), []
    for name in (name for name, used in zip(trained.names, trained.used, strict=True) if used):
        if name in cascade.trained:
            shares += _shares(cascade, name, driver)
        elif driver in (name, source(name)):
            shares.append(evidence.get(name, 1.0))
    return shares
