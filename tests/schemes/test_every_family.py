"""The rules that bind every scheme. Families are discovered, so a new one is covered at once."""

import re
from functools import cache

import pytest

from mqcop import process, worker
from mqcop.build.builder import Builder
from mqcop.build.compilers import SUPERCOP_LEVELS
from mqcop.build.cpu import this_cpu
from mqcop.build.harness import build_harness
from mqcop.check import audits, sanitizers
from mqcop.check.checksums import pass_tests
from mqcop.check.inspection import Inspector
from mqcop.check.leaks import check_constant_time
from mqcop.check.wipe import find_leftovers
from mqcop.paths import ROOT
from tests.support import Stream, load_scheme
from tests.support.libraries import find_target
from tests.support.models import model_of
from tests.support.samples import OUR_SETS, SAMPLE_NAMES, set_names
from tests.support.tools import TWIN_SUFFIX, compiler_line, needs

TIMEOUT = 300
MESSAGES = [b"", b"a", bytes(range(200))]
# What shows in a disassembly that the code needs a feature.
SIGNS_OF_FEATURES = {
    "sse4.1": r"\tv?(pshufb|palignr|pmaddubsw|pblendvb|pmovzx\w+|aesenc) ",
    "avx2": r"\tv\w+",
    "bmi": r"\tandn ",
    "bmi2": r"\t(shlx|shrx|rorx|pext|pdep|mulx) ",
    "pclmul": r"\tv?pclmul",
    "vaes": r"\tvaes.*%[yz]mm",
    "vpclmulqdq": r"\tvpclmul.*%[yz]mm",
    "gfni": r"\tv?gf2p8",
    "avx512f": r"%zmm|%k[0-7]|%[xy]mm(1[6-9]|[23]\d)|\tvpternlog",
}
every_set = pytest.mark.parametrize("name", set_names())
with_light_comparators = pytest.mark.parametrize("name", set_names(comparators=pytest.mark.light))


@cache
def build(name, backend, compiler="gcc", level="-O3"):
    return Builder(build_harness()).build(find_target(name, backend), compiler_line(compiler, level))


def transcript(scheme, interface):
    random = Stream(seed=1)
    pk, sk = scheme.keypair(random)
    if interface.encrypts:
        sealed = [scheme.encrypt(message, pk, random) for message in MESSAGES]
        opened = [scheme.decrypt(ciphertext, sk, random) for ciphertext in sealed]
    else:
        sealed = [scheme.sign(message, sk, random) for message in MESSAGES]
        opened = [scheme.open(sm, pk) for sm in sealed]
    return pk, sk, sealed, opened, random.drawn


@cache
def model_transcript(name):
    [chosen] = [each for each in OUR_SETS if each.name == name]
    return transcript(model_of(chosen.family.name, chosen.params), chosen.interface)


@pytest.mark.light
@every_set
def test_the_c_matches_the_model(name, backend):
    scheme = load_scheme(name, backend)
    ours, model = transcript(scheme, scheme.interface), model_transcript(name)
    assert model[3] == MESSAGES
    assert [a == b for a, b in zip(ours, model, strict=True)] == [True] * len(model)


@pytest.mark.light
@every_set
@pytest.mark.parametrize("filler", [0, 0xFF])
def test_sealing_and_opening_end_on_any_key(name, backend, filler):
    scheme, random = load_scheme(name, backend), Stream()
    pk, sk = (bytes([filler]) * size for size in (scheme.pk_bytes, scheme.sk_bytes))
    zeros = bytes(1 + scheme.added_bytes)
    if scheme.interface.encrypts:
        sealed, opened = scheme.encrypt(b"m", pk, random), scheme.decrypt(zeros, sk, random)
    else:
        sealed, opened = scheme.sign(b"m", sk, random), scheme.open(zeros, pk)
    assert sealed is None or len(sealed) == len(zeros)
    assert opened is None


@pytest.mark.light
@every_set
@pytest.mark.parametrize("filler", [0, 0xFF])
def test_key_generation_ends_on_any_randomness(name, backend, filler):
    scheme = load_scheme(name, backend)
    keys = scheme.keypair(lambda count: bytes([filler]) * count)
    assert keys is None or tuple(map(len, keys)) == (scheme.pk_bytes, scheme.sk_bytes)


