"""Rainbow and TTS: their rare paths against the models, and the structure that they claim."""

import numpy as np
import pytest

from tests.models import gf31, rainbow_binary, tts
from tests.support import Stream
from tests.support.models import agree, assert_they_agree, scheme_and_model

MESSAGE = b"over the rainbow"
ATTEMPTS = gf31.SIGN_ATTEMPTS

# The layers differ in size wherever they may, as they do in none of the sets.
SMALL = {
    "rainbow31": {"v": 5, "o1": 3, "o2": 4},
    "rainbow16": {"v": 6, "o1": 4, "o2": 2},
    "rainbow256": {"v": 5, "o1": 2, "o2": 3},
    "tts31": {"v": 7, "o": 5},
}
ODD_SIZES = [
    ("rainbow31", {"v": 1, "o1": 1, "o2": 1}),
    ("rainbow31", {"v": 2, "o1": 33, "o2": 9}),
    ("rainbow16", {"v": 2, "o1": 2, "o2": 2}),
    ("rainbow16", {"v": 36, "o1": 32, "o2": 34}),
    ("rainbow256", {"v": 1, "o1": 1, "o2": 1}),
    ("rainbow256", {"v": 3, "o1": 17, "o2": 33}),
    ("tts31", {"v": 1, "o": 1}),
    ("tts31", {"v": 44, "o": 28}),
]


class Small:
    """A small instance with a key pair."""

    def __init__(self, name, backend):
        self.scheme, self.model = scheme_and_model(name, backend, SMALL[name])
        self.q = self.scheme.params.get("q", 31)
        (self.pk, self.sk), _ = agree(self.scheme, self.model, "keypair")

    def as_drawn(self, elements):
        return bytes(np.ravel(elements).tolist()) if self.q == 31 else self.model.field.pack(elements)

    def vinegars(self, monkeypatch):
        """The bytes of vinegar that fails in the first layer, that fails in the second, and that succeeds."""
        field, solutions, found = gf31 if self.q == 31 else self.model.field, [], {}
        solve = field.solve
        monkeypatch.setattr(field, "solve", lambda *system: solutions.append(solve(*system)) or solutions[-1])
        generator = np.random.default_rng(1)
        while len(found) < 3:
            vinegar = self.as_drawn(generator.integers(self.q, size=self.model.v))
            solutions.clear()
            self.model.sign(MESSAGE, self.sk, Stream(prefix=vinegar))
            found[next((layer for layer in (0, 1) if solutions[layer] is None), 2)] = vinegar
        return found[0], found[1], found[2]

    def sign(self, prefix):
        return agree(self.scheme, self.model, "sign", MESSAGE, self.sk, prefix=prefix)


@pytest.fixture(
    params=[
        "rainbow16",
        "tts31",
        *(pytest.param(name, marks=pytest.mark.full) for name in ("rainbow31", "rainbow256")),
    ]
)
def small(request, backend):
    return Small(request.param, backend)


@pytest.mark.light
def test_either_layer_can_fail_up_to_the_last_attempt(small, monkeypatch):
    first, second, good = small.vinegars(monkeypatch)
    expected, _ = small.sign(good)
    assert small.scheme.open(expected, small.pk) == MESSAGE
    for failures in first, second, (first + second) * (ATTEMPTS // 2 - 1) + second:
        assert small.sign(failures + good) == (expected, len(failures + good))
    failures = (first + second) * (ATTEMPTS // 2)
    assert small.sign(failures + good) == (None, len(failures))


@pytest.mark.light
def test_singular_affine_maps_are_drawn_again(small):
    m = small.model.m
    identity = np.eye(m, m + 1, 1, dtype=np.uint8)
    invertible = small.as_drawn(identity if small.q == 31 else identity.T)
    singular = bytes(len(invertible)) * (rainbow_binary.AFFINE_ATTEMPTS - 1)
    keys, _ = agree(small.scheme, small.model, "keypair", prefix=singular + invertible)
    assert keys == small.scheme.keypair(Stream(seed=1, prefix=invertible))
    assert small.scheme.keypair(Stream(prefix=singular + bytes(len(invertible)))) is None


@pytest.mark.light
def test_every_public_polynomial_is_checked(small):
    sm, _ = small.sign(b"")
    m = small.model.m
    for unit in np.identity(m, np.uint8):
        if small.q == 31:
            public = gf31.KeyReader(small.pk).wide(m, gf31.terms(small.model.n))
            public[:, 0] += unit
            changed = gf31.wide(public % 31)
        else:
            public = small.model.field.unpack(small.pk)
            public[:m] ^= unit
            changed = small.model.field.pack(public)
        assert small.scheme.open(sm, changed) is None
    assert small.scheme.open(sm, small.pk) == MESSAGE


@pytest.mark.light
def test_equal_keys_still_give_tts_an_order(backend):
    small = Small("tts31", backend)
    maps = b"".join(small.as_drawn(np.eye(n, n + 1, 1, dtype=int)) for n in (small.model.m, small.model.n))
    (_, sk), _ = agree(small.scheme, small.model, "keypair", prefix=maps + b"\xff" * 6 * 7 * 5)
    key = gf31.KeyReader(sk)
    key.wide(small.model.m, small.model.m + 1)
    assert tts.read_table(key, 5, 7 + tts.LONE, 5)[:, :7].tolist() == [list(range(7))] * 5


def test_each_equation_of_tts_has_every_vinegar_variable_in_one_product():
    model = tts.Model(v=24, o=20)
    for (v, o), products in zip(model.shapes, (22, 42), strict=True):
        positions = model.draw_layer(Stream(), v, o)[: o * (v + tts.LONE)]
        for vinegar_part, oil_part in model.read_layer(
            gf31.KeyReader(positions + b"\1" * o * products), v, o
        ):
            form = np.zeros((1 + v, 1 + v), int)
            form[np.tril_indices(1 + v)] = vinegar_part
            assert form[1:, 1:].sum() + oil_part[:, 1:].sum() == products
            assert (np.vstack([form + form.T, oil_part])[1:, 1:].sum(axis=0) == 1).all()
            assert (form[0, 0], form[1:, 0].sum(), oil_part[:, 0].sum()) == (0, tts.LONE, 1)


@pytest.mark.full
@pytest.mark.parametrize(("name", "params"), ODD_SIZES, ids=str)
def test_odd_sizes(backend, name, params):
    assert_they_agree(*scheme_and_model(name, backend, params))
