"""Each check must catch its planted fault, and pass the clean twin."""

import re
import shlex
import shutil
from dataclasses import replace

import pytest

from mqcop.build.builder import Builder
from mqcop.build.compilers import CompilerLine, default_compiler
from mqcop.build.cpu import this_cpu
from mqcop.build.harness import build_harness
from mqcop.catalog.discover import load_catalog
from mqcop.catalog.names import select
from mqcop.check.findings import CHECKS, LEAKS
from mqcop.check.inspection import Inspector
from tests.support import mqcop
from tests.support.planted import plant, set_name
from tests.support.tools import needs, without_haswell_notes

CC = ("--cc", shlex.join(default_compiler().command))
valgrind = needs("valgrind")
x86 = pytest.mark.skipif(this_cpu().abi != "amd64", reason="it plants an x86 instruction")


def check(folder, fault, *flags, status=1, leaks=False):
    """Without `leaks` the toy claims no constant time, which spares a run under valgrind."""
    family = plant(folder, fault)
    for goal in () if leaks else list(family.glob("ref/goal-*")):
        goal.unlink()
    return mqcop("check", set_name(fault), "--path", family, *CC, *flags, status=status).stdout


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        ("overrun", "SUPERCOP's tests: crypto_sign_keypair writes past the end of the public key"),
        ("changed_input", "SUPERCOP's tests: crypto_sign changes the message"),
        ("forgery", "SUPERCOP's tests: crypto_sign_open accepts a forgery"),
        ("crash", r"SUPERCOP's tests: crashes \(Abort"),
        ("exit", "SUPERCOP's tests: exits before its work is done"),
        ("opens_file", "SUPERCOP's tests: crashes"),
        ("greedy", "SUPERCOP's tests: crashes"),
        ("flood", "SUPERCOP's tests: prints without end"),
        ("stray", "namespace: .* report in sign.o"),
        ("short_input", "short inputs: crashes .* while opening an input of length 0"),
        ("padding", "alterations: .* still verifies after flipping a bit at byte 38"),
        ("thirty_one", "alterations: .* still verifies after turning a five-bit 0 into 31"),
        ("reads_past_key", "bounds: crashes .* while signing"),
        ("refusal_overrun", "bounds: crashes .* while refusing"),
        ("stack_overrun", r"sanitizers: stack buffer overflow at sign.c:\d+"),
        ("alignment", r"sanitizers: undefined behaviour at sign.c:\d+: load of misaligned address"),
        ("overlap", "overlap: after signing in place"),
        ("unwritten", "repeatability: byte 47 of the secret key is left unwritten"),
        ("foreign_randomness", "repeatability: .* randomness comes from elsewhere"),
        ("last_key", "state: .* after others have been made"),
        ("lazy_tables", "state: .* in a process that did not make it"),
        ("deep_stack", "stack: sign uses 2,09.* would overflow a thread"),
        pytest.param(
            "secret_branch", r"timing leaks: a branch depends on a secret, .* at sign.c:\d+", marks=valgrind
        ),
        pytest.param("message_branch", "timing leaks: a branch depends on a secret", marks=valgrind),
        pytest.param(
            "secret_index", r"timing leaks: an address depends on a secret, .* at sign.c:\d+", marks=valgrind
        ),
    ],
)
def test_a_planted_fault_is_caught(tmp_path, fault, finding):
    name = finding.partition(":")[0]
    report = check(tmp_path, fault, "--only", name if name in CHECKS else "namespace", leaks=name == LEAKS)
    assert re.search(rf"^FAILED +{set_name(fault)}/ref \(.* -O3\): {finding}", report, re.M), report
    assert f"To repeat it: ./do check {set_name(fault)}/ref --cc" in report


