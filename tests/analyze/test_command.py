"""./do analyze, as a user runs it."""

import json
import re
import shutil

import numpy as np
import pytest

from mqcop.analyze import toys
from mqcop.analyze.files import reader, writer
from mqcop.analyze.sizes import Size
from mqcop.errors import UsageError
from mqcop.paths import SCHEMES, SKELETON
from tests.support import mqcop
from tests.support.tools import needs


def test_own_sizes_get_their_figures_and_no_blessing(tables):
    found = tables("--size", "q=31,o=34,v=65,r=1", "--size", "q=31,o=28", "--samples", 500)
    ours, example = found["circulant"]["rows"]
    assert (ours["degrees"], round(ours["invertible_exact"], 6)) == ("1^2 16^2", 0.936524)
    assert ours["invertible_sampled_low"] < ours["invertible_sampled"] < ours["invertible_sampled_high"]
    assert (round(ours["highrank_cost_log2"], 1), round(example["highrank_tries_log_q"], 1)) == (96.6, 6.4)
    assert (ours["published_tries_log_q"], example["published_tries_log_q"]) == (None, 16)
    assert [row["security"] for row in found["costs"]["rows"]] == ["unknown", "unknown"]
    assert "not security levels" in found["costs"]["title"]
    assert "2026/298" in " ".join(found["costs"]["notes"])


def test_a_row_depends_on_the_seed_alone(tables):
    def last_row(*words):
        return tables(*words, "--size", "q=5,o=12", "--only", "circulant")["circulant"]["rows"][-1]

    assert last_row() == last_row("--size", "q=7,o=9") != last_row("--seed", 2)


def test_table_3_has_the_papers_figures_beside_ours(tables):
    [row] = tables("--only", "kipnis-shamir", "--size", "q=31,o=8,v=14", "--trials", 200, "--keys", 3)[
        "table3"
    ]["rows"]
    assert (row["plain_keys_broken"], row["plain_trials"], row["circulant_keys_broken"]) == (0, None, 3)
    assert row["published_circulant_s"] == 941.271


@needs("Singular")
def test_table_2_has_the_papers_figures_beside_ours(tables):
    [row] = tables("--only", "direct", "--size", "q=31,o=4", "--keys", 3)["table2"]["rows"]
    assert (row["plain_solved"], row["circulant_solved"], row["expected_degree"]) == (3, 3, 3)
    assert row["published_plain_s"] == 16.379


@pytest.mark.parametrize(
    ("answer", "message"), [("result 1 1 2 1 0,0,0,0,0,0,0,0,0", "solution is wrong"), ("? no", "says: ? no")]
)
def test_singular_is_not_taken_on_trust(answer, message, run, tmp_path, monkeypatch):
    (tmp_path / "Singular").write_text(f"#!/bin/sh\necho '{answer}'\n")
    (tmp_path / "Singular").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert message in run("--only", "direct", "--size", "q=31,o=3", "--keys", 1, status=1).err


