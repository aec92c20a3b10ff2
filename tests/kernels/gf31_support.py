"""What the tests of GF(31) kernels share."""

import ctypes

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support import guarded

ALL_ONES = 2**64 - 1


class Shim:
    def __init__(self, library):
        self.library = library
        self.returned = None

    def call(self, name, output, *inputs):
        """Returns what the first buffer holds afterwards: `output` is its length, or its contents.

        Every buffer ends at an unmapped page.
        """
        first = guarded(b"\xa5" * output if isinstance(output, int) else as_bytes(output))
        rest = [ctypes.c_size_t(a) if isinstance(a, int) else guarded(as_bytes(a)) for a in inputs]
        function = getattr(self.library, name)
        function.restype = ctypes.c_uint64
        self.returned = function(first, *rest)
        return bytes(first)


def as_bytes(data):
    return data if isinstance(data, bytes) else np.asarray(data).astype(np.uint8).tobytes()


def source(seed):
    """Makes arrays of elements: all at their maximum for seed 0, nearly so for 1, and sparse for 2 mod 4."""
    generator = np.random.default_rng(seed)

    def elements(*shape, most=30):
        lowest = most - seed if seed < 2 else 0
        values = generator.integers(lowest, most, shape, endpoint=True)
        return values * (generator.random(shape) < 0.2) if seed % 4 == 2 else values

    return elements


def seeded(examples, **strategies):
    """A repeatable property test over `seed`; one with no other strategy always tries the extreme seeds."""

    def decorate(test):
        test = given(seed=st.integers(0, 2) | st.integers(0, 2**32), **strategies)(test)
        for seed in () if strategies else (0, 1, 2):
            test = example(seed=seed)(test)
        return settings(max_examples=examples)(test)

    return decorate
