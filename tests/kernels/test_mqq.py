"""MQQ-SIG's quasigroup and kernels against plain linear algebra."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.models import mqqsig160 as model
from tests.models.mqqsig160 import BYTES, Model, array, bits, pack
from tests.support import guarded
from tests.support.libraries import load_family_kernels

seeded = settings(max_examples=12)
generators = st.integers(0, 2**32).map(np.random.default_rng)
sizes = pytest.mark.parametrize(
    "n", [160, 256, *(pytest.param(n, marks=pytest.mark.full) for n in (96, 128, 192, 224))]
)


def kernels(backend, n=160):
    shim = Path(__file__).with_name("mqq_shim.c")
    return load_family_kernels(shim, "mqqsigcma160", backend, n=n)


def random_bytes(generator, *shape):
    return generator.integers(0, 256, shape, dtype=np.uint8)


def tabulate_quasigroup(library, seed):
    """The C's table of x * y and its private key bytes, for a quasigroup that key generation would accept."""
    generator, drawn = np.random.default_rng(seed), []

    def random(count):
        drawn.append(generator.bytes(count))
        return drawn[-1]

    expected = model.draw_quasigroup(random)
    kept = [data for data in drawn if len(data) != 8 or model.rank(model.decode_matrix(data)) == 8]
    table, key = guarded(bytes(65536)), guarded(bytes(81))
    library.tabulate_quasigroup(table, key, b"".join(kept[-5:]))
    return array(bytes(table)).reshape(256, 256), bytes(key), expected


