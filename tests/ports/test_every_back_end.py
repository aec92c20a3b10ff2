"""Every set compiles on every back end, whatever this CPU runs, and takes the kernels that it should."""

import re
import subprocess
from functools import cache

import pytest

from mqcop.build import cache as build_cache
from mqcop.build.cpu import this_cpu
from mqcop.catalog.backends import backends
from mqcop.paths import LIBRARY, ROOT, RUNTIME
from tests.support.compiling import run, scheme_files
from tests.support.samples import OUR_SETS
from tests.support.tools import WARNINGS, compiler_line

# The kernel sets that each back end tries, in order.
SETS_OF_BACKEND = {
    "ref": ["portable"],
    "sse": ["x86", "simd", "portable"],
    "avx2": ["x86", "simd", "portable"],
    "vaes": ["vaes", "x86", "simd", "portable"],
    "gfni": ["gfni", "vaes", "x86", "simd", "portable"],
    "avx512": ["avx512", "gfni", "vaes", "x86", "simd", "portable"],
    "neon": ["neon", "simd", "portable"],
}
GCC_OF_ARCHITECTURE = {"amd64": "x86_64-linux-gnu-gcc", "aarch64": "aarch64-linux-gnu-gcc"}
SYSTEM_HEADERS = """
#ifdef __x86_64__
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif
"""
each_backend = pytest.mark.parametrize("backend_name", list(backends()))


@cache
def gcc_for(backend_name):
    """A gcc with all the back end's extensions."""
    backend = backends()[backend_name]
    name = "gcc" if backend.is_for(this_cpu().abi) else GCC_OF_ARCHITECTURE[backend.architectures[0]]
    compiler = compiler_line(name).compiler
    if compiler.is_clang:
        pytest.skip("this gcc is clang")
    flags = backend.extensions[-1].flags if backend.extensions else backend.flags
    return [
        *compiler.command,
        "-std=c11",
        *flags,
        "-I.",
        f"-I{RUNTIME}/include",
        "-DCRYPTO_NAMESPACE(x)=a_##x",
    ]


def write_set(folder, chosen, backend_name):
    [target] = [each for each in chosen.targets if each.implementation.name == backend_name]
    files = scheme_files(target)
    own = {name: data for name, data in files.items() if not name.startswith("mq/")}
    build_cache.write_tree(folder, own)
    (folder / "mq").symlink_to(LIBRARY)
    return [name for name in own if name.endswith(".c")]


@each_backend
def test_every_set_compiles(tmp_path, backend_name):
    gcc = gcc_for(backend_name)
    # Reading the intrinsics would take most of the time, so they are compiled once.
    (tmp_path / "system.h").write_text(SYSTEM_HEADERS)
    run(*gcc, "system.h", cwd=tmp_path)
    for chosen in OUR_SETS:
        sources = write_set(tmp_path / chosen.name, chosen, backend_name)
        run(*gcc, "-include", "../system.h", "-fsyntax-only", *WARNINGS, *sources, cwd=tmp_path / chosen.name)


def kernels_in(text):
    """Each operation's kernel, and all the functions that are defined, in preprocessed C."""
    chosen = dict(re.findall(r"_Generic\(&\((\w+)\) == &(\w+)", text))
    return chosen, set(re.findall(r"(\w+)\(", text))


@each_backend
def test_each_operation_takes_the_best_kernel_that_exists(tmp_path, backend_name):
    taken = {}
    # The intrinsics are most of the text, and have no say in the choice.
    for header in ("immintrin.h", "arm_neon.h"):
        (tmp_path / header).touch()
    for chosen in filter(lambda each: each.is_headline, OUR_SETS):
        sources = write_set(tmp_path / chosen.name, chosen, backend_name)
        command = [*gcc_for(backend_name), "-I..", "-E", "-P", *sources]
        text = subprocess.check_output(command, cwd=tmp_path / chosen.name, text=True)
        kernels, defined = kernels_in(text)
        for operation, kernel in kernels.items():
            candidates = [f"{operation}_{each}" for each in SETS_OF_BACKEND[backend_name]]
            assert kernel == next(filter(defined.__contains__, candidates))
            taken[operation] = kernel.removeprefix(f"{operation}_")
    assert taken == documented_kernels(backend_name)


def documented_kernels(backend_name):
    page = (ROOT / "docs/back-ends.md").read_text().split("## Which kernel runs")[1].split("\n## ")[0]
    head, _, *rows = [re.findall(r"[^|]+", line) for line in page.splitlines() if line.startswith("|")]
    column = next(i for i, cell in enumerate(head) if f"`{backend_name}`" in cell)
    kernels = {operation: row[column].strip() for row in rows for operation in re.findall(r"`(\w+)`", row[0])}
    return {operation: kernel for operation, kernel in kernels.items() if kernel != "-"}