@valgrind
@pytest.mark.parametrize(
    "twin", ["clean", *(pytest.param(each, marks=pytest.mark.full) for each in ("declassified", "chatty"))]
)
def test_a_clean_twin_passes_everything(tmp_path, twin):
    family = plant(tmp_path, twin)
    mqcop("checksums", twin, "--path", family, "--write")
    report = mqcop("check", twin, "--path", family, *CC).stdout
    [verdict, _, totals] = [line for line in without_haswell_notes(report) if "never ran" not in line]
    assert verdict.startswith("ok")
    assert "timing leaks" in verdict
    assert totals == "1 build passed and 0 failed."


def test_the_command_that_is_printed_repeats_the_fault(tmp_path):
    folder = tmp_path / "with space"
    command = re.search("To repeat it: ./do (.*)", check(folder, "overrun", "--only", "bounds"))[1]
    assert "writes past the end" in mqcop(*shlex.split(command), status=1).stdout


@pytest.mark.full
def test_a_hang_is_waited_for_once(tmp_path):
    report = check(tmp_path, "hang", "--timeout", "3")
    assert report.count("hangs (no progress for 3 s)") == 1
    assert re.search("^not checked .* the other checks", report, re.M)


LEFT_ON_THE_STACK = [
    ("residue", "stack", "sign leaves bytes 0 to 15 of the secret key on the stack"),
    ("derived_residue", "wipe", "after sign, the stack differs with the secrets in 4 bytes"),
]


@pytest.mark.parametrize(("fault", "name", "finding"), LEFT_ON_THE_STACK)
def test_a_secret_on_the_stack_fails_our_own_code_and_is_a_warning_for_other(tmp_path, fault, name, finding):
    [target] = select(load_catalog([plant(tmp_path, fault)]), [set_name(fault)])
    outside = replace(target, implementation=replace(target.implementation, claims_constant_time=False))
    ours = replace(outside, set=replace(target.set, family=replace(target.set.family, outside=False)))
    inspector = Inspector(Builder(build_harness()), timeout=55, full=False, only=["stack", "wipe"])
    warned, failed = (
        inspector.inspect(each, CompilerLine(default_compiler()), is_first_line=False)
        for each in (outside, ours)
    )
    assert not warned.faults
    assert finding in warned.warnings[0]
    assert next(iter(failed.faults)) == name
    assert finding in failed.faults[name].reason


def test_implementations_that_disagree(tmp_path):
    family = plant(tmp_path, "clean")
    source = shutil.copytree(family / "ref", family / "second") / "sign.c"
    source.write_text(source.read_text().replace("* 31 >> 8", "* 30 >> 8"))
    assert (
        "agreement: it gives other bytes than clean/ref"
        in mqcop("check", "--path", family, *CC, "--only", "namespace", status=1).stdout
    )
    before = (family / "scheme.toml").read_text()
    assert "disagree" in mqcop("checksums", "clean", "--path", family, "--write", status=1).stderr
    assert (family / "scheme.toml").read_text() == before


@valgrind
@x86
def test_what_valgrind_cannot_run_is_never_a_pass(tmp_path):
    report = check(tmp_path, "unknown_instruction", "--only", LEAKS, leaks=True)
    assert re.search("^not checked .* timing leaks: valgrind cannot run its instructions", report, re.M)
    assert re.search("^FAILED .* claims constant time, and that could not be checked", report, re.M)
    assert "0 builds passed and 1 failed" in report
    mqcop("check", "--path", tmp_path / "planted", *CC, "--only", LEAKS, "--allow-unchecked")


@pytest.mark.full
@pytest.mark.parametrize(
    ("fault", "finding"),
    [("rarely_invalid", "soak: .* does not verify"), ("narrow_length", "4 GiB message: .* still verifies")],
)
def test_a_slow_check_catches_its_fault(tmp_path, fault, finding):
    report = check(tmp_path, fault, "--full", "--cflags", "-O2", "--only", finding.partition(":")[0])
    assert re.search(f"^FAILED .* {finding}", report, re.M), report


@pytest.mark.full
def test_the_clean_twin_passes_the_slow_checks(tmp_path):
    report = check(tmp_path, "clean", "--full", "--cflags", "-O2", status=0, leaks=True)
    assert re.search("^ok .* soak", report, re.M)
