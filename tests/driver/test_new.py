import re
import shlex
import subprocess

import pytest

from mqcop.catalog import discover
from mqcop.catalog.discover import load_catalog
from mqcop.options import one_to_run
from tests.support import mqcop
from tests.support.command import DATA
from tests.support.planted import plant
from tests.support.runs import ShortRun
from tests.support.tools import NATIVE_BACKENDS

pytestmark = pytest.mark.usefixtures("brisk_checks")


def test_the_skeleton_passes_the_checks_and_appears_in_the_tables(tmp_path):
    folder = tmp_path / "my schemes"
    mqcop("new", "mine", "--path", folder)
    assert "1 build passed and 0 failed" in mqcop("check", "mine/ref", "--cc", "cc", "--path", folder).stdout
    row = ShortRun(tmp_path, "mine/ref", "--path", folder).rows["mine/ref"]
    assert (row["status"], row["security"]) == ("measured", "unknown")
    assert "already exists" in mqcop("new", "mine", "--path", folder, status=2).stderr


@pytest.mark.parametrize(
    "names",
    [("myuov/ref", f"myuov/{NATIVE_BACKENDS[1]}"), pytest.param(("myuov",), marks=pytest.mark.full)],
    ids=["two", "all"],
)
def test_a_copy_with_another_central_map_works_on_every_back_end(tmp_path, names):
    made = mqcop("new", "myuov", "--from", "uov_ref", "--path", tmp_path / "first")
    assert "from the set uov31o33" in made.stdout
    folder = (tmp_path / "first").rename(tmp_path / "moved")
    source = folder / "myuov/ref/sign.c"
    original = source.read_text()
    anchor = "    gfp_view central ="
    no_vinegar_terms = (
        "for (size_t k = 0; k < O; k++) memset(map + k * MQ_GFP_TERMS(N), 0, MQ_GFP_TERMS(V));\n"
    )
    assert anchor in original
    source.write_text(original.replace(anchor, no_vinegar_terms + anchor))

    printed = mqcop("checksums", *names, "--path", folder).stdout
    [checksum] = set(re.findall(r"checksumsmall (\w+) unknown", printed))
    [unchanged] = [each for each in load_catalog() if each.name == "uov31o33"]
    assert checksum != unchanged.checksums["small"]


@pytest.mark.full
def test_a_copy_of_an_encryption_is_one(tmp_path):
    mqcop("new", "myhfe", "--from", "hfe3p", "--path", tmp_path)
    [original] = [each for each in load_catalog() if each.name == "hfe3p"]
    assert original.checksums["small"] in mqcop("checksums", "myhfe/ref", "--path", tmp_path).stdout


@pytest.mark.full
def test_a_sweep_measures_what_a_scheme_takes_and_explains_the_rest(tmp_path):
    run = ShortRun(tmp_path, "cuov31/ref", "--param", "o=1,3", "--param", "v=40")
    refused, taken = run.rows["cuov31o34o1v40/ref"], run.rows["cuov31o34o3v40/ref"]
    assert refused["status"] == "skipped"
    assert (
        refused["reason"] == "the scheme cannot take these sizes: Circulant UOV needs v >= 1 and 0 <= r < o"
    )
    assert (taken["status"], taken["sig_bytes"], taken["security"]) == ("measured", "27", "broken")


def test_the_command_that_repeats_a_fault_works_for_a_swept_set(tmp_path):
    family = plant(tmp_path, "clean")
    (family / "ref/more.c").write_text(
        '#include "params.h"\n#if PLANTED_STRAY == 2\n#error only here\n#endif\n'
    )
    first = mqcop("check", "clean", "--path", family, "--param", "stray=2", "--cc", "cc", status=1).stdout
    again = mqcop(*shlex.split(re.search("To repeat it: ./do (.*)", first)[1]), status=1).stdout
    assert re.search("^FAILED +cleanstray2/ref .*only here", again, re.M)


def test_a_new_scheme_is_not_ours_even_in_our_folder(tmp_path, monkeypatch):
    mqcop("new", "mine", "--path", tmp_path)
    monkeypatch.setattr(discover, "SCHEMES", tmp_path)
    assert [each.name for each in load_catalog() if each.family.outside] == ["mine"]


@pytest.mark.parametrize("name", ["mine", "theirs"])
def test_a_scheme_that_an_earlier_release_made_still_syncs_and_gives_its_checksums(tmp_path, name):
    """The skeleton and a copy of uov1p, from `new --path` and `checksums --write`."""
    subprocess.run(["tar", "xf", DATA / "schemes-made-by-0.1.0.tar.xz", "-C", tmp_path], check=True)
    family = tmp_path / name
    (family / "ref/added.h").touch()
    mqcop("sync", name, "--path", family)
    assert (family / "neon/added.h").is_file()
    [chosen] = discover.load_outside(family)
    quickest = one_to_run(chosen.targets)
    printed = mqcop("checksums", quickest, "--path", family, "--cflags=-O1").stdout
    assert re.findall(r"checksum(small|big) (\w+)", printed) == list(chosen.checksums.items())
