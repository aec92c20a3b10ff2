"""What UOV over GF(256) must do, with a stored key and with a small one."""

from functools import cache
from itertools import count

import pytest

from tests.models import smallsk_uov, uov256
from tests.models.binary_fields import GF256
from tests.support import Stream, load_scheme
from tests.support.models import assert_they_agree, scheme_and_model

MODELS = {"uov256o21": uov256.Model, "smallskuov21": smallsk_uov.Model}
MESSAGE = b"oil and vinegar"
O, V = 21, 28


@pytest.fixture(params=MODELS)
def name(request):
    return request.param


@cache
def model_and_keys(name):
    model = MODELS[name](O, V)
    return model, *model.keypair(Stream(seed=1))


def sign_both_ways(name, backend, vinegars):
    """The signed message, on which C and the model agree, and the number of attempts."""
    model, pk, sk = model_and_keys(name)
    scheme = load_scheme(name, backend)
    random = Stream(prefix=vinegars)
    sm = scheme.sign(MESSAGE, sk, random)
    assert sm == model.sign(MESSAGE, sk, Stream(prefix=vinegars))
    assert sm is None or scheme.open(sm, pk) == model.open(sm, pk) == MESSAGE
    return sm, random.drawn / V


def test_a_singular_system_is_retried(name, backend):
    model, _, sk = model_and_keys(name)
    _, vo, _ = model.secret_maps(sk)
    random = Stream(seed=2)
    vinegars = (GF256.unpack(random(V)) for _ in count())
    unlucky = next(u for u in vinegars if GF256.solve(GF256.dot(u, vo), u[:O]) is None)
    sm, attempts = sign_both_ways(name, backend, GF256.pack(unlucky))
    assert sm is not None
    assert attempts == 2


@pytest.mark.parametrize(("failures", "signs"), [(31, True), (32, False)])
def test_the_last_attempt(name, backend, failures, signs):
    sm, attempts = sign_both_ways(name, backend, bytes(V * failures))
    assert (sm is not None) == signs
    assert attempts == 32


@pytest.mark.parametrize("vinegar", [b"\1" * V, b"\0\xff" * (V // 2), bytes(V - 1) + b"\3"])
def test_vinegar_with_awkward_logarithms(name, backend, vinegar):
    assert sign_both_ways(name, backend, vinegar)[1] == 1


def test_every_equation_is_checked(name, backend):
    model, pk, sk = model_and_keys(name)
    sm = model.sign(MESSAGE, sk, Stream(seed=3))
    assert sm[-1] != 0
    scheme = load_scheme(name, backend)
    for at in range(len(pk) - O, len(pk)):
        altered = bytearray(pk)
        altered[at] ^= 1
        assert scheme.open(sm, altered) is None


@pytest.mark.parametrize(
    ("o", "v"),
    [(3, 2), *(pytest.param(*size, marks=pytest.mark.full) for size in [(1, 1), (16, 32), (33, 7), (5, 97)])],
)
def test_other_sizes(name, backend, o, v):
    assert_they_agree(*scheme_and_model(name, backend, {"o": o, "v": v}), signatures=1)


def test_a_small_key_stands_for_a_stored_one(backend):
    model, pk, small_key = model_and_keys("smallskuov21")
    small, stored = load_scheme("smallskuov21", backend), load_scheme("uov256o21", backend)
    stored_key = model.coefficients(small_key)
    assert stored.keypair(Stream(prefix=stored_key)) == (pk, stored_key)
    assert stored.sign(MESSAGE, stored_key, Stream(seed=6)) == small.sign(MESSAGE, small_key, Stream(seed=6))


def test_the_sizes_of_the_papers_tables_3_and_4():
    small, stored = load_scheme("smallskuov21", "ref"), load_scheme("uov256o21", "ref")
    assert (small.pk_bytes, small.sk_bytes) == (25725, 48)
    assert (stored.pk_bytes, stored.sk_bytes) == (25725, 21462)
