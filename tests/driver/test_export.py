import re
import resource
import shutil
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest

from mqcop.build import availability
from mqcop.build.cache import read_tree
from mqcop.build.cpu import this_cpu
from mqcop.catalog.discover import load_catalog
from mqcop.catalog.model import GOALS
from mqcop.catalog.names import select
from mqcop.errors import UsageError
from mqcop.export import submission, upstream
from mqcop.files import write
from mqcop.options import Options
from mqcop.paths import RUNTIME
from tests.support import mqcop
from tests.support.command import PROBES
from tests.support.packaged import package_as
from tests.support.planted import never_checked, path_with_valgrind, plant
from tests.support.tools import needs, without_haswell_notes

pytestmark = pytest.mark.usefixtures("brisk_checks")


def export(folder, *words, status=0, **variables):
    """Returns the files by their paths below crypto_sign/, and the warnings."""
    tarball = folder / "out.tar.gz"
    stderr = mqcop("export", *words, "--out", tarball, status=status, **variables).stderr
    assert tarball.exists() == (status == 0)
    if status != 0:
        return {}, stderr
    with tarfile.open(tarball) as archive:
        assert all(member.isfile() or member.isdir() for member in archive)
        files = {
            member.name: archive.extractfile(member).read().decode() for member in archive if member.isfile()
        }
    return {name.removeprefix("crypto_sign/"): text for name, text in files.items()}, stderr


@needs("valgrind")
def test_one_of_our_sets(tmp_path):
    [chosen] = [each for each in load_catalog() if each.name == "mqqsigcma192"]
    files, stderr = export(tmp_path, "mqqsigcma192/ref", "--prefix", "mqcop", "--cc", "cc")
    # How much a check can sample turns on the machine's speed.
    assert not [line for line in without_haswell_notes(stderr) if "warning" in line and "no time" not in line]
    assert files["mqqsigcma192/checksumbig"] == chosen.checksums["big"] + "\n"
    assert "Security: broken" in files["mqqsigcma192/description"]
    assert "Danilo Gligoroski" in files["mqqsigcma192/designers"]
    own = {name.removeprefix("mqqsigcma192/mqcop/ref/"): text for name, text in files.items()}
    assert {"api.h", "goal-constbranch", "goal-constindex", "implementors", "mq/gf2.h"} <= set(own)
    assert "_N 192" in own["params.h"]
    assert not [name for name in own if any(word in name for word in ("gf2k", "avx2", "simd", ".toml"))]


@needs("valgrind")
@pytest.mark.full
def test_a_new_scheme_gives_the_same_bytes_each_time(tmp_path):
    for name in ("first", "second"):
        mqcop("new", "mine", "--path", tmp_path / name)
        files, stderr = export(tmp_path / name, "mine/ref", "--path", tmp_path / name)
    assert len(files["mine/checksumsmall"]) == 65
    assert "names no designers" in stderr
    assert (tmp_path / "first/out.tar.gz").read_bytes() == (tmp_path / "second/out.tar.gz").read_bytes()


@needs("valgrind")
@pytest.mark.full
def test_a_back_end_for_another_machine_goes_untested_and_says_so(tmp_path):
    other = "sse" if this_cpu().abi == "aarch64" else "neon"
    mqcop("new", "mine", "--path", tmp_path)
    files, stderr = export(
        tmp_path, "mine/ref", f"mine/{other}", "--path", tmp_path, "--cc", "cc", "--prefix", "p"
    )
    assert stderr.count("was not built or tested here") == 1
    assert "mine/p/ref/goal-constbranch" in files
    own = {name.removeprefix(f"mine/p/{other}/") for name in files if f"/p/{other}/" in name}
    assert {"api.h", "sign.c", "architectures"} <= own
    assert not [name for name in own if "goal" in name]


def test_packaged_code_becomes_a_supercop_folder(tmp_path):
    files, stderr = export(tmp_path, "--path", package_as("nist", tmp_path))
    # The toy does not wipe its stack.
    warnings = [line for line in without_haswell_notes(stderr) if "warning" in line]
    assert not [line for line in warnings if "the stack differs with the secrets" not in line]
    assert [name for name in files if Path(name).name == "api.h"] == ["packaged/ref/api.h"]
    assert {"packaged/ref/LICENSE", "packaged/ref/implementors"} <= set(files)
    assert "packaged/ref/goal-constbranch" not in files


def test_a_failing_set_is_refused(tmp_path):
    assert "accepts a forgery" in export(tmp_path, "--path", plant(tmp_path, "forgery"), status=1)[1]
    probe = shutil.copytree(PROBES / "crypto_sign/probedet", tmp_path / "probedet")
    (probe / "checksumbig").write_text("0" * 64)
    assert "checksumbig is" in export(tmp_path, "--path", probe, status=1)[1]


@needs("valgrind")
def test_a_false_claim_of_constant_time_is_refused(tmp_path):
    words = ("--path", plant(tmp_path, "secret_index"), "--drop-unchecked-goals")
    assert "an address depends on a secret" in export(tmp_path, *words, status=1)[1]


