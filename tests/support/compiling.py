"""What tests give a compiler, or a linter, to set their own C beside a scheme's."""

import re
import shutil
import subprocess

import pytest

from mqcop import process
from mqcop.build.builder import Builder
from mqcop.build.harness import build_harness
from mqcop.build.sources import generated_headers, sources_of
from mqcop.paths import ROOT
from tests.support.tools import WARNINGS, compiler_line

# Other releases lay code out, and judge it, differently.
LLVM_VERSION = 14
C_TOOLS = ("gcc", "clang", "clang-tidy")
# The analyser spends its whole allowance on every unrolled kernel, and the default is 15 times this.
SHORT_ANALYSIS = ("-Xclang", "-analyzer-config", "-Xclang", "max-nodes=15000")
# With this macro, clang's immintrin.h declares only what the flags allow. The rest is most of what is linted.
FEW_INTRINSICS = "-D__SCE__"
each_c_tool = pytest.mark.parametrize("tool", C_TOOLS)


def scheme_files(target, *more):
    """The implementation's folder, SUPERCOP's headers for it, and more files at its top level."""
    files = sources_of(target)
    return files | generated_headers(target, files["api.h"]) | {path.name: path.read_bytes() for path in more}


def scheme_flags(target, line, builder=None):
    """All that the driver compiles this target with."""
    builder = builder or Builder(build_harness())
    return builder.with_surroundings(target, builder.flags(target, line))


def run(*command, cwd=ROOT):
    finished = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert finished.returncode == 0, (finished.stdout + finished.stderr)[-6000:]


def llvm_tool(name):
    for program in (f"{name}-{LLVM_VERSION}", name):
        if shutil.which(program) and re.search(
            rf"version {LLVM_VERSION}\.", process.output_of([program, "--version"]) or ""
        ):
            return program
    pytest.skip(f"{name} {LLVM_VERSION} is not installed")


def lint_c(tool, sources, flags, folder):
    if tool == "clang-tidy":
        run(
            llvm_tool(tool),
            "--quiet",
            f"--config-file={ROOT / '.clang-tidy'}",
            *sources,
            "--",
            *WARNINGS,
            *flags,
            *SHORT_ANALYSIS,
            FEW_INTRINSICS,
            cwd=folder,
        )
    else:
        run(*compiler_line(tool).compiler.command, "-fsyntax-only", *WARNINGS, *flags, *sources, cwd=folder)
