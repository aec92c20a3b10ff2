"""The linters and the type checker, on everything that we wrote."""

import re
import sys
from itertools import filterfalse, product

import pytest

from mqcop.build.availability import is_foreign, obstacle
from mqcop.build.cache import read_tree, write_tree
from mqcop.build.harness import FLAGS, build_harness
from mqcop.catalog.backends import backends
from mqcop.catalog.discover import read_family
from mqcop.catalog.model import Target
from mqcop.kernels.program import library_sources, library_target
from mqcop.paths import HARNESS, LIBRARY, ROOT, RUNTIME, SKELETON, cache_folder
from tests.support.compiling import C_TOOLS, each_c_tool, lint_c, llvm_tool, run, scheme_files, scheme_flags
from tests.support.cross import NEON_MACHINES
from tests.support.libraries import catalog
from tests.support.remote import SERVER
from tests.support.samples import COMPARATOR_SETS, SAMPLE_SETS
from tests.support.tools import NATIVE_BACKENDS, TWIN_SUFFIX, TWINS, compiler_line, is_twin, needs

FOLDERS = (
    "avr",
    "baselines",
    "benchmarks",
    "crypto_encrypt",
    "crypto_sign",
    "harness",
    "lib",
    "mq",
    "msp430",
    "runtime",
    "scripts",
    "skeleton",
    "tests",
)


def all_interfaces(*, with_tower=True):
    """The tower's table of powers takes clang-tidy ten seconds, and it has no kernels beyond simd."""
    names = [path.stem for path in sorted(LIBRARY.glob("[agkpst]*.h"))]
    wanted = [name for name in names if with_tower or not name.startswith(("tower", "poly"))]
    return "".join(["#define TOWER_DEGREE 18\n", *(f'#include "mq/{name}.h"\n' for name in wanted)]).encode()


def test_ruff():
    run(sys.executable, "-m", "ruff", "check", "--no-cache", "crypto_sign", "scripts", "tests")
    run(sys.executable, "-m", "ruff", "format", "--no-cache", "--diff", "crypto_sign", "scripts", "tests")


def test_mypy():
    run(sys.executable, "-m", "mypy", "--cache-dir", cache_folder() / "mypy")


@needs("shellcheck")
def test_shellcheck():
    run("shellcheck", "--external-sources", "--check-sourced", "do", ".ci/run")


def test_clang_format():
    files = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.[ch]") if not path.is_symlink()]
    # The probes stay as SUPERCOP tested them.
    run(
        llvm_tool("clang-format"),
        "--dry-run",
        "--Werror",
        *(path for path in files if "probes" not in path.parts),
    )


@each_c_tool
def test_the_harness_and_the_runtime(tool):
    sources = [path for path in HARNESS.rglob("*.c") if path.name != "glue.c"]
    sources += [*RUNTIME.rglob("*.c"), *(ROOT / "tests/harness").glob("*.c")]
    lint_c(
        tool,
        sources,
        [*FLAGS, "-I.", f"-I{RUNTIME}/include", *build_harness().openssl.compile_flags],
        HARNESS,
    )


def lint_target(tool, target, files, folder):
    write_tree(folder, files)
    flags = scheme_flags(target, compiler_line("clang" if tool == "clang-tidy" else tool))
    lint_c(tool, [name for name in files if name.endswith(".c")], ["-std=c11", *flags], folder)


def has_own_code(target):
    """`avx2` includes the portable kernels too, and test_the_library has the other back ends."""
    name = target.implementation.name
    own_kernels = any(target.set.family.folder.glob(f"ref/kernels/*/{name}.h"))
    return name == "avx2" or own_kernels or not target.implementation.backend


def family_cases():
    baselines = [each for each in catalog() if each.family.baseline and each.is_headline]
    for chosen in SAMPLE_SETS + COMPARATOR_SETS + baselines:
        for target, tool in product(filterfalse(is_foreign, chosen.targets), C_TOOLS):
            # clang-tidy gives clang's warnings too, and test_every_set_compiles has gcc's for our back ends.
            is_needed = tool == "clang-tidy" or (tool == "gcc" and not target.implementation.backend)
            if not has_own_code(target):
                continue
            is_quick = is_needed and (chosen in SAMPLE_SETS or chosen.is_headline)
            yield pytest.param(
                target, tool, marks=() if is_quick else pytest.mark.full, id=f"{target}-{tool}"
            )


@pytest.mark.parametrize(("target", "tool"), list(family_cases()))
def test_each_family(tmp_path, tool, target):
    if not target.implementation.backend and (reason := obstacle(target)):
        pytest.skip(reason)
    lint_target(tool, target, scheme_files(target), tmp_path)


@pytest.mark.parametrize("tool", ["gcc", pytest.param("clang", marks=pytest.mark.full), "clang-tidy"])
@pytest.mark.parametrize("name", [name for name in NATIVE_BACKENDS if name != "avx2"] + TWINS[-1:])
def test_the_library(tmp_path, tool, name):
    target = library_target(backends()[name.removesuffix(TWIN_SUFFIX)])
    files = library_sources(SERVER, target.implementation.backend)
    del files[SERVER.name]
    files["all.c"] = all_interfaces(with_tower=tool != "clang-tidy" or name == "sse")
    lint_target(tool, target.emulated_twin if is_twin(name) else target, files, tmp_path)


@pytest.mark.parametrize(
    "tool", ["gcc", *(pytest.param(name, marks=pytest.mark.full) for name in ("clang", "clang-tidy"))]
)
@pytest.mark.parametrize("machine", NEON_MACHINES, ids=str)
def test_the_library_on_neon(tmp_path, tool, machine):
    backend = backends()[machine.backend]
    files = library_sources(SERVER, backend)
    files["all.c"] = all_interfaces()
    write_tree(tmp_path, files)
    line = machine.line("gcc" if tool == "gcc" else "clang")
    flags = [
        "-std=c11",
        *line.compiler.command[1:],
        *backend.flags_for(machine.cpu.features),
        "-I.",
        f"-I{RUNTIME}/include",
    ]
    lint_c(
        line.compiler.command[0] if tool == "gcc" else tool,
        ["all.c", SERVER.name, HARNESS / "machine/cpu.c"],
        flags,
        tmp_path,
    )


@each_c_tool
def test_the_skeleton_and_the_c_that_tests_and_the_manual_put_around_a_scheme(tmp_path, tool):
    [skeleton] = read_family(SKELETON)
    target = Target(skeleton, skeleton.family.implementations[0])
    files = scheme_files(target, ROOT / "tests/support/scheme_shim.c", ROOT / "tests/schemes/fuzz_open.c")
    files |= {f"mq/{name}": data for name, data in read_tree(LIBRARY).items()}
    [example] = re.findall(rb"```c\n(.*?)```", (ROOT / "docs/your-scheme.md").read_bytes(), re.S)
    lint_target(tool, target, {**files, "extras/operations.c": example}, tmp_path)