@pytest.mark.every_build
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
class TestBuilds:
    @pytest.mark.everywhere
    @with_light_comparators
    def test_it_is_right_and_tidy(self, name, backend, compiler):
        built = build(name, backend, compiler)
        worker.describe(built, TIMEOUT)
        assert pass_tests(built, ["small"], TIMEOUT)["small"].checksum == built.target.set.checksums["small"]
        assert (built.warnings, built.stray_symbols()) == ("", [])

    @every_set
    def test_it_keeps_to_the_stack_limits_and_wipes_its_keys(self, name, backend, compiler):
        built = build(name, backend, compiler)
        reply = audits.audit(built, "stack", TIMEOUT, 0)
        peaks = {operation: int(peak) for operation, peak in reply.all("stack")}
        sizes, interface = built.target.set.sizes, built.target.set.interface
        limits = {**dict.fromkeys(interface.operations, 256 << 10), "keypair": audits.STACK_LIMIT}
        # A key that is no longer than a seed is expanded, not stored.
        if sizes.sk <= 64:
            limits[interface.private] = audits.STACK_LIMIT
        assert [name for name, limit in limits.items() if peaks[name] >= limit] == []
        assert not reply.all("residue")

    @with_light_comparators
    def test_it_leaves_the_stack_the_same_whatever_the_secrets(self, name, backend, compiler):
        built = build(name, backend, compiler)
        differing = {each.operation: each.differing for each in find_leftovers(built, TIMEOUT)}
        assert differing == dict.fromkeys(built.target.set.interface.operations_with_secrets, 0)

    @pytest.mark.valgrind
    @needs("valgrind")
    @every_set
    def test_it_does_not_leak(self, name, backend, compiler):
        built = build(name, backend, compiler)
        assert built.target.implementation.claims_constant_time
        check_constant_time(Builder(build_harness()), built, TIMEOUT, 0)


def test_a_twin_passes_its_vectors_from_below_a_variable_length_array():
    built = build("threeicp", "avx512" + TWIN_SUFFIX, "clang", "-O2")
    assert pass_tests(built, ["small"], TIMEOUT)["small"].checksum == built.target.set.checksums["small"]


@pytest.mark.parametrize("name", SAMPLE_NAMES)
@pytest.mark.parametrize("audit", [*audits.MEMORY_AUDITS, "alterations", "repeatability"])
def test_it_passes_the_audits(name, backend, audit):
    seconds = TIMEOUT if audit == "alterations" else 0
    assert audits.audit(build(name, backend), audit, TIMEOUT, seconds).all("done")


@pytest.mark.light
@pytest.mark.parametrize("name", [each.name for each in OUR_SETS if each.is_featured])
def test_a_headline_set_is_clean_under_the_sanitizers(name, backend):
    line = compiler_line("clang")
    if not sanitizers.works(line.compiler):
        pytest.skip("clang's sanitizers are not installed")
    sanitizers.check_sanitized(Builder(build_harness()), find_target(name, backend), line, TIMEOUT)


@pytest.mark.everywhere
@needs("objdump")
@pytest.mark.skipif(this_cpu().abi != "amd64", reason="it reads x86 code")
@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_a_back_end_keeps_to_its_instruction_set(name, backend):
    built = build(name, backend)
    listing = process.output_of(["objdump", "-d", "--no-show-raw-insn", built.archive])
    # This one runs only where the CPU has said that it can.
    listing = re.sub(r"<wipe_avx512_registers>:.*?\n\n", "", listing + "\n\n", flags=re.S)
    used = {feature for feature, sign in SIGNS_OF_FEATURES.items() if re.search(sign, listing)}
    declared = built.target.implementation.backend
    extensions = [features for _, features in declared.extensions if this_cpu().features.issuperset(features)]
    allowed = set(declared.features).union(*extensions)
    allowed |= {"sse4.1"} if "avx2" in allowed else set()
    assert used <= allowed
    assert used >= allowed & {"sse4.1", "avx2"}


@pytest.mark.full
@pytest.mark.parametrize("name", [each.name for each in OUR_SETS])
def test_it_passes_every_check(name, backend):
    inspector = Inspector(Builder(build_harness()), TIMEOUT, full=False)
    inspection = inspector.inspect(find_target(name, backend), compiler_line("gcc"), is_first_line=True)
    assert {check: error.reason for check, error in inspection.faults.items()} == {}
    assert "checksums" in inspection.passed


@pytest.mark.full
@needs("valgrind")
@pytest.mark.parametrize("name", SAMPLE_NAMES)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("level", SUPERCOP_LEVELS[1:])
def test_the_other_levels_do_not_leak(name, backend, compiler, level):
    built = build(name, backend, compiler, level)
    assert pass_tests(built, ["small"], TIMEOUT)["small"].checksum == built.target.set.checksums["small"]
    check_constant_time(Builder(build_harness()), built, TIMEOUT, 0)


@pytest.mark.parametrize("family", {each.family.name: None for each in OUR_SETS})
def test_it_has_a_spec_page(family):
    page = (ROOT / "docs/schemes" / f"{family}.md").read_text()
    assert next(each.name for each in OUR_SETS if each.family.name == family and each.is_headline) in page
