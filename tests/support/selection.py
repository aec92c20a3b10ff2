"""Which back ends and compilers each test gets. All sets on all builds would take a day."""

import zlib

from mqcop.build.cpu import this_cpu
from mqcop.catalog.backends import backends
from tests.support.samples import SAMPLE_SETS
from tests.support.tools import NATIVE_BACKENDS, TWIN_SUFFIX, is_twin

RUNNABLE = [name for name in NATIVE_BACKENDS if this_cpu().features.issuperset(backends()[name].features)]
LIGHT_BACKEND = RUNNABLE[-1]
VALGRIND_BACKEND = [name for name in RUNNABLE if not backends()[name].twin][-1]
SAMPLES = [each.name for each in SAMPLE_SETS]
HEADLINES = [each.name for each in SAMPLE_SETS if each.is_featured]
# The topics in which a further back end differs from the one before it.
KERNELS_OF = {
    "vaes": {"aes"},
    "gfni": {"gf2k", "gf16", "mqq"},
    "avx512": {"aes", "stream", "gf2k", "gf16", "gf31", "gfp"},
}
# `vaes` and `gfni` are `avx2` in these.
PRIME_TOPICS = {"circulant", "gf31", "gfp", "tower", "wiedemann"}


def parameters_of(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def is_quick(item):
    """Kernels are tested on every back end that has its own. Schemes are written once, so most of their
    tests need only the portable back end and the fastest."""
    if item.get_closest_marker("full"):
        return False
    chosen = parameters_of(item)
    backend, is_gcc = chosen.get("backend"), chosen.get("compiler", "gcc") == "gcc"
    if backend is None:
        return True
    if item.path.parent.name == "kernels":
        further = backend.removesuffix(TWIN_SUFFIX)
        return further not in KERNELS_OF or item.path.stem.removeprefix("test_") in KERNELS_OF[further]
    if is_twin(backend):
        return False
    if item.get_closest_marker("light"):
        return backend == LIGHT_BACKEND and is_gcc
    build = (backend, "gcc" if is_gcc else "clang")
    if item.get_closest_marker("valgrind"):
        return backend in ("ref", VALGRIND_BACKEND) and build in builds_of(chosen.get("name"))
    if item.get_closest_marker("everywhere"):
        return build in builds_of(chosen.get("name"))
    return backend in ("ref", LIGHT_BACKEND) and build in builds_of(chosen.get("name"))


def builds_of(name):
    """Compiling is most of the time. A sample set has three builds, and a headline set one more in turn."""
    usual = {(each, "gcc") for each in ("ref", VALGRIND_BACKEND, LIGHT_BACKEND)}
    others = [(VALGRIND_BACKEND, "clang"), (LIGHT_BACKEND, "clang")]
    others += [(each, "gcc") for each in RUNNABLE if (each, "gcc") not in usual]
    if name not in SAMPLES:
        return {*usual, *others}
    return {*usual, others[HEADLINES.index(name) % len(others)]} if name in HEADLINES else usual


def is_in_full(item):
    """A twin stands in only for a back end that this CPU lacks."""
    chosen = parameters_of(item)
    backend = chosen.get("backend")
    if not isinstance(backend, str) or is_quick(item):
        return True
    native = backend.removesuffix(TWIN_SUFFIX)
    if is_twin(backend) == (native in RUNNABLE):
        return False
    if item.path.parent.name == "kernels":
        return native not in ("vaes", "gfni") or item.path.stem.removeprefix("test_") not in PRIME_TOPICS
    if is_twin(backend):
        return bool(item.get_closest_marker("everywhere")) and chosen.get("compiler", "gcc") == "gcc"
    return not item.get_closest_marker("full") or has_its_turn(item, chosen)


def has_its_turn(item, chosen):
    """Frames differ with set, back end and compiler, so the wipe is tested on every build. Other slow tests
    give each case one back end, and odd sizes two more. That follows from the name, so they share builds."""
    backend, name = chosen["backend"], chosen.get("name", "")
    if not name or (item.get_closest_marker("every_build") and not item.get_closest_marker("valgrind")):
        return True
    case = name + (chosen["level"] + chosen["compiler"] if "level" in chosen else "")
    turn = RUNNABLE[zlib.crc32(case.encode()) % len(RUNNABLE)]
    return backend == turn or ("sizes" in item.originalname and backend in (VALGRIND_BACKEND, LIGHT_BACKEND))