def central_inverse(library, y, key):
    vectors = guarded(y.tobytes())
    library.central_inverse(vectors, len(y) // 2, guarded(key))
    return array(bytes(vectors)).reshape(y.shape)


@pytest.mark.parametrize("seed", range(3))
def test_the_operation_is_a_latin_square(seed):
    table, key, (expected_table, expected_key) = tabulate_quasigroup(kernels("ref"), seed)
    assert (np.sort(table, axis=1) == BYTES).all()
    assert (np.sort(table.T, axis=1) == BYTES).all()
    assert np.array_equal(table, expected_table)
    assert key == expected_key


@pytest.mark.parametrize("seed", range(3))
def test_the_ranks_are_those_of_conditions_8a_and_8b(seed):
    table, _, _ = tabulate_quasigroup(kernels("ref"), seed)
    units = 1 << np.arange(8)
    xy_terms = table[np.ix_(units, units)] ^ table[units, :1] ^ table[:1, units] ^ table[0, 0]
    forms = [(xy_terms >> i) & 1 for i in range(8)]
    ranks = [model.rank(np.block([[0 * form, form], [form.T, 0 * form]])) for form in forms]
    assert min(ranks) >= 12
    assert 14 in ranks


def test_candidates_are_judged_as_the_model_judges_them():
    library, generator = kernels("ref"), np.random.default_rng(1)
    accepted = 0
    for _ in range(2000):
        factors = generator.bytes(53)
        b, t = model.decode_matrix(factors[:8]), model.decode_t(factors[8:36])
        assert library.rank8(factors) == model.rank(b)
        assert library.meets_rank_conditions(factors) == model.meets_rank_conditions(b, t)
        accepted += library.meets_rank_conditions(factors)
    assert accepted > 0


def test_the_parastrophes_invert_every_product(backend):
    library = kernels(backend)
    table, key, _ = tabulate_quasigroup(library, seed=3)
    x, y = (operand.ravel() for operand in np.meshgrid(BYTES, BYTES))
    blocks = np.zeros((65536, 20), dtype=np.uint8)
    blocks[:, 0], blocks[:, 1], blocks[:, 2] = y, table[x, y], table[x, y]
    solved = central_inverse(library, blocks, key)
    assert np.array_equal(solved[:, 1], x), "(x * y) / y = x"
    assert np.array_equal(solved[:, 2], y), r"x \ (x * y) = y"


@sizes
def test_the_central_map_is_a_bijection(backend, n):
    library = kernels(backend, n)
    table, key, _ = tabulate_quasigroup(library, seed=n)
    points = random_bytes(np.random.default_rng(n), 1000, n // 8)
    points[0], points[1] = 0, 255
    assert np.array_equal(central_inverse(library, model.central(table, points), key), points)
    assert np.array_equal(model.central(table, central_inverse(library, points, key)), points)


@sizes
def test_the_inverse_of_s_on_any_bytes(backend, n):
    @seeded
    @given(st.binary(min_size=2 * n, max_size=2 * n), generators)
    @example(b"\xff" * n + bytes(range(n)), np.random.default_rng(0))
    def check(permutations, generator):
        x = random_bytes(generator, 2, n // 8)
        vectors = guarded(x.tobytes())
        kernels(backend, n).linear_inverse(vectors, guarded(permutations))
        assert bytes(vectors) == model.apply(Model(n).s_inverse(permutations), x).tobytes()

    check()


@sizes
def test_a_permutation_gives_back_its_choices(backend, n):
    """So different choices make different permutations, and uniform choices a uniform one."""
    for choices in (
        [0] * n,
        list(range(n)),
        np.random.default_rng(n).integers(1, n + 1, n) % range(1, n + 1),
    ):
        buffer = guarded(b"\xff" * n)
        kernels(backend, n).build_permutation(buffer, bytes(list(choices)))
        sigma = array(bytes(buffer))
        assert sorted(sigma) == list(range(n))
        assert [np.sum(sigma[:i] < sigma[i]) for i in range(n)] == list(choices)


@sizes
@pytest.mark.parametrize("solve", [0, 1])
def test_elimination(backend, n, solve):
    generator = np.random.default_rng(n)
    farthest_pivots = np.roll(np.eye(n, dtype=np.uint8), 1, axis=1)
    first_pivot_missing = np.diag(np.arange(n) > 0).astype(np.uint8)
    outcomes = set()
    for left in (farthest_pivots, first_pivot_missing, *bits(random_bytes(generator, 12, n, n // 8))):
        right = bits(random_bytes(generator, n, n // 8))
        rows = guarded(pack(np.hstack([left, right])).tobytes())
        invertible = kernels(backend, n).eliminate(rows, solve)
        assert invertible == (model.rank(left) == n)
        if invertible and solve:
            solution = bits(array(bytes(rows))).reshape(n, 2 * n)[:, n:]
            assert np.array_equal(model.product(left, solution), right)
        outcomes.add(invertible)
    assert outcomes == {0, 1}


@sizes
def test_the_product_from_any_column(backend, n):
    @seeded
    @given(st.integers(0, n - 1), generators)
    @example(n - 1, np.random.default_rng(0))
    def check(first, generator):
        left, right = random_bytes(generator, n // 16, n), random_bytes(generator, n // 8, n)
        entries = guarded(bytes((n - first) * n // 16))
        kernels(backend, n).blocks_multiply(entries, left.tobytes(), right.tobytes(), first)
        assert bytes(entries) == model.apply(bits(left.T).T, right.T)[first:].tobytes()

    check()


@sizes
def test_evaluation(backend, n):
    generator = np.random.default_rng(n)
    pk = generator.bytes(n // 16 * (1 + n * (n + 1) // 2))
    first, last = pack(np.eye(n, dtype=np.uint8))[[0, -1]]
    points = [0 * first, ~(0 * first), first, last, *random_bytes(generator, 2, n // 8)]
    known = [(x.tobytes(), Model(n).evaluate(pk, x).tobytes()) for x in points]
    key, values = guarded(pk), guarded(bytes(n // 8))
    for x0, value0 in known:
        for x1, value1 in known:
            kernels(backend, n).evaluate(values, key, guarded(x0 + x1))
            assert bytes(values) == value0 + value1
