"""Where valgrind lacks an instruction: the leak check of the emulated twin, and the timing test."""

import random
import tarfile
from types import SimpleNamespace

import pytest

from mqcop.build.cache import write_tree
from mqcop.build.compilers import default_compiler
from mqcop.build.cpu import this_cpu
from mqcop.build.libraries import simde_flags
from mqcop.catalog import generated
from mqcop.catalog.discover import load_outside
from mqcop.check import leak_timing, welch
from mqcop.check.leaks import LeakMethod, check_constant_time
from mqcop.check.review import check
from mqcop.errors import ImplementationError, UnavailableError
from mqcop.export.submission import export
from mqcop.options import Options
from tests.support.command import DATA
from tests.support.libraries import find_target
from tests.support.planted import plant, set_name
from tests.support.runs import ShortRun
from tests.support.tools import needs

# The kernel's one step: in GFNI, and for every CPU in SSE2, beside a no-op that valgrind does not know.
INSTRUCTIONS = """
#ifdef MQ_EMULATED
#include "mq/emulation.h"
#else
#include <immintrin.h>
#define IS_EMULATED 0
#ifdef __GFNI__
#define square(x) _mm_gf2p8mul_epi8(x, x)
#else
#define square(x) ({ __asm__ volatile(".byte 0xf2, 0xf3, 0x66, 0x0f, 0x1b, 0xc0"); _mm_mullo_epi16(x, x); })
#endif
#endif
"""
EMULATION = """
#include <emmintrin.h>
#include <simde/x86/gfni.h>
#define IS_EMULATED 1
#define square(x) simde_mm_gf2p8mul_epi8(x, x)
"""
BACKENDS = {"odd": ("", ""), "gfni": ('"-mgfni"', '"gfni"'), "future": ('"-mgfni"', '"future"')}
real_backends = pytest.mark.parametrize(
    "backend",
    [
        "odd",
        pytest.param(
            "gfni", marks=pytest.mark.skipif("gfni" not in this_cpu().features, reason="no GFNI here")
        ),
    ],
)


