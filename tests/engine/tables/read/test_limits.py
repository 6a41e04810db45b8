import pytest

from engine.errors import InputError
from engine.tables import MAX_BYTES, read_table


def numbers(rows, columns):
    header = ",".join(["t", *(f"x{j}" for j in range(columns))])
    return "\n".join([header, *(f"{i + 1}" + ",2.5" * columns for i in range(rows))]).encode()


def test_the_limits_themselves_are_allowed():
    assert read_table(numbers(5000, 1)).values.shape == (5000, 1)
    assert read_table(numbers(2500, 1)).time.steps == tuple(range(1, 2501))
    assert read_table(numbers(5, 201)).values.shape == (5, 201)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: numbers(5001, 1), "5,001 rows"),
        (lambda: numbers(50_000, 1), "limit of 5,000"),
        (lambda: numbers(5, 202), "200 drivers"),
        (lambda: numbers(5, 20_000), "200 drivers"),
        (lambda: b"1" * (MAX_BYTES + 1), "20 MB"),
        (lambda: b"1," * 1_000_000, "Row 1 is too long"),
        (lambda: numbers(5, 1) + b"\n6," + b"1" * 20_000, "Row 7 is too long"),
        (lambda: numbers(5, 1) + b"\n6," + b"1" * 200_000, "Row 7 is too long"),
        (lambda: b"year,a\n" + b"2001,1\n" * 1_000_000, "lines"),
        (lambda: numbers(2000, 2) + b"\n1" + b"," * 10_000 + b"1", "cells"),
    ],
)
def test_past_a_limit(make, cause):
    with pytest.raises(InputError, match=cause):
        read_table(make())
