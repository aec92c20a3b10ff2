"""Whatever shape outside code comes in, the probe inside it must keep SUPERCOP's checksums."""

import re
import shutil

import pytest

from mqcop.build.cache import read_tree
from mqcop.catalog.discover import load_outside
from tests.support import mqcop
from tests.support.command import PROBES
from tests.support.packaged import package_as
from tests.support.runs import ShortRun
from tests.support.tools import needs

pytestmark = pytest.mark.usefixtures("brisk_checks")


@pytest.fixture
def probe(tmp_path):
    return shutil.copytree(PROBES / "crypto_sign/probedet", tmp_path / "tree/crypto_sign/probedet")


def verdicts(path, name="probedet", status=0):
    printed = mqcop("checksums", name, "--path", path, status=status).stdout
    return {(line.split()[0], line.split()[-1]) for line in printed.splitlines()}


@pytest.mark.parametrize("given", ["../..", "..", ".", "ref"])
def test_a_path_may_name_any_level(probe, given):
    [found] = load_outside(probe / given)
    assert ([str(target) for target in found.targets], len(found.checksums)) == (["probedet/ref"], 2)


def test_an_implementation_alone_is_named_after_its_folder(probe, tmp_path):
    [found] = load_outside(shutil.copytree(probe / "ref", tmp_path / "My Scheme"))
    assert [str(target) for target in found.targets] == ["myscheme/ref"]


def test_nesting_links_sticky_bits_and_architectures(probe):
    shutil.copytree(probe / "ref", probe / "team/fast-1.0")
    (probe / "linked").symlink_to("ref")
    (probe / "ref/loop").symlink_to("..")
    (probe / "ref/dangling.c").symlink_to("nowhere")
    shutil.copytree(probe / "team/fast-1.0", probe / "hidden").chmod(0o1755)
    (shutil.copytree(probe / "team/fast-1.0", probe / "far") / "architectures").write_text("pdp11\r\n")
    before = read_tree(probe)
    assert verdicts(probe) == {(f"probedet/{name}", "ok") for name in ("ref", "linked", "team/fast-1.0")}
    assert "(far) cannot run here: it is for pdp11" in mqcop("list", "probedet", "--path", probe).stdout
    assert read_tree(probe) == before


def test_crlf_included_sizes_and_files_that_supercop_ignores(probe):
    folder = probe / "ref"
    (folder / "sizes.h").write_text("#define KEY (3 * 8)\n")
    (folder / "api.h").write_text(
        '#include "sizes.h"\n' + (folder / "api.h").read_text().replace("24", "KEY")
    )
    for path in [*folder.iterdir(), probe / "checksumsmall"]:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    (folder / "try.c").write_text("not C")
    (folder / "test.c").write_text("int missing(void); int main(void) { return missing(); }")
    (folder / "rng.c").write_text("void randombytes(void) {}")
    assert verdicts(probe) == {("probedet/ref", "ok")}


@needs("c++")
def test_cxx_and_assembly(probe):
    folder = probe / "ref"
    (folder / "sign.c").write_text(
        "#include <string>\nstd::string nothing();\n"
        + (folder / "sign.c").read_text().replace("i < mlen;", "i < mlen + nothing().size();")
    )
    (folder / "more.cc").write_text(
        '#include <string>\nextern const char zero asm("zero");\n'
        "std::string nothing() { return std::string(zero, 'x'); }\n"
    )
    (folder / "public.cpp").write_text(
        '#include "crypto_declassify.h"\nvoid reveal(const char *x) { crypto_declassify(x, 1); }\n'
    )
    (folder / "zero.S").write_text("#define VALUE 0\n.data\n.globl zero\nzero: .byte VALUE\n")
    assert verdicts(probe) == {("probedet/ref", "ok")}


def test_a_checksum_that_is_being_replaced_is_new_and_no_failure(probe):
    (probe / "checksumbig").write_text("0" * 64)
    printed = mqcop("checksums", "probedet", "--path", probe, "--write").stdout
    assert [line.split()[-1] for line in printed.splitlines()] == ["ok", "new"]
    assert verdicts(probe) == {("probedet/ref", "ok")}


def test_a_header_that_we_lack_is_named(probe):
    (probe / "ref/more.c").write_text('#include "crypto_hash_blake512.h"\n')
    stderr = mqcop("checksums", "probedet", "--path", probe, status=1).stderr
    assert "more.c:1 includes crypto_hash_blake512.h, which is not" in stderr


def test_one_of_our_names_is_shown_apart(probe, tmp_path):
    run = ShortRun(tmp_path, "ed25519", "--path", probe.rename(probe.with_name("ed25519")))
    ours, theirs = run.rows["ed25519/openssl"], run.rows["ed25519@2/ref"]
    assert (ours["sig_bytes"], ours["security"]) == ("64", "classical only")
    assert (theirs["sig_bytes"], theirs["security"], theirs["origin"]) == ("8", "unknown", "outside")


@pytest.mark.parametrize("style", ["nist", "pqclean"])
def test_packaged_code_needs_no_edits(tmp_path, style):
    folder = package_as(style, tmp_path)
    before = read_tree(folder)
    assert verdicts(folder, "packaged") == {("packaged/ref", "ok")}
    assert re.search("^ok .* namespace", mqcop("check", "packaged", "--path", folder).stdout, re.M)
    assert read_tree(folder) == before


@pytest.mark.full
def test_the_defines_of_a_package_can_be_swept(tmp_path):
    run = ShortRun(tmp_path, "packaged", "--path", package_as("nist", tmp_path), "--param", "KEY_BYTES=30,31")
    assert [row["pk_bytes"] for row in run.rows.values()] == ["30", "31"]
