"""A network with one layer of tanh units and a linear output, and its training by back-propagation.

`inputs` are (p + 1, n): a row for each driver, then a row of ones. The weights of H units are one vector: each
unit's p + 1 input weights, then the H output weights, then the output's bias. The loss is the mean squared error
plus `decay` / n times the squares of all weights but that bias.
"""

import numpy as np

from ...arrays import Floats
from ...numerics.functions import tanh
from ...numerics.jit import kernel

# L-BFGS remembers this many steps, and stops when one gains less than this share of the loss.
MEMORY = 6
MIN_GAIN = 1e-6
HALVINGS = 60


def weight_count(drivers: int, hidden: int) -> int:
    return hidden * (drivers + 2) + 1


@kernel
def _workspace(weights: Floats, inputs: Floats) -> tuple[Floats, Floats]:
    """Room for the units' activity (H, n) and the output (n,)."""
    return np.empty(((len(weights) - 1) // (len(inputs) + 1), inputs.shape[1])), np.empty(inputs.shape[1])


@kernel
def _forward(weights: Floats, inputs: Floats, activity: Floats, output: Floats) -> None:
    hidden, rows = activity.shape
    first = hidden * len(inputs)
    np.dot(weights[:first].reshape(hidden, len(inputs)), inputs, activity)
    flat = activity.reshape(hidden * rows)
    for k in range(len(flat)):
        flat[k] = tanh(flat[k])
    for i in range(rows):
        output[i] = weights[-1]
    for unit in range(hidden):
        weight = weights[first + unit]
        for i in range(rows):
            output[i] += weight * activity[unit, i]


@kernel
def _loss(weights: Floats, inputs: Floats, y: Floats, decay: float, activity: Floats, errors: Floats) -> float:
    _forward(weights, inputs, activity, errors)
    for i in range(len(y)):
        errors[i] -= y[i]
    penalty = decay * np.dot(weights[:-1], weights[:-1]) if decay else 0.0
    return float(np.dot(errors, errors) + penalty) / len(y)


@kernel
def _backward(
    weights: Floats, inputs: Floats, decay: float, activity: Floats, errors: Floats, gradient: Floats
) -> None:
    """Fill `gradient` from what `_loss` left in `activity` and `errors`."""
    hidden, rows = activity.shape
    first = hidden * len(inputs)
    np.dot(activity, errors, gradient[first:-1])
    for unit in range(hidden):
        weight = weights[first + unit]
        for i in range(rows):
            activity[unit, i] = weight * errors[i] * (1 - activity[unit, i] ** 2)
    np.dot(activity, inputs.T, gradient[:first].reshape(hidden, len(inputs)))
    for k in range(len(weights) - 1):
        gradient[k] = 2 / rows * (gradient[k] + decay * weights[k])
    gradient[-1] = 0.0
    for i in range(rows):
        gradient[-1] += 2 / rows * errors[i]


@kernel
def _add(a: Floats, factor: float, b: Floats) -> None:
    for k in range(len(a)):
        a[k] += factor * b[k]


@kernel
def outputs(weights: Floats, rows: Floats) -> Floats:
    """(n,) outputs for `rows` (n, p + 1). Each is worked out alone, so that no other row affects its rounding."""
    found = np.empty(len(rows))
    activity, _ = _workspace(weights, np.empty((rows.shape[1], 1)))
    for i in range(len(rows)):
        _forward(weights, rows[i].reshape(rows.shape[1], 1), activity, found[i : i + 1])
    return found


@kernel
def losses(networks: Floats, inputs: Floats, y: Floats, decay: float) -> Floats:
    """(m,) the loss of each row of weights in `networks`."""
    found = np.empty(len(networks))
    activity, errors = _workspace(networks[0], inputs)
    for m in range(len(networks)):
        found[m] = _loss(networks[m], inputs, y, decay, activity, errors)
    return found


@kernel
def descend(weights: Floats, inputs: Floats, y: Floats, decay: float, epochs: int, goal: float, rate: float) -> Floats:
    """Train `weights` in place by full-batch gradient descent. Returns the loss at the start and after each epoch."""
    curve, gradient = np.empty(epochs + 1), np.empty(len(weights))
    activity, errors = _workspace(weights, inputs)
    for epoch in range(epochs + 1):
        curve[epoch] = _loss(weights, inputs, y, decay, activity, errors)
        if epoch == epochs or not curve[epoch] > goal:
            break
        _backward(weights, inputs, decay, activity, errors, gradient)
        _add(weights, -rate, gradient)
    return curve[: epoch + 1]


@kernel
def lbfgs(weights: Floats, inputs: Floats, y: Floats, decay: float, epochs: int, goal: float) -> Floats:
    """As `descend`, with second-order steps: limited-memory BFGS (Nocedal 1980), halved until the loss falls."""
    size = len(weights)
    curve, gradient, direction = np.empty(epochs + 1), np.empty(size), np.empty(size)
    steps, changes = np.empty((MEMORY, size)), np.empty((MEMORY, size))
    curvatures, shares = np.zeros(MEMORY), np.empty(MEMORY)
    activity, errors = _workspace(weights, inputs)
    curve[0] = _loss(weights, inputs, y, decay, activity, errors)
    _backward(weights, inputs, decay, activity, errors, gradient)
    scale, epoch = 0.1, 0
    while epoch < epochs and curve[epoch] > goal:
        for k in range(size):
            direction[k] = -gradient[k]
        for age in range(min(epoch, MEMORY)):
            m = (epoch - 1 - age) % MEMORY
            shares[m] = curvatures[m] * np.dot(steps[m], direction)
            _add(direction, -shares[m], changes[m])
        for k in range(size):
            direction[k] *= scale
        for age in range(min(epoch, MEMORY) - 1, -1, -1):
            m = (epoch - 1 - age) % MEMORY
            _add(direction, shares[m] - curvatures[m] * np.dot(changes[m], direction), steps[m])

        length, slope = 1.0, np.dot(gradient, direction)
        _add(weights, length, direction)
        for _ in range(HALVINGS):
            loss = _loss(weights, inputs, y, decay, activity, errors)
            if loss <= curve[epoch] + 1e-4 * length * slope:
                break
            length /= 2
            _add(weights, -length, direction)
        if not loss < curve[epoch]:
            break

        m = epoch % MEMORY
        _backward(weights, inputs, decay, activity, errors, changes[m])
        for k in range(size):
            steps[m, k] = length * direction[k]
            changes[m, k], gradient[k] = changes[m, k] - gradient[k], changes[m, k]
        # A step along which the loss curves downwards would spoil the next direction, so it gets no weight.
        bend = np.dot(steps[m], changes[m])
        curvatures[m] = 1 / bend if bend > 0 else 0.0
        scale = bend / np.dot(changes[m], changes[m]) if bend > 0 else 2 * scale
        epoch += 1
        curve[epoch] = loss
        if curve[epoch - 1] - loss < MIN_GAIN * loss:
            break
    return curve[: epoch + 1]
