"""Particle swarm optimisation, with the constriction values of Clerc and Kennedy (2002)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from .jit import kernel

INERTIA = 0.7298
ACCELERATION = 1.49618
# The longest step, as a share of the range. Without it, particles in many dimensions stick to the walls.
TOP_SPEED = 0.2


@dataclass(frozen=True, eq=False)
class Flight:
    """The `best` position (d,), and the lowest cost found at the start and after each iteration, `curve`."""

    best: Floats
    curve: Floats


def fly(
    cost: Callable[[Floats], Floats],
    dimensions: int,
    bounds: tuple[float, float],
    particles: int,
    iterations: int,
    rng: np.random.Generator,
) -> Flight:
    """Minimise `cost`, which maps positions (particles, d) to (particles,), with every coordinate within `bounds`.

    A cost of NaN counts as infinite.
    """
    low, high = float(bounds[0]), float(bounds[1])
    shape, top_speed = (particles, dimensions), TOP_SPEED * (high - low)
    positions, velocities = rng.uniform(low, high, shape), rng.uniform(-top_speed, top_speed, shape)
    memories, lowest, curve = positions.copy(), np.full(particles, np.inf), np.empty(iterations + 1)
    for iteration in range(iterations + 1):
        leader = _remember(positions, cost(positions), memories, lowest)
        curve[iteration] = lowest[leader]
        if iteration < iterations:
            _move(positions, velocities, memories, leader, rng.bit_generator.random_raw(shape), low, high, top_speed)
    return Flight(memories[leader].copy(), curve)


@kernel
def _remember(positions: Floats, costs: Floats, memories: Floats, lowest: Floats) -> int:
    """Update each particle's best position, and return the particle with the best of all."""
    leader = 0
    for i in range(len(costs)):
        if costs[i] < lowest[i]:
            lowest[i] = costs[i]
            for j in range(positions.shape[1]):
                memories[i, j] = positions[i, j]
        if lowest[i] < lowest[leader]:
            leader = i
    return leader


@kernel
def _move(
    positions: Floats,
    velocities: Floats,
    memories: Floats,
    leader: int,
    bits: NDArray[np.uint64],
    low: float,
    high: float,
    top_speed: float,
) -> None:
    """Drawing numbers is the dearest part of a move, so each 64 random `bits` give both of a coordinate's draws."""
    for i in range(len(positions)):
        for j in range(positions.shape[1]):
            own = np.uint32(bits[i, j]) * (memories[i, j] - positions[i, j])
            social = np.uint32(bits[i, j] >> np.uint64(32)) * (memories[leader, j] - positions[i, j])
            speed = INERTIA * velocities[i, j] + ACCELERATION / 2**32 * (own + social)
            velocities[i, j] = min(max(speed, -top_speed), top_speed)
            positions[i, j] = min(max(positions[i, j] + velocities[i, j], low), high)