def test_the_direct_attack_is_skipped_without_singular(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    finished = run("--only", "direct", "--only", "costs", "--size", "q=31,o=3", "--out", tmp_path / "out")
    assert "skipped direct: Singular is not installed" in finished.err
    assert "Kipnis-Shamir" in finished.out
    with pytest.raises(UsageError, match="Singular is not installed"):
        run("--only", "direct", "--out", tmp_path / "unused")
    assert not (tmp_path / "unused").exists()


def test_mqsigns_costs_are_the_printed_ones(tables):
    compared = 0
    for row in tables("--only", "mqsign-costs")["mqsign-costs"]["rows"]:
        for attack in ("hybrid_f5", "polynomial_xl", "intersection"):
            if printed := row[f"published_{attack}"]:
                ours = row[f"log2_of_field_multiplications_{attack}"]
                assert ours == pytest.approx(171.98 if printed == 171.883 else printed, abs=0.05)
                compared += 1
    assert compared == 9


def test_table_5_says_which_rows_were_not_reached(tables):
    rows = tables("--only", "mqq-degree", "--effort", 0.0005, "--keys", 1)["mqq-degree"]["rows"]
    assert len(rows) == 91
    assert (rows[0]["finished"], rows[0]["published_degree"], rows[0]["degree_note"]) == (1, 3, None)
    assert (rows[-1]["v"], rows[-1]["r"], rows[-1]["finished"], rows[-1]["published_degree"]) == (
        64,
        32,
        0,
        6,
    )
    assert "at least" in rows[-1]["degree_note"]


def test_own_polynomials_are_attacked(run, tables, tmp_path):
    key, _ = toys.uov(Size(256, 8, 14, 8), "circulant", np.random.default_rng(1))
    (tmp_path / "key.magma").write_text(writer.write(key, "magma", "Mine"))
    (tmp_path / "key.sage").write_text(run("--polynomials", tmp_path / "key.magma", "--write", "sage").out)
    found = tables("--polynomials", tmp_path / "key.sage", "--trials", 3)
    [row] = found["oil-space"]["rows"]
    assert (row["oil_dimensions_found_commutators"], row["forgery"]) == (8, "preimage")
    assert [row["equations"] for row in found["linearization"]["rows"]] == [0, 11]


@pytest.mark.full
def test_a_sets_key_is_written(run, tmp_path):
    (tmp_path / "key").write_text(run("uov256o21", "--write", "singular").out)
    assert reader.read(tmp_path / "key").coefficients.shape == (21, 50, 50)


@needs("gnuplot")
def test_a_range_is_plotted(run, tmp_path):
    run("--size", "q=4,o=5..9", "--samples", 50, "--out", tmp_path)
    assert "GF(4)" in (tmp_path / "plots/invertible-gf4.svg").read_text()
    assert (tmp_path / "plots/highrank-gf4.pdf").exists()
    with pytest.raises(UsageError, match="already exists"):
        run("--size", "q=4,o=5", "--out", tmp_path)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--size q=6,o=5", "no field has 6"),
        ("--size o=5", "needs q and o"),
        ("--size q=31,o=5,o=6", "once each"),
        ("--size q=31,o=5,r=5", "there must be"),
        ("--size q=31,o=9..5", "count upwards"),
        ("--size q=31,o=999999", "at most 1,000 variables"),
        ("--size q=31,o=33 --only direct", "from 2 to"),
        ("--size q=9,o=4 --only kipnis-shamir", "cannot work over GF(9)"),
        ("--size q=31,o=300 --only linearization", "a toy key has at most"),
        ("--size q=31,o=4 --only oil-space", "works on NAME or --polynomials"),
        ("--size q=31,o=4 --only mqq-degree", "works on the sizes of its paper alone"),
        ("--size q=31,o=1 --only mqsign-costs", "at least 2 polynomials"),
        ("--size q=16,o=8,v=9,n=17", "give v or n"),
        ("--size q=16,o=8,r=1,m=7", "give r or m"),
        ("--size q=16,o=8,k=0", "k is at least 1"),
        ("--size q=16,o=4,m=8 --only kipnis-shamir", "a toy key has no whipping"),
        ("--size q=256,o=1..40,v=1..40", "or 100,000 with --level"),
        ("--size q=256,o=1..400,v=1..400 --level 1", "or 100,000 with --level"),
        ("--size q=256,o=300,v=300..500", "the sum of m^2"),
        ("--size q=256,o=45 --level 1 --only costs", "runs no other experiment"),
        ("--polynomials absent.sage", "absent.sage: No such file"),
        ("mqqsig160", "only Oil and Vinegar"),
        ("uov31o33 --only circulant", "nothing here"),
        ("cuov31 --write sage", "prints one key"),
        ("uov1ppkc --write sage", "no key to write"),
    ],
)
def test_wrong_use_is_refused(words, message, run):
    with pytest.raises(UsageError, match=re.escape(message)):
        run(*words.split())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"o - r"', '"o - s"', "not a formula of its params"),
        ('"o - r"', '"o ** 2"', "not a formula of its params"),
        ('"o - r"', '"o / 0"', "not a formula of its params"),
        ('"gf31"', '"mine"', "is not one of: gf31"),
        ('q = "31"', 'q = "7"', "is not for GF(7)"),
        ("circulant =", "circulent =", "Did you mean circulant?"),
    ],
)
def test_a_wrong_analysis_table_is_refused(old, new, message, run, tmp_path):
    shutil.copytree(SKELETON, tmp_path / "mine", symlinks=True)
    manifest = (SCHEMES / "cuov31/scheme.toml").read_text().replace("cuov31", "mine")
    (tmp_path / "mine/scheme.toml").write_text(manifest.replace(old, new))
    with pytest.raises(UsageError, match=re.escape(message)):
        run("mineo34", "--path", tmp_path)


@pytest.mark.full
def test_the_default_run(tmp_path):
    found = json.loads(mqcop("analyze", "--format", "json", "--out", tmp_path).stdout)["tables"]
    assert {
        "circulant",
        "factors",
        "figure2",
        "costs",
        "table3",
        "linearization",
        "mqq-degree",
        "level",
    } <= found.keys()
    for row in found["oil-space"]["rows"]:
        assert (row["forgery"] == "accepted") == row["security"].startswith("broken")
    assert [row["forgery"] for row in found["rainbow"]["rows"]] == ["accepted"] * 4
    assert [row["o"] for row in found["figure2"]["rows"]] == list(range(30, 121))
