"""The flags that an implementation is compiled with."""

from collections.abc import Sequence

from mqcop.build.compilers import SUPERCOP_FLAGS, Compiler, CompilerLine, native_flags
from mqcop.build.cpu import Cpu, this_cpu
from mqcop.build.libraries import simde_flags
from mqcop.catalog.model import Target

# Some distributions' compilers assume more than this by default.
_BASE_FLAGS = {"amd64": ("-march=x86-64",)}
# gcc 12 lets two of a twin's live arrays share their stack, and MAYO then signs wrongly.
_GCC_TWIN_FLAGS = ("-fstack-reuse=none",)
# A twin passes its 64-byte vectors on the stack. Below a variable-length array, clang 14 misaligns them.
_CLANG_TWIN_FLAGS = ("-mstack-alignment=64", "-mstackrealign")


def instruction_set_of(target: Target, compiler: Compiler, cpu: Cpu | None, *, native: bool) -> Sequence[str]:
    backend = target.implementation.backend
    if not backend or (native and not backend.is_emulated):
        return native_flags(compiler)[0]
    cpu = cpu or this_cpu()
    flags = backend.flags_for(cpu.features)
    if any(flag.startswith("-march=") for flag in flags):
        return flags
    return (*_BASE_FLAGS.get(cpu.abi, ()), *flags)


def _twin_flags(compiler: Compiler) -> tuple[str, ...]:
    return (*simde_flags(compiler), *(_CLANG_TWIN_FLAGS if compiler.is_clang else _GCC_TWIN_FLAGS))


def flags_of(
    target: Target, line: CompilerLine, own: Sequence[str], wanted: Sequence[str]
) -> tuple[str, ...]:
    """`own` is the target's instruction set. `wanted` takes its place, or adds to an emulated twin's."""
    instruction_set = (*own, *wanted, *_twin_flags(line.compiler)) if target.is_emulated else wanted or own
    quiet = ("-Qunused-arguments",) if line.compiler.is_clang else ()
    return (*instruction_set, *line.options, *quiet, *SUPERCOP_FLAGS)
