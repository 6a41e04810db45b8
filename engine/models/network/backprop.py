"""A network with one layer of tanh units and a linear output, and its training by back-propagation.

`inputs` are (p + 1, n): a row for each driver, then a row of ones. The weights of H units are one vector: each
unit's p + 1 input weights, then the H output weights, then the output's bias. The loss is the mean squared error
plus `decay` / n times the squares of all weights but that bias.
"""

import numpy as np

from ...arrays import Floats
from ...numerics.functions import tanh
from ...numerics.jit import inlined, kernel
from ...numerics.lbfgs import add_scaled, minimise

# The inputs, the target, the decay, and room for the activity and the errors.
Problem = tuple[Floats, Floats, float, Floats, Floats]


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
        add_scaled(weights, -rate, gradient)
    return curve[: epoch + 1]


@inlined
def _loss_at(weights: Floats, problem: Problem) -> float:
    inputs, y, decay, activity, errors = problem
    return _loss(weights, inputs, y, decay, activity, errors)


@inlined
def _gradient_at(weights: Floats, problem: Problem, gradient: Floats) -> None:
    inputs, _, decay, activity, errors = problem
    _backward(weights, inputs, decay, activity, errors, gradient)


@kernel
def lbfgs(weights: Floats, inputs: Floats, y: Floats, decay: float, epochs: int, goal: float) -> Floats:
    """As `descend`, with second-order steps."""
    activity, errors = _workspace(weights, inputs)
    return minimise(_loss_at, _gradient_at, weights, (inputs, y, decay, activity, errors), epochs, goal)