@needs("valgrind")
@pytest.mark.full
def test_what_has_passed_is_not_checked_again(tmp_path):
    family, calls = never_checked(tmp_path), tmp_path / "calls"
    path = path_with_valgrind(tmp_path, f'echo >> "{calls}"; exec "$REAL" "$@"')
    files, _ = export(tmp_path, "--path", family, PATH=path)
    at_first = calls.stat().st_size
    (tmp_path / "out.tar.gz").unlink()
    assert export(tmp_path, "--path", family, PATH=path)[0] == files
    assert calls.stat().st_size < 2 * at_first


@pytest.mark.full
def test_an_unchecked_claim_is_dropped_only_when_asked(tmp_path):
    path = path_with_valgrind(tmp_path, "echo 'valgrind: out of order' >&2; exit 1")
    family = never_checked(tmp_path)
    before = read_tree(family)
    assert "could not be checked" in export(tmp_path, "--path", family, status=1, PATH=path)[1]
    files, _ = export(tmp_path, "--path", family, "--drop-unchecked-goals", PATH=path)
    assert sorted(name for name in files if "/ref/" in name) == [
        f"clean/ref/{name}" for name in ("api.h", "params.h", "sign.c")
    ]
    assert read_tree(family) == before


def test_a_name_that_is_taken_upstream_gets_a_warning(tmp_path):
    probe = shutil.copytree(PROBES / "crypto_sign/probedet", tmp_path / "tts6440")
    assert "SUPERCOP already has a primitive named tts6440" in export(tmp_path, "--path", probe)[1]


@pytest.fixture
def probe(tmp_path):
    return shutil.copytree(PROBES / "crypto_sign/probedet", tmp_path / "probedet")


def submit(family, *names, cflags=(), **flags):
    """Returns the files, as `export` does, but in this process and with one compiler."""
    out = family.parent / "out.tar.gz"
    submission.export(Options(names=names, path=[family], cc=["gcc"], cflags=cflags), out, **flags)
    with tarfile.open(out) as archive:
        return {
            each.name.removeprefix("crypto_sign/"): archive.extractfile(each).read()
            for each in archive
            if each.isfile()
        }


def refusal(family, *names, **flags):
    with pytest.raises(submission.RefusedError) as refused:
        submit(family, *names, **flags)
    assert not (family.parent / "out.tar.gz").exists()
    return str(refused.value)


def prepend(probe, text):
    source = probe / "ref/sign.c"
    source.write_text(f"{text}\n{source.read_text()}")


@pytest.mark.parametrize(
    ("fault", "finding"), [("padding", "alterations"), ("last_key", "state"), ("stack_overrun", "sanitizers")]
)
def test_what_check_fails_is_refused(tmp_path, fault, finding):
    family = plant(tmp_path, fault)
    (family / "ref" / GOALS[0]).unlink()
    assert f": {finding}: " in refusal(family)


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        (
            '#include "crypto_hash_sha256.h"\nint use(void *x) { return crypto_hash_sha512(x, x, 0); }',
            "crypto_hash_sha512",
        ),
        ('#include "crypto_uint8.h"\nint use(int x) { return crypto_uint8_negative_mask(x); }', "poisoned"),
        ('#include "mqcop.h"', "includes mqcop.h"),
        pytest.param("int checksum(void) { return 0; }", "multiple definition", marks=needs("objcopy")),
    ],
)
def test_what_only_mqcop_offers_is_refused(probe, text, finding):
    prepend(probe, text)
    assert finding in refusal(probe)


def test_every_header_of_supercop_serves(probe):
    names = [path.name for path in (RUNTIME / "include").glob("crypto_*.h")]
    includes = "".join(f'#include "{name}"\n' for name in names * 2)
    functions = re.findall(r"^int (\w+)", (RUNTIME / "include/mqcop_subroutines.h").read_text(), re.M)
    prepend(probe, f"{includes}void *CRYPTO_NAMESPACE(all)[] = {{{', '.join(functions)}}};")
    assert "probedet/ref/sign.c" in submit(probe)


def test_what_supercop_would_trip_on_is_mended(probe):
    prepend(probe, '#include "rng.h"')
    api = (probe / "ref/api.h").read_bytes()
    (probe / "ref/api.h").write_bytes(b"\xef\xbb\xbf" + api.replace(b" CRYPTO_", b"\tCRYPTO_"))
    for name in (".notes", "try.c", "old.o"):
        (probe / "ref" / name).write_text("not for SUPERCOP")
    files = submit(probe)
    assert sorted(Path(name).name for name in files if "/ref/" in name) == ["api.h", "rng.h", "sign.c"]
    assert files["probedet/ref/api.h"] == api


def test_the_users_flags_and_headers_are_not_supercops(probe, tmp_path):
    (tmp_path / "outside.h").write_text("")
    prepend(probe, f'#include "{tmp_path}/outside.h"')
    assert "outside.h, which the submission does not hold" in refusal(probe)
    prepend(probe, "#ifndef MINE\n#error it needs a flag\n#endif")
    assert "it needs a flag" in refusal(probe, cflags=["-DMINE"])


