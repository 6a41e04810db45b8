"""Sums over short vectors, for which a call to BLAS would cost more than the arithmetic."""

from ..arrays import Floats
from .jit import lean


@lean
def dot(a: Floats, b: Floats) -> float:
    # Four sums, which the processor can run side by side.
    s0 = s1 = s2 = s3 = 0.0
    whole = len(a) // 4
    for block in range(whole):
        i = 4 * block
        s0, s1, s2, s3 = s0 + a[i] * b[i], s1 + a[i + 1] * b[i + 1], s2 + a[i + 2] * b[i + 2], s3 + a[i + 3] * b[i + 3]
    for i in range(4 * whole, len(a)):
        s0 += a[i] * b[i]
    return s0 + s1 + s2 + s3


@lean
def add_scaled(a: Floats, factor: float, b: Floats) -> None:
    for k in range(len(a)):
        a[k] += factor * b[k]
