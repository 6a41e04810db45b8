"""Ranges that a backtest can't support are withheld."""

import numpy as np
import pytest

from engine.forecasting.ranges import Errors, from_errors, interval, vetted

SEEN = np.array([250.0, 280.0, 300.0])


def ranges(sizes, ahead):
    errors, leads = Errors(np.array(sizes, float), np.resize([1.0, 2.0], len(sizes))), np.arange(1, ahead + 1)
    quantiles, reason = vetted(from_errors(np.full(ahead, 280.0), leads, errors), leads, errors, SEEN)
    assert quantiles[:, 99] == pytest.approx(280)
    return [coverage for coverage in (80, 95) if interval(quantiles, coverage) is not None], reason and str(reason)


@pytest.mark.parametrize(
    ("sizes", "ahead", "kept", "why"),
    [
        ([10] * 20, 6, [80, 95], None),
        ([10] * 18 + [2000] * 2, 2, [80], None),
        ([10] * 20, 7, [], "can't speak for 7 periods"),
        ([400] * 20, 2, [], "as large as the target"),
        ([10] * 3, 2, [], "too few"),
        ([], 2, [], "too few"),
    ],
)
def test_a_range_is_kept_or_has_a_reason(sizes, ahead, kept, why):
    coverages, reason = ranges(sizes, ahead)
    assert coverages == kept
    assert why in reason if why else reason is None
