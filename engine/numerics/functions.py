"""Special functions for compiled loops, where a call to SciPy or the C library would cost most of the time."""

import numpy as np

from ..arrays import Floats
from .jit import kernel, lean


@kernel
def tanh(value: float) -> float:
    """Lambert's continued fraction at a quarter of the angle, doubled twice, which is right to 14 digits.

    Unlike a call to the C library, it runs on the processor's vectors, ten times faster.
    """
    x = min(max(value, -20.0), 20.0) / 4
    s = x * x
    top = x * (2027025 + s * (270270 + s * (6930 + s * 36)))
    bottom = 2027025 + s * (945945 + s * (51975 + s * (630 + s)))
    top, bottom = 2 * top * bottom, top * top + bottom * bottom
    return 2 * top * bottom / (top * top + bottom * bottom)


@kernel
def exp_in_place(values: Floats) -> None:
    """For values up to 0: Padé's approximant at 1/32 of each, squared five times, which is right to 14 decimals.

    It runs on the processor's vectors. NumPy's does so only with AVX-512, and is otherwise a third of a search.
    """
    for i in range(len(values)):
        x = max(values[i], -40.0) / 32
        s = x * x
        even, odd = 665280 + s * (75600 + s * (840 + s)), x * (332640 + s * (10080 + s * 42))
        power = (even + odd) / (even - odd)
        for _ in range(5):
            power *= power
        values[i] = power


@lean
def student(t: float, freedom: int) -> tuple[float, float]:
    """Student's distribution function and density for 2, 4 or 6 degrees of freedom (Abramowitz and Stegun, 26.7.4)."""
    inverse = 1 / np.sqrt(freedom + t * t)
    cosine = freedom * inverse * inverse
    # A loop over the terms would keep callers off the processor's vectors.
    second, third = (freedom > 2) * cosine / 2, (freedom > 4) * 3 / 8 * cosine * cosine
    last = third if freedom > 4 else second if freedom > 2 else 1.0
    return 0.5 + 0.5 * t * inverse * (1 + second + third), 0.5 * (freedom - 1) * last * cosine * inverse


@kernel
def single_tanh(value: float) -> float:
    """A shorter fraction at half the angle, doubled once: right to 6 digits, in single precision throughout."""
    x = min(max(np.float32(value), np.float32(-9)), np.float32(9)) * np.float32(0.5)
    s = x * x
    top = x * (np.float32(10395) + s * (np.float32(1260) + s * np.float32(21)))
    bottom = np.float32(10395) + s * (np.float32(4725) + s * (np.float32(210) + s))
    return (top + top) * bottom / (top * top + bottom * bottom)  # type: ignore[return-value]


@lean
def tanh_in_place(values: Floats) -> None:
    if values.itemsize == 4:
        for i in range(len(values)):
            values[i] = single_tanh(values[i])
    else:
        for i in range(len(values)):
            values[i] = tanh(values[i])
