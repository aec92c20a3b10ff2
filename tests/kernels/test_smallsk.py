"""Small-key UOV's logarithms, generator and hash, against fixed vectors and the model."""

from ctypes import c_size_t
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.models.binary_fields import GF256
from tests.models.smallsk_uov import POWERS_OF_3, stream
from tests.models.uov256 import HASH_START, chaining_value, target
from tests.support import guarded
from tests.support.libraries import load_family_kernels

EVERY_BYTE = bytes(range(256))
ELEMENT_OF_LOG = b"\0" + POWERS_OF_3[1:]


@pytest.fixture
def kernels(backend):
    return load_family_kernels(Path(__file__).with_name("smallsk_shim.c"), "smallskuov21", backend)


def hashed(kernels, message, length):
    digest = guarded(bytes(length))
    kernels.hash(digest, c_size_t(length), HASH_START, guarded(message), c_size_t(len(message)))
    return bytes(digest)


def chained(kernels, seed, blocks):
    out = guarded(bytes(16 * blocks))
    kernels.chain_blocks(out, guarded(seed), c_size_t(blocks))
    return bytes(out)


def times(elements, log):
    return GF256.mul(GF256.unpack(elements), ELEMENT_OF_LOG[log])


def test_the_hash_of_abc(kernels):
    expected = bytes.fromhex("33ade91c6db99a009f1b92708b71464551ccf6b11f")
    assert chaining_value(b"abc").hex() == "10d540f6e1d7d2b09b47a65e6de29300"
    assert hashed(kernels, b"abc", 21) == target(b"abc", 21) == expected


def test_the_hash_at_every_padding(kernels):
    for length in [*range(50), 8192]:
        message = (EVERY_BYTE * 32)[:length]
        assert hashed(kernels, message, 44) == target(message, 44), length


def test_the_first_two_blocks(kernels):
    seed = bytes(range(16)) + bytes(16)
    expected = bytes.fromhex("c6a13b37878f5b826f4f8162a1c8d879 18b62d2c84c5e4571afc41a29db71f4d")
    assert chained(kernels, seed, 2) == stream(seed, 32) == expected


@pytest.mark.parametrize("bits", [8, 32, 64, 96, 128])
def test_the_counter_carries(kernels, bits):
    seed = bytes(range(16)) + (2**bits - 2).to_bytes(16, "big")
    assert chained(kernels, seed, 5) == stream(seed, 80)


def test_the_log_of_every_element(kernels):
    logs = guarded(bytes(256))
    kernels.take_logs(logs, guarded(EVERY_BYTE))
    assert bytes(logs).translate(ELEMENT_OF_LOG) == EVERY_BYTE


def test_every_product_of_logs(kernels):
    products = guarded(bytes(256))
    for factor in range(256):
        kernels.multiply_logs(products, EVERY_BYTE, factor)
        assert bytes(products).translate(ELEMENT_OF_LOG) == GF256.pack(times(ELEMENT_OF_LOG, factor)), factor


def test_every_exponent_times_every_log(kernels):
    for factor in range(256):
        total = guarded(EVERY_BYTE)
        kernels.add_products(total, EVERY_BYTE, factor)
        assert bytes(total) == GF256.pack(GF256.unpack(EVERY_BYTE) ^ times(POWERS_OF_3, factor)), factor


def test_combinations_of_any_length_from_any_place(kernels):
    @settings(max_examples=80)
    @given(
        st.binary(min_size=32, max_size=32),
        st.integers(1, 600),
        st.integers(1, 100),
        st.binary(min_size=1, max_size=20),
    )
    def check(seed, drawn, length, logs):
        elements, total = guarded(b"\xa5" * drawn), guarded(EVERY_BYTE[:length])
        kernels.draw_and_combine(
            elements, c_size_t(drawn), total, c_size_t(length), guarded(logs), c_size_t(len(logs)), seed
        )
        coefficients = stream(seed, drawn + length * len(logs)).translate(POWERS_OF_3)
        rows = GF256.unpack(coefficients[drawn:]).reshape(-1, length)
        combination = GF256.dot(GF256.unpack(logs.translate(ELEMENT_OF_LOG)), rows)
        assert bytes(elements) == coefficients[:drawn]
        assert bytes(total) == GF256.pack(combination ^ np.arange(length))

    check()
