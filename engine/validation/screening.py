"""Screening drivers by correlation and principal components, as in the Shaying River paper (Huang and Miao).

The cut on the loadings is a reconstruction: the paper says only that it keeps the high ones.
"""

from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.special import chdtrc

from ..arrays import Bools, Floats
from ..models.linear.algebra import inflation_factors, principal_axes, unit_length
from ..models.sample import varies
from ..sheet import Cell, Sheet
from ..text import Message, msg

MIN_CORRELATION = 0.3
MIN_LOADING = 0.7


@dataclass(frozen=True)
class Adequacy:
    """Whether drivers suit a principal component analysis: KMO (Kaiser 1974) and Bartlett's test of sphericity."""

    kmo: float
    chi_squared: float
    degrees_of_freedom: int
    p_value: float


@dataclass(frozen=True, eq=False)
class Screening:
    """Each step's result, for p drivers and k targets.

    `pearson` is (p, k), NaN for a constant column. `correlated` (p,) marks the drivers that pass it, and the later
    steps use only those: `vif` and `loadings` (p,) are NaN for the rest, and `eigenvalues` has one for each, largest
    first. A driver that others add up to has an infinite `vif`. Where `adequacy` is None, `inadequate` says why.
    """

    names: tuple[str, ...]
    target_names: tuple[str, ...]
    pearson: Floats
    correlated: Bools
    vif: Floats
    adequacy: Adequacy | None
    inadequate: Message | None
    eigenvalues: Floats
    loadings: Floats
    kept: Bools

    def summary(self) -> Message:
        return msg(
            "Screening kept {kept} of {drivers} drivers: {names}.",
            kept=int(self.kept.sum()),
            drivers=len(self.names),
            names=tuple(compress(self.names, self.kept)),
        )

    def details(self) -> dict[str, Sheet]:
        drivers = (msg("Driver"), self.names)
        shares = 100 * self.eigenvalues / self.eigenvalues.sum()
        return {
            "correlations": Sheet.of(
                msg("Pearson correlations"), drivers, *zip(self.target_names, self.pearson.T, strict=True)
            ),
            "adequacy": Sheet.of(msg("KMO and Bartlett's test"), *((name, [value]) for name, value in self._tests())),
            "components": Sheet.of(
                msg("Principal components"),
                (msg("Component"), range(1, len(shares) + 1)),
                (msg("Eigenvalue"), self.eigenvalues),
                (msg("Share of variance, %"), shares),
                (msg("Cumulative share, %"), shares.cumsum()),
            ),
            "outcomes": Sheet.of(
                msg("Drivers kept"),
                drivers,
                (msg("Variance inflation factor"), np.where(np.isinf(self.vif), np.nan, self.vif)),
                (msg("Loading on the first component"), self.loadings),
                (msg("Outcome"), map(self._outcome, range(len(self.names)))),
            ),
        }

    def _tests(self) -> list[tuple[Message, Cell]]:
        if self.adequacy is None:
            return [(msg("KMO and Bartlett's test"), self.inadequate)]
        return [
            (msg("KMO"), self.adequacy.kmo),
            (msg("Bartlett's χ²"), self.adequacy.chi_squared),
            (msg("Degrees of freedom"), self.adequacy.degrees_of_freedom),
            (msg("p-value"), self.adequacy.p_value),
        ]

    def _outcome(self, driver: int) -> Message:
        if self.kept[driver]:
            return msg("Kept")
        return msg("Dropped for a low loading") if self.correlated[driver] else msg("Dropped for weak correlation")


def screen(x: Floats, targets: Floats, names: tuple[str, ...], target_names: tuple[str, ...]) -> Screening:
    """Screen drivers `x` (n, p) against `targets` (n, k), both training rows with nothing missing."""
    x, targets = _correlation_form(x), _correlation_form(targets)
    pearson = x.T @ targets
    strength = np.where(np.isnan(x[0]), np.nan, np.nan_to_num(np.abs(pearson)).max(axis=1))
    correlated = _at_least(strength, MIN_CORRELATION)

    vif, loadings, eigenvalues = np.full(len(names), np.nan), np.full(len(names), np.nan), np.zeros(correlated.sum())
    adequacy: Adequacy | Message = msg("KMO and Bartlett's test need at least two drivers.")
    if correlated.any():
        _, lengths, right = principal_axes(x[:, correlated])
        eigenvalues[: len(lengths)] = lengths**2
        vif[correlated] = inflation_factors(lengths, right)
        loadings[correlated] = right[0] * np.copysign(lengths[0], right[0].sum())
        if len(eigenvalues) > 1:
            adequacy = _adequacy(lengths, right, len(x))
    return Screening(
        names=names,
        target_names=target_names,
        pearson=pearson,
        correlated=correlated,
        vif=vif,
        adequacy=adequacy if isinstance(adequacy, Adequacy) else None,
        inadequate=adequacy if isinstance(adequacy, Message) else None,
        eigenvalues=eigenvalues,
        loadings=loadings,
        kept=_at_least(np.abs(loadings), MIN_LOADING),
    )


def _correlation_form(values: Floats) -> Floats:
    """Columns centred and of length 1, or NaN where constant."""
    values = np.where(varies(values), values, np.nan)
    return unit_length(values).apply(values)


def _at_least(scores: Floats, cut: float) -> Bools:
    """The scores that reach `cut`, or else the best, with any that rounding alone sets apart from it."""
    return scores >= min(cut, np.nan_to_num(scores).max(initial=0)) - 1e-9


def _adequacy(lengths: Floats, right: Floats, rows: int) -> Adequacy | Message:
    rank, drivers = right.shape
    if rank < drivers:
        return msg("KMO and Bartlett's test are undefined: some drivers are exactly collinear, or rows are too few.")
    correlations, inverse = (right.T * lengths**2) @ right, (right.T / lengths**2) @ right
    partial = inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    plain_sum, partial_sum = (float(np.square(np.triu(matrix, 1)).sum()) for matrix in (correlations, partial))
    chi_squared = max(0.0, float(-(rows - 1 - (2 * drivers + 5) / 6) * 2 * np.log(lengths).sum()))
    degrees = drivers * (drivers - 1) // 2
    # As the drivers become uncorrelated both sums vanish together, and KMO tends to a half.
    kmo = plain_sum / (plain_sum + partial_sum) if plain_sum > 1e-20 else 0.5
    return Adequacy(kmo, chi_squared, degrees, float(chdtrc(degrees, chi_squared)))