@pytest.mark.parametrize(
    ("folder", "more", "finding"),
    [
        ("avx2+bmi", {}, "makes symbols of its name"),
        ("ref", {"my file.c": b""}, "cannot compile a file named"),
        ("ref", {"sign.S": b""}, "same object file"),
        ("ref", {"try.h": b""}, "would hide"),
        ("ref", {"Cargo.toml": b""}, "Rust"),
        ("ref", {"x/y.h": b'#if 0\n#include "crypto_my_utils.h"\n#endif'}, "crypto_my_utils.h"),
    ],
)
def test_what_supercop_cannot_cope_with_is_named(folder, more, finding):
    files = {"sign.c": b'#include "crypto_sort_int32.h"', **dict.fromkeys(GOALS, b"")}
    assert not list(upstream.objections("team/fast-1.0", files))
    [objection] = upstream.objections(folder, files | more)
    assert finding in objection


def join(probe, primitive, sizes=("small", "big")):
    recorded = {size: (probe / f"checksum{size}").read_text().strip() for size in sizes}
    checksums = ", ".join(f'{size} = "{checksum}"' for size, checksum in recorded.items())
    (probe / "scheme.toml").write_text(
        f'format = 1\n[sets.mine]\nsupercop_name = "{primitive}"\nchecksums = {{ {checksums} }}\n'
    )


def test_a_set_joins_a_primitive_and_replaces_none_of_its_files(probe, tmp_path):
    join(probe, "tts6440")
    files, stderr = export(tmp_path, "--path", probe, "--cc", "gcc")
    assert "tts6440" not in stderr
    assert files["tts6440/checksumbig"] == (probe / "checksumbig").read_text()
    assert {name for name in files if not name.startswith("tts6440/mqcop/ref/")} == {
        "tts6440/checksumsmall",
        "tts6440/checksumbig",
    }
    (tmp_path / "out.tar.gz").unlink()
    join(probe, "misspelt")
    files, stderr = export(tmp_path, "--path", probe, "--cc", "gcc", "--prefix", "team")
    assert "misspelt/team/ref/sign.c" in files
    assert "misspelt, which we do not know SUPERCOP to have" in stderr


def test_joining_takes_the_primitives_checksums_and_no_second_set_of_its_name(probe, tmp_path):
    other = shutil.copytree(probe, tmp_path / "tts6440")
    join(probe, "tts6440", sizes=["small"])
    with pytest.raises(UsageError, match="copy both"):
        submit(probe)
    with pytest.raises(UsageError, match="two different sets are named tts6440"):
        submission.export(Options(path=[probe, other]), tmp_path / "out.tar.gz")


@pytest.mark.full
@needs("valgrind")
def test_mqsigns_second_round_goes_under_supercops_name(tmp_path):
    files, _ = export(tmp_path, "mqsignlr46r2/ref")
    assert {name.split("/")[0] for name in files} == {"mqsignlr2567246"}
    assert "MQSIGN_LR 1" in files["mqsignlr2567246/mqcop/ref/params.h"]


def test_supercops_name_for_one_of_our_sets_means_supercops_code(probe):
    joining = [each for each in load_catalog() if each.supercop_name]
    assert joining
    assert all(each.supercop_name in upstream.taken_names(each.interface) for each in joining)
    theirs = probe.rename(probe.with_name("mqsignrr2567246"))
    [target] = select(load_catalog([theirs]), [theirs.name])
    assert (str(target), target.implementation.folder) == ("mqsignrr2567246/ref", theirs / "ref")


def test_a_set_of_which_nothing_can_be_checked_is_refused(probe):
    (probe / "ref/architectures").write_text("pdp11\n")
    assert "cannot be checked here: it is for pdp11" in refusal(probe)


@pytest.mark.full
def test_a_prefix_hides_no_back_end_that_this_cpu_lacks(tmp_path, monkeypatch):
    monkeypatch.setattr(availability, "this_cpu", lambda: replace(this_cpu(), features=frozenset()))
    lacked = "neon" if this_cpu().abi == "aarch64" else "sse"
    mqcop("new", "mine", "--path", tmp_path)
    prepend(tmp_path / "mine", '#include "backend.h"')
    assert "could not be checked: this CPU lacks" in refusal(tmp_path / "mine", f"mine/{lacked}", prefix="p")
    files = submit(tmp_path / "mine", f"mine/{lacked}", prefix="p", drop_unchecked_goals=True)
    assert {name.split("/")[2] for name in files if name.startswith("mine/p/")} == {lacked}
    assert not [name for name in files if "goal-" in name]


@pytest.mark.parametrize("prefix", ["", "a/b", "designers"])
def test_a_prefix_that_cannot_be_a_folder_is_wrong_use(probe, prefix):
    with pytest.raises(UsageError, match="--prefix"):
        submit(probe, prefix=prefix)


def test_a_full_disk_leaves_no_cut_file(probe, monkeypatch):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)

    def write_little(path, content):
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
        try:
            write(path, content)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)

    monkeypatch.setattr(submission, "write", write_little)
    with pytest.raises(UsageError, match="cannot write"):
        submit(probe)
    assert list(probe.parent.iterdir()) == [probe]
