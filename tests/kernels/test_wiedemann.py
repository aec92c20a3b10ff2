"""The kernel benchmark's Wiedemann solver: it never claims a wrong solution, and misses only what it must."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from mqcop.paths import ROOT
from tests.kernels.gf31_support import ALL_ONES, Shim, seeded, source
from tests.models import gf31
from tests.support import load_kernels

pytestmark = pytest.mark.light
# At 16 only half of a pack is used, which gcc 12 gets wrong for AVX-512 unless it is kept from it.
all_sizes = pytest.mark.parametrize(
    "n", [16, 20, *(pytest.param(n, marks=pytest.mark.full) for n in (1, 2, 5, 33, 52, 64))]
)


@pytest.fixture(scope="module")
def shim(tmp_path_factory):
    """The shim, with the solver's headers beside it."""
    folder = tmp_path_factory.mktemp("wiedemann")
    for header in (ROOT / "benchmarks").glob("wiedemann*.h"):
        shutil.copy(header, folder)
    return shutil.copy(Path(__file__).with_name("wiedemann_shim.c"), folder)


def solves(shim, backend, a, b):
    kernels = Shim(load_kernels(shim, backend, defines={"UNKNOWNS": len(b)}))
    x = np.array(list(kernels.call("solve", len(b), a.T, b)))
    assert kernels.returned == (ALL_ONES if np.array_equal(a @ x % 31, b) else 0)
    return kernels.returned != 0


def rank(rows):
    found = 0
    while rows.any():
        i, j = np.argwhere(rows)[0]
        rows = (rows * rows[i, j] - np.outer(rows[:, j], rows[i])) % 31
        found += 1
    return found


def first_elements_suffice(a, b):
    """Whether the first elements of b, A b, ... need as long a recurrence as the vectors do."""
    powers = [b]
    while len(powers) < 2 * len(b):
        powers.append(a @ powers[-1] % 31)
    hankel = np.lib.stride_tricks.sliding_window_view(np.array(powers)[:, 0], len(b))
    return rank(hankel) == rank(np.array(powers))


@all_sizes
@seeded(60)
def test_it_solves_the_invertible_systems_that_it_can(shim, backend, n, seed):
    elements = source(seed)
    a, b = elements(n, n), elements(n)
    solved = solves(shim, backend, a, b)
    if gf31.solve(a, b) is not None:
        assert solved == first_elements_suffice(a, b)


@all_sizes
def test_recurrences_of_every_length(shim, backend, n):
    for length in range(n + 1):
        a = np.identity(n, dtype=int)
        a[:length, :length] = 3 * np.roll(a[:length, :length], 1, axis=0)
        assert solves(shim, backend, a, np.eye(n, dtype=int)[0] * (length > 0))


def test_it_misses_about_one_invertible_system_in_31(shim, backend):
    elements = source(3)
    systems = [(elements(20, 20), elements(20)) for _ in range(2000)]
    missed = [(a, b) for a, b in systems if not solves(shim, backend, a, b)]
    assert 40 < sum(gf31.solve(a, b) is not None for a, b in missed) < 90
