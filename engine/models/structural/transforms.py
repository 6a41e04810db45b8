"""The forms in which a relation between target and drivers may be a straight one."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...arrays import Bools, Floats
from ..linear.algebra import first_lowest
from ..sample import Sample
from ..scaling import Scale

# The powers that a view may take.
IDENTITY, ROOT, LOG = 1.0, 0.5, 0.0
LANDMARKS = 16
# How far a curve reaches, in standard deviations of the drivers.
WIDTH = 1.0


@dataclass(frozen=True, eq=False)
class Curves:
    """Features (n, r) whose inner products approximate a Gaussian kernel on the drivers (Nyström's method)."""

    scale: Scale
    landmarks: Floats
    mixing: Floats

    @classmethod
    def of(cls, x: Floats, relevance: Floats) -> Self:
        """`relevance` (p,) adds up to 1. The landmarks are rows, each the farthest from those before it."""
        scale = Scale(x.mean(axis=0), WIDTH * x.std(axis=0) / np.sqrt(relevance))
        z = scale.apply(x)
        chosen, distance = [], np.square(z).sum(axis=1)
        for _ in range(min(LANDMARKS, len(z))):
            chosen.append(first_lowest(distance.max() - distance))
            distance = np.minimum(distance if len(chosen) > 1 else np.inf, np.square(z - z[chosen[-1]]).sum(axis=1))
        energy, axes = np.linalg.eigh(_likeness(z[chosen], z[chosen]))
        return cls(scale, z[chosen], axes / np.sqrt(energy + 1e-8) @ axes.T)

    def at(self, x: Floats) -> Floats:
        # Not a matrix product, whose rounding in one row depends on how many rows there are.
        return np.asarray((_likeness(self.scale.apply(x), self.landmarks)[:, None] * self.mixing).sum(axis=2))


@dataclass(frozen=True, eq=False)
class Transform:
    """The target and its `positive` drivers to a `power`: 1, ½, or 0 for logarithms, where a power law is straight.

    Those drivers are held at `floor`, so that a scenario can take them to zero.
    """

    power: float
    positive: Bools
    floor: Floats
    scale: Scale
    curves: Curves | None = None

    @classmethod
    def straight(cls, sample: Sample, power: float) -> Self:
        """Each driver is measured in its usual step, since it is steps that tell effects from shared trends."""
        lowest = sample.x.min(axis=0)
        positive, floor = lowest > 0, lowest / 10
        x = _raised(sample.x, power, positive, floor)
        return cls(power, positive, floor, Scale(x.sum(axis=0) / len(x), np.sqrt(_steps(x, sample.ordered))))

    def curved(self, sample: Sample) -> Self:
        """The same view with curves beside the drivers, each of the two with half of the prior variance."""
        x = self.features(sample.x)
        curves = Curves.of(x, _relevance(x, self.target(sample.y), sample.ordered))
        strength = np.sqrt(x.shape[1] / _steps(curves.at(x), sample.ordered).sum())
        return replace(self, curves=replace(curves, mixing=curves.mixing * strength))

    def target(self, y: Floats) -> Floats:
        return y**self.power if self.power else np.log(y)

    def restore(self, values: Floats) -> Floats:
        return values * np.abs(values) ** (1 / self.power - 1) if self.power else np.exp(values)

    def log_slope(self, y: Floats) -> float:
        """The mean log slope of `target`, which makes a density in this view one of `y` itself."""
        return (
            0.0
            if self.power == IDENTITY
            else float(np.log(self.power or 1) + (self.power - 1) * np.log(y).sum() / len(y))
        )

    def features(self, x: Floats) -> Floats:
        z = self.scale.apply(_raised(x, self.power, self.positive, self.floor))
        return z if self.curves is None else np.hstack([z, self.curves.at(z)])


def straight_transforms(sample: Sample, powers: tuple[float, ...] = (IDENTITY, LOG)) -> list[Transform]:
    """Only a positive target has roots and logarithms."""
    return [Transform.straight(sample, power) for power in powers if power == IDENTITY or sample.y.min() > 0]


def _raised(x: Floats, power: float, positive: Bools, floor: Floats) -> Floats:
    if power == IDENTITY:
        return x
    held = np.where(positive, np.maximum(x, floor), 1.0)
    return np.where(positive, held**power if power else np.log(held), x)


def _steps(x: Floats, ordered: bool) -> Floats:
    """Each column's mean squared step from a row to the next, or to any other if rows have no order."""
    return np.asarray(np.square(x[1:] - x[:-1]).mean(axis=0) if ordered else 2 * x.var(axis=0))


def _likeness(a: Floats, b: Floats) -> Floats:
    squares = np.square(a).sum(axis=1)[:, None] + np.square(b).sum(axis=1) - 2 * np.einsum("ap,bp->ab", a, b)
    return np.asarray(np.exp(-squares / 2))


def _relevance(x: Floats, y: Floats, ordered: bool) -> Floats:
    """Each driver's share of what cubics in single drivers explain of the target's steps, beyond chance."""
    z = Scale.standard(x).apply(x).T
    powers = np.stack([z, z * z, z * z * z], axis=2)
    powers, y = (np.diff(powers, axis=1), np.diff(y)) if ordered else (powers, y)
    powers, y = powers - powers.mean(axis=1, keepdims=True), y - y.mean()
    along = y @ powers
    effects = np.linalg.solve(powers.transpose(0, 2, 1) @ powers + 1e-6 * np.eye(3), along[:, :, None])[:, :, 0]
    explained = np.fmax((along * effects).sum(axis=1) / (y @ y) - 3 / len(y), 0) + 1e-3
    return np.asarray(explained / explained.sum())
