"""MQQ-SIG against its paper and its model: sizes, rejected draws, malformed keys and mixed signatures."""

import numpy as np
import pytest

from tests.models import mqqsig160 as model
from tests.models.mqqsig160 import Model
from tests.support import Stream, load_scheme
from tests.support.libraries import find_target
from tests.support.models import assert_they_agree, scheme_and_model

HEADLINE = "mqqsigcma160"
MESSAGE = b"quasigroup"


def accepted_quasigroup_draws():
    """B, T, A1, A2 and c, each of which key generation takes at once."""
    random, identity = Stream(seed=8), bytes(1 << k for k in range(8))
    while True:
        b, t = model.draw_invertible(random), random(28)
        if model.meets_rank_conditions(b, model.decode_t(t)):
            return [model.encode_matrix(b), t, identity, identity[::-1], b"\x01"]


@pytest.mark.parametrize("n", [160, 192, 224, 256])
def test_the_sizes_are_the_papers(n):
    sizes = find_target(f"mqqsigcma{n}", "ref").set.sizes
    assert 8 * sizes.pk == n // 2 * (1 + n * (n + 1) // 2)
    assert sizes.sk == 2 * n + 81
    assert 8 * sizes.sig == 2 * n


@pytest.mark.parametrize("n", [96, pytest.param(128, marks=pytest.mark.full)])
def test_smaller_sizes(backend, n):
    assert_they_agree(*scheme_and_model(HEADLINE, backend, {"n": n}), signatures=1)


def test_every_rejected_draw_is_dropped_whole(backend):
    b, t, a1, a2, c = accepted_quasigroup_draws()
    singular, low_ranks, biased = bytes(8), bytes(28), bytes(320)
    identity_permutation = b"\xff" * 320  # twice this makes S^-1 a rotation, which is invertible
    rejections = [singular, b, low_ranks, b, t, singular, a1, singular, a2, b"\0", c, biased]
    scheme = load_scheme(HEADLINE, backend)

    plain = b"".join([b, t, a1, a2, c]) + 2 * identity_permutation
    delayed = b"".join(rejections) + identity_permutation + biased + identity_permutation
    random = Stream(seed=1, prefix=delayed)
    pk, sk = scheme.keypair(random)
    assert random.drawn == len(delayed)
    assert sk[:320] == 2 * bytes(range(160))
    assert (pk, sk) == scheme.keypair(Stream(seed=2, prefix=plain))
    assert_they_agree(scheme, Model(160), signatures=1, prefix=delayed)


def test_a_singular_linear_layer_is_drawn_again(backend):
    reference, random = Model(160), Stream(seed=4)
    while True:
        draws = random(640)
        source = Stream(seed=0, prefix=draws)
        permutations = reference.draw_permutation(source) + reference.draw_permutation(source)
        if source.drawn == len(draws) and model.rank(reference.s_inverse(permutations)) == 159:
            break
    scheme, quasigroup = load_scheme(HEADLINE, backend), b"".join(accepted_quasigroup_draws())
    keys = scheme.keypair(Stream(seed=1, prefix=quasigroup + draws + b"\xff" * 640))
    assert keys == scheme.keypair(Stream(seed=2, prefix=quasigroup + b"\xff" * 640))


def test_any_bytes_sign_as_in_the_model(backend):
    scheme = load_scheme(HEADLINE, backend)
    for sk in (bytes(401), b"\xff" * 401, *(np.random.default_rng(seed).bytes(401) for seed in range(8))):
        assert scheme.sign(MESSAGE, sk, Stream(seed=1)) == Model(160).sign(MESSAGE, sk, Stream(seed=1))


def test_the_first_key_signs_after_the_seventeenth_is_made(backend):
    scheme, random = load_scheme(HEADLINE, backend), Stream(seed=17)
    keys = [scheme.keypair(random) for _ in range(17)]
    signed = scheme.sign(MESSAGE, keys[0][1], random)
    assert [scheme.open(signed, pk) for pk, _ in keys] == [MESSAGE] + [None] * 16


def test_halves_mix_between_signatures_of_one_message(backend):
    scheme, random = load_scheme(HEADLINE, backend), Stream(seed=2)
    pk, sk = scheme.keypair(random)
    first, second, other = (scheme.sign(message, sk, random) for message in (MESSAGE, MESSAGE, b"another"))
    mixed = first[:-20] + second[-20:]
    assert mixed not in (first, second)
    assert scheme.open(mixed, pk) == MESSAGE
    assert scheme.open(first[:-20] + other[-20:], pk) is None
    assert scheme.open(MESSAGE + other[-40:-20] + first[-20:], pk) is None
    assert scheme.open(MESSAGE + first[-20:] + first[-40:-20], pk) is None
