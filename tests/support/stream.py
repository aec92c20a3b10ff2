"""A stand-in for randombytes that a test can steer."""

import random


class Stream:
    """The prefix, then seeded bytes. They are the same however the calls split them."""

    def __init__(self, seed=0, prefix=b""):
        self._generator = random.Random(seed)
        self._bytes = bytearray(prefix)
        self.drawn = 0

    def __call__(self, count):
        while len(self._bytes) < self.drawn + count:
            self._bytes += self._generator.randbytes(1 << 14)
        self.drawn += count
        return bytes(self._bytes[self.drawn - count : self.drawn])
