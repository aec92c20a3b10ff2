"""Division in Circulant UOV's ring, against elimination on the circulant matrix."""

from pathlib import Path

import numpy as np
import pytest

from tests.kernels.gf31_support import ALL_ONES, Shim, as_bytes, seeded, source
from tests.models import gf31
from tests.support.libraries import load_family_kernels

# 5 splits into linear factors; 34 into mixed ones; 69 and 199 outgrow a lazy sum.
QUICK = [5, 34, 69]
SLOW = [1, 2, 16, 30, 32, 33, 43, 53, 64, 199]
all_sizes = pytest.mark.parametrize("n", QUICK + [pytest.param(n, marks=pytest.mark.full) for n in SLOW])


def ring(backend, n):
    shim = Path(__file__).with_name("circulant_shim.c")
    return Shim(load_family_kernels(shim, "cuov31o34", backend, o=n, v=1, r=0))


def circulant(first_row):
    return np.array([np.roll(first_row, k) for k in range(len(first_row))])


def check_division(shim, first_row, right_side):
    expected = gf31.solve(circulant(first_row), right_side)
    x = shim.call("solve", len(first_row), first_row, right_side)
    assert shim.returned == (0 if expected is None else ALL_ONES)
    assert expected is None or x == as_bytes(expected)
    return expected is not None


@all_sizes
@seeded(20)
def test_division_agrees_with_elimination(backend, n, seed):
    elements = source(seed)
    check_division(ring(backend, n), elements(n), elements(n))


@all_sizes
def test_zero_divisors_are_refused(backend, n):
    """Multiples of X^k - 1 and of its cofactor, with right sides that the matrix does reach."""
    elements, one = source(n + 2), np.identity(n, dtype=int)[0]
    divisors = [k for k in range(1, n + 1) if n % k == 0]
    factors = [np.roll(one, k) - one for k in divisors] + [np.arange(n) % k == 0 for k in divisors[:-1]]
    for factor in factors:
        first_row = factor @ circulant(elements(n)) % 31
        assert not check_division(ring(backend, n), first_row, circulant(first_row) @ elements(n) % 31)
