"""Checksums under emulation. Nothing here is timed."""

import ctypes
import hashlib
import shlex

import pytest

from mqcop import cli, machine, process, worker
from mqcop.build import cpu
from mqcop.build.builder import Builder
from mqcop.build.cpu import this_cpu
from mqcop.build.harness import FLAGS, build_harness, machine_program
from mqcop.catalog.backends import backends
from mqcop.catalog.discover import load_outside
from mqcop.errors import ImplementationError, UsageError
from mqcop.export import tarball
from mqcop.options import Options, fastest
from mqcop.paths import HARNESS, RUNTIME
from tests.support import guarded, load_kernels, mqcop
from tests.support.cross import NEON_MACHINES, REF_MACHINES, TIMEOUT, emulated_checksum
from tests.support.libraries import find_target
from tests.support.samples import COMPARATOR_SETS, OUR_SETS, SAMPLE_SETS
from tests.support.tools import NATIVE_BACKENDS, compiler_line, needs

OLD_ARM, NEW_ARM = NEON_MACHINES
SAMPLES = SAMPLE_SETS + COMPARATOR_SETS
WITHOUT_AVX = ["qemu-x86_64", "-cpu", "Westmere"]
on_amd64 = pytest.mark.skipif(this_cpu().abi != "amd64", reason="it emulates this machine's own programs")


def cases():
    """The samples everywhere; and every set where the sizes shape the code most."""
    for chosen in OUR_SETS:
        places = [(NEW_ARM, "gcc")]
        if chosen in SAMPLES:
            places += [
                (NEW_ARM, "clang"),
                (OLD_ARM, "gcc"),
                (OLD_ARM, "clang"),
                *((each, "gcc") for each in REF_MACHINES),
            ]
        for place, compiler in places:
            yield pytest.param(chosen.name, place, compiler, id=f"{chosen.name}-{place}-{compiler}")


@pytest.mark.full
@pytest.mark.parametrize(("name", "place", "compiler"), list(cases()))
def test_the_checksum_is_the_same(name, place, compiler):
    # At higher levels, gcc takes far longer to build `ref` than qemu takes to run it.
    level = "-O" if place in REF_MACHINES else "-O3"
    build = place.builder.build(find_target(name, place), place.line(compiler, level))
    assert emulated_checksum(build, "small", place.emulator) == build.target.set.checksums["small"]
    assert (build.warnings, build.stray_symbols()) == ("", [])


@pytest.mark.full
def test_a_cross_build_cannot_be_timed():
    build = NEW_ARM.builder.build(find_target("uov256o21", NEW_ARM), NEW_ARM.line())
    with pytest.raises(ImplementationError, match="can only be tried"):
        worker.ask(build, "time", TIMEOUT, {}, under=NEW_ARM.emulator)


@pytest.mark.parametrize("name", ["sha256", "sha512"])
def test_the_portable_sha2(name):
    function = load_kernels(RUNTIME / "portable/sha2.c", "ref")[f"crypto_hash_{name}"]
    for length in range(260):
        message = bytes(i % 251 for i in range(length))
        expected = hashlib.new(name, message).digest()
        digest = guarded(len(expected))
        function(digest, guarded(message), ctypes.c_ulonglong(length))
        assert bytes(digest) == expected


@pytest.fixture
def pretend(monkeypatch, tmp_path):
    """Makes the driver learn of its machine from this command."""

    def use(*command):
        probe = tmp_path / "probe"
        probe.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
        probe.chmod(0o755)
        monkeypatch.setattr(cpu, "machine_program", lambda: probe)
        this_cpu.cache_clear()

    yield use
    this_cpu.cache_clear()


def arm_probe(folder):
    sources = ["process.c", "counters.c", *HARNESS.glob("machine/*.c")]
    NEW_ARM.line().compiler.run([*FLAGS, "-static", *sources, "-o", folder / "machine"], HARNESS)
    return folder / "machine"


def targets(*names):
    return Options(names=names).targets()


def implementations(*names):
    return [each.implementation.name for each in targets(*names)]


@on_amd64
def test_neon_is_left_out_on_x86_unless_it_is_named():
    assert implementations("cuov31o34") == implementations("cuov31o34/*") == NATIVE_BACKENDS
    assert "neon" not in NATIVE_BACKENDS
    assert implementations("cuov31o34/neon", "cuov31o34/ref") == ["neon", "ref"]
    assert mqcop("list").stdout.count("(neon) cannot run here: it is for aarch64") == 1


@pytest.mark.full
def test_an_arm_host_gets_neon_with_what_its_cpu_has(pretend, tmp_path):
    probe = arm_probe(tmp_path)
    for model, flag in (("cortex-a53", "armv8-a+crypto"), ("neoverse-n1", "armv8.2-a+crypto+dotprod")):
        pretend("qemu-aarch64", "-cpu", model, probe)
        assert implementations("cuov31o34") == ["ref", "neon"]
        assert [str(each) for each in fastest(targets("cuov31o34"))] == ["cuov31o34/neon"]
        assert backends()["neon"].flags_for(this_cpu().features) == (f"-march={flag}",)
    pretend("qemu-aarch64", probe)
    with pytest.raises(UsageError, match="the CPU is emulated"):
        machine.find_clocks(None)


@pytest.mark.full
@on_amd64
@needs("qemu-x86_64")
class TestWithoutAvx2:
    def test_avx2_is_skipped_and_nothing_is_timed(self, pretend, capsys):
        pretend(*WITHOUT_AVX, machine_program())
        assert [str(each) for each in fastest(targets("uov256o21"))] == ["uov256o21/sse"]
        assert cli._dispatch(["checksums", "uov256o21/avx2"]) == 1
        said = capsys.readouterr().err
        assert "skipped uov256o21/avx2: this CPU lacks avx2" in said
        assert "gave no checksum, since none of it can run here" in said
        with pytest.raises(UsageError, match="the CPU is emulated"):
            cli._dispatch(["run", "uov256o21"])

    def test_rosetta_is_known_by_its_name(self):
        def is_refused(name):
            emulator = ["qemu-x86_64", "-cpu", f"max,tcg-cpuid=off,model-id={name}"]
            return "emulated" in process.run([*emulator, machine_program(), "counters"]).stdout

        assert is_refused("VirtualApple @ 2.50GHz")
        assert not is_refused("Any other")

    def test_only_avx2_needs_more(self):
        def checksum(backend):
            build = Builder(build_harness()).build(find_target("uov256o21", backend), compiler_line("gcc"))
            return emulated_checksum(build, "small", WITHOUT_AVX)

        assert checksum("ref") == checksum("sse") == find_target("uov256o21", "ref").set.checksums["small"]
        with pytest.raises(ImplementationError, match="Illegal instruction"):
            checksum("avx2")


@pytest.mark.full
@on_amd64
def test_what_is_exported_for_arm_is_whole(tmp_path):
    wrote = mqcop("export", "uov256o21/neon", "--out", tmp_path / "out.tar.gz").stdout
    assert "1 implementation, unchecked" in wrote
    tarball.unpack((tmp_path / "out.tar.gz").read_bytes(), tmp_path)
    assert not list(tmp_path.rglob("x86"))
    [exported] = load_outside(tmp_path)
    for place in NEON_MACHINES:
        build = place.builder.build(exported.targets[0], place.line())
        assert emulated_checksum(build, "small", place.emulator) == exported.checksums["small"]
