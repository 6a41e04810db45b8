"""A network with one layer of tanh units and a linear output, and its training by back-propagation.

`inputs` are (p + 1, n): a row for each driver, then a row of ones. The weights of H units are one vector: each
unit's p + 1 input weights, then the H output weights, then the output's bias. The loss is the mean squared error
plus `decay` / n times the squares of all weights but that bias.
Training runs in the precision of the arrays it is given.
"""

import numpy as np

from ...arrays import Floats
from ...numerics.functions import tanh_in_place
from ...numerics.jit import inlined, kernel, vectorised
from ...numerics.lbfgs import minimise
from ...numerics.vectors import add_scaled, dot

# The inputs, the target, the decay, and room for the activity and the errors.
Problem = tuple[Floats, Floats, float, Floats, Floats]


def outputs(weights: Floats, rows: Floats) -> Floats:
    """(n,) outputs for `rows` (n, p + 1). Not by matrix products, whose rounding in a row depends on the others."""
    hidden = (len(weights) - 1) // (rows.shape[1] + 1)
    activity = np.tanh(np.einsum("np,hp->nh", rows, weights[: -hidden - 1].reshape(hidden, -1)))
    return np.asarray((activity * weights[-hidden - 1 : -1]).sum(axis=1) + weights[-1])


def weight_count(drivers: int, hidden: int) -> int:
    return hidden * (drivers + 2) + 1


@kernel
def _workspace(weights: Floats, inputs: Floats) -> tuple[Floats, Floats]:
    """Room for the units' activity (H, n) and the output (n,)."""
    hidden, rows = (len(weights) - 1) // (len(inputs) + 1), inputs.shape[1]
    return np.empty((hidden, rows), inputs.dtype), np.empty(rows, inputs.dtype)


@vectorised
def _loss(weights: Floats, inputs: Floats, y: Floats, decay: float, activity: Floats, errors: Floats) -> float:
    """Fills `activity` and `errors`. At these sizes, loops over four inputs at a time outrun BLAS."""
    (hidden, rows), width = activity.shape, len(inputs)
    for i in range(rows):
        errors[i] = weights[-1] - y[i]
    for unit in range(hidden):
        own, sums = weights[unit * width : (unit + 1) * width], activity[unit]
        for i in range(rows):
            sums[i] = own[-1]
        for j in range(0, width - 4, 4):
            a, b, c, d = inputs[j], inputs[j + 1], inputs[j + 2], inputs[j + 3]
            wa, wb, wc, wd = own[j], own[j + 1], own[j + 2], own[j + 3]
            for i in range(rows):
                sums[i] += wa * a[i] + wb * b[i] + wc * c[i] + wd * d[i]
        for j in range((width - 1) // 4 * 4, width - 1):
            add_scaled(sums, own[j], inputs[j])
        tanh_in_place(sums)
        add_scaled(errors, weights[hidden * width + unit], sums)
    penalty = decay * dot(weights[:-1], weights[:-1]) if decay else 0.0
    return float((dot(errors, errors) + penalty) / rows)


@vectorised
def _backward(
    weights: Floats, inputs: Floats, decay: float, activity: Floats, errors: Floats, gradient: Floats
) -> None:
    """Fill `gradient` from what `_loss` left in `activity` and `errors`."""
    (hidden, rows), width, one = activity.shape, len(inputs), np.float32(1)
    for unit in range(hidden):
        own, sums, weight = gradient[unit * width : (unit + 1) * width], activity[unit], weights[hidden * width + unit]
        along = ones = np.float32(0)
        for i in range(rows):
            along += sums[i] * errors[i]
            sums[i] = weight * errors[i] * (one - sums[i] * sums[i])
            ones += sums[i]
        gradient[hidden * width + unit], own[-1] = along, ones
        for j in range(0, width - 4, 4):
            a, b, c, d = inputs[j], inputs[j + 1], inputs[j + 2], inputs[j + 3]
            sa = sb = sc = sd = np.float32(0)
            for i in range(rows):
                sa, sb, sc, sd = sa + sums[i] * a[i], sb + sums[i] * b[i], sc + sums[i] * c[i], sd + sums[i] * d[i]
            own[j], own[j + 1], own[j + 2], own[j + 3] = sa, sb, sc, sd
        for j in range((width - 1) // 4 * 4, width - 1):
            own[j] = dot(sums, inputs[j])
    for k in range(len(weights) - 1):
        gradient[k] = 2 / rows * (gradient[k] + decay * weights[k])
    gradient[-1] = 2 / rows * dot(errors, inputs[-1])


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
    curve, gradient = np.empty(epochs + 1), np.empty_like(weights)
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