def made_up(delay=0.0, noise=0.02, step=1, count=2000, seed=0):
    """Calls of 10,000 ticks, on a machine that drifts and interrupts."""
    draw = random.Random(seed)
    calls = []
    for index in range(count):
        is_random = draw.random() < 0.5
        share = 1 + index // 300 % 2 / 2 + draw.expovariate(1 / noise) + 50 * (draw.random() < 0.01)
        calls.append(welch.Call(is_random, 10_000 * (share + delay * is_random) // step * step))
    return calls


def test_noise_is_no_difference_and_hides_none():
    assert not any(welch.differences(made_up(seed=seed)) for seed in range(30))
    assert welch.differences(made_up(0.02))[0.5] == pytest.approx(0.016, abs=0.006)
    assert welch.differences(made_up(-0.5))[0.9] < -0.3
    assert not welch.differences(made_up(0.001, noise=0.0001))


def test_times_that_could_show_nothing():
    assert welch.would_show(made_up(), 0.05)
    assert not welch.would_show(made_up(noise=2, count=200), 0.05)
    assert not welch.would_show(made_up(step=8000), 0.05)


@pytest.mark.parametrize(
    ("delays", "error"),
    [((0.1, 0.1, 0.1), ImplementationError), ((0.1, 0.1, 0, 0), None), ((0.1, -0.1, 0), UnavailableError)],
)
def test_a_finding_must_repeat(monkeypatch, delays, error):
    left = [made_up(delay) for delay in delays]
    build = SimpleNamespace(target=find_target("uov1p", "ref"))
    monkeypatch.setattr(leak_timing, "_timed_calls", lambda *_: left.pop(0))
    if error:
        with pytest.raises(error, match="of keypair"):
            leak_timing.time_against_secrets(build, 0, 0)
    else:
        leak_timing.time_against_secrets(build, 0, 0)
    assert not left


def built(family, name):
    options = Options(names=[name], path=[family], cc=["gcc"])
    builder = options.make_builder()
    return builder, builder.build(options.targets()[0], options.compiler_lines()[0])


def time_planted(folder, fault):
    leak_timing.time_against_secrets(built(plant(folder, fault), set_name(fault))[1], 55, 0)


@pytest.mark.parametrize(("fault", "operation"), [("slow_keys", "keypair"), ("slow_signing", "sign")])
def test_a_time_that_depends_on_a_secret_is_found(tmp_path, fault, operation):
    with pytest.raises(ImplementationError, match=f"the time of {operation} depends on a secret"):
        time_planted(tmp_path, fault)


def test_declassified_retries_are_no_leak_however_long_they_take(tmp_path):
    time_planted(tmp_path, "retries")


def test_a_crash_is_no_verdict(tmp_path):
    with pytest.raises(UnavailableError, match="it crashes"):
        time_planted(tmp_path, "crash")


def with_kernel(folder, fault, backend):
    """The toy, on a library with one more back end than `ref`."""
    family = plant(folder, fault)
    flags, features = BACKENDS[backend]
    described = (
        f"rank = 1\nflags = [{flags}]\nfeatures = [{features}]\n[emulation]\nflags = ['-DMQ_EMULATED']\n"
    )
    files = {
        "mq/arch/ref/backend.toml": "rank = 0",
        "mq/arch/ref/backend.h": "#define run_kernel(secret)\n",
        f"mq/arch/{backend}/backend.toml": described,
        f"mq/arch/{backend}/backend.h": (DATA / "planted_kernel.h").read_text(),
        "mq/emulation.h": EMULATION,
        "ref/planted_instructions.h": INSTRUCTIONS,
        "ref/sign.c": '#include "params.h"\n#include "backend.h"\n'
        + (family / "ref/sign.c").read_text().replace("    use_stack(sk);", "run_kernel(sk); use_stack(sk);"),
    }
    write_tree(family, {name: text.encode() for name, text in files.items()})
    (family / "ref/mq").symlink_to("../mq")
    generated.sync(load_outside(family)[0])
    return family


@needs("valgrind")
@pytest.mark.skipif(this_cpu().abi != "amd64", reason="only back ends for x86 are emulated")
class TestTwins:
    @pytest.fixture(autouse=True)
    def _simde(self):
        try:
            simde_flags(default_compiler())
        except UnavailableError as error:
            pytest.skip(str(error))

    @real_backends
    @pytest.mark.parametrize(
        ("fault", "finding"),
        [
            ("kernel_leak", "a branch depends on a secret"),
            ("real_leak", "the time of sign depends on a secret"),
        ],
    )
    def test_a_leak_in_a_kernel_is_found(self, tmp_path, backend, fault, finding):
        builder, build = built(with_kernel(tmp_path, fault, backend), f"{set_name(fault)}/{backend}")
        with pytest.raises(ImplementationError, match=finding):
            check_constant_time(builder, build, 55, 0)

    @real_backends
    def test_a_run_says_which_methods_passed(self, tmp_path, backend):
        run = ShortRun(tmp_path, f"clean/{backend}", "--path", with_kernel(tmp_path, "clean", backend))
        assert [row["leaks"] for row in run.record["rows"]] == ["passed-twin-timing"]
        assert "instructions emulated, and a timing test" in " ".join(run.stdout.split())

    def test_a_back_end_that_this_cpu_lacks_is_checked_as_its_twin(self, tmp_path):
        family = with_kernel(tmp_path, "kernel_leak", "future")
        [inspection] = check(Options(names=["kernelleak/future"], path=[family], cc=["gcc"])).inspections
        assert list(inspection.faults) == ["timing leaks"]
        assert "this CPU lacks future" in inspection.warnings[0]
        assert {"stack", "wipe"} <= set(inspection.unchecked)

    @pytest.mark.full
    def test_it_keeps_its_claim_in_an_export(self, tmp_path):
        family, out = with_kernel(tmp_path, "clean", "future"), tmp_path / "out.tar.gz"
        submission = export(Options(names=["clean/future"], path=[family], cc=["gcc"]), out)
        assert (list(map(str, submission.checked)), submission.stand_ins) == (["clean/future"], [])
        with tarfile.open(out) as archive:
            assert "crypto_sign/clean/future/goal-constindex" in archive.getnames()

    def test_without_a_verdict_from_timing_only_the_twin_is_named(self, tmp_path, monkeypatch):
        monkeypatch.setattr(welch, "would_show", lambda *_: False)
        builder, build = built(with_kernel(tmp_path, "clean", "odd"), "clean/odd")
        assert check_constant_time(builder, build, 55, 0) is LeakMethod.VALGRIND_ON_TWIN
