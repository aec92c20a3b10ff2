"""The evidence for "broken": full-size keys from our C code, and forgeries that it accepts."""

import json

import numpy as np
import pytest

from mqcop.analyze.challenge import Challenge
from mqcop.analyze.forging import MESSAGE
from mqcop.analyze.key_formats import KEY_FORMATS
from mqcop.analyze.sizes import Size
from mqcop.build.builder import Builder
from mqcop.build.compilers import choose_lines
from mqcop.build.harness import build_harness
from mqcop.options import fastest
from tests.models import gf31, mqsign, uov256, uov_nist
from tests.support import Stream, mqcop
from tests.support.libraries import catalog


def attack(folder, *words, status=0):
    options = ("--only", "oil-space", "--trials", 8, "--format", "json", "--out", folder)
    finished = mqcop("analyze", *words, *options, status=status)
    return json.loads(finished.stdout)["tables"]["oil-space"]["rows"], finished.stderr


@pytest.mark.parametrize(
    ("name", "way", "o"),
    [
        ("cuov31o34", "commutators", 34),
        ("mbuov31", "kernels", 33),
        pytest.param("cuov31o43", "commutators", 43, marks=pytest.mark.full),
        pytest.param("cuov31o53", "commutators", 53, marks=pytest.mark.full),
    ],
)
def test_a_signature_is_forged_from_the_public_key(name, way, o, tmp_path):
    [row], _ = attack(tmp_path, name, "--seed", 5)
    assert (row[f"oil_dimensions_found_{way}"], row["forgery"], row["security"][:6]) == (
        o,
        "accepted",
        "broken",
    )
    pk, sm = ((tmp_path / "forgeries" / f"{name}.{kind}").read_bytes() for kind in ("pk", "sm"))
    assert gf31.open_signed(sm, pk, row["m"], row["n"]) == MESSAGE

    # The same seed gives the same key, and its C code can say no.
    [target] = fastest(next(each for each in catalog() if each.name == name).targets)
    build = Builder(build_harness()).build(
        target, choose_lines([], [], both_compilers=False, all_levels=False)[0]
    )
    challenge = Challenge.draw(build, 5, 60)
    assert challenge.public_key == pk != Challenge.draw(build, 6, 60).public_key
    assert challenge.accepts(sm)
    assert not challenge.accepts(b"t" + sm[1:])


def test_the_same_procedure_fails_on_plain_uov(tmp_path):
    [row], _ = attack(tmp_path, "uov31o33")
    assert [value for column, value in row.items() if column.startswith("oil_")] == [0, 0, 0]
    assert row["forgery"] == "none"
    assert not (tmp_path / "forgeries").exists()


@pytest.mark.full
def test_a_variant_with_another_hash_refuses_the_forgery(tmp_path):
    mqcop("new", "mine", "--from", "cuov31", "--path", tmp_path)
    library = next(
        path for path in (tmp_path / "mine/mq").rglob("*.h") if "void gfp_hash(" in path.read_text()
    )
    library.write_text(library.read_text().replace("message, length)", "message, length / 2)"))
    [row], stderr = attack(
        tmp_path / "out", "mine/ref", "--path", tmp_path, "--param", "o=7", "--param", "v=9", status=1
    )
    assert row["forgery"] == "refused"
    assert "crypto_sign_open refuses" in stderr


@pytest.mark.full
def test_a_copy_over_another_prime_is_read_and_forged(tmp_path):
    """With v = o, Kipnis and Shamir's attack finds the oil."""
    sizes = ("--param", "q=127", "--param", "o=6", "--param", "v=6")
    mqcop("new", "mine", "--from", "uov31o33", *sizes, "--path", tmp_path)
    [row], _ = attack(tmp_path / "out", "mine/ref", "--path", tmp_path)
    assert (row["q"], row["forgery"]) == (127, "accepted")
    assert (
        "one value"
        in mqcop(
            "new", "more", "--from", "uov31o33", "--param", "q=7,11", "--path", tmp_path, status=2
        ).stderr
    )


def decoded_at(key_format, size, pk, point):
    assert KEY_FORMATS[key_format].key_bytes(size) == len(pk)
    return (
        KEY_FORMATS[key_format].decode(pk, size).evaluate(np.array([list(point)], dtype=np.int64))[0].tolist()
    )


@pytest.mark.parametrize(("m", "n"), [(3, 5), (8, 20), (13, 30)])
def test_gf31_keys_are_decoded(m, n):
    polynomials, x = gf31.draw(Stream(1), m, gf31.terms(n)), gf31.draw(Stream(2), n)
    found = decoded_at("gf31", Size(31, m, n - m, m), gf31.wide(polynomials), x)
    assert found == gf31.evaluate(polynomials, x).tolist()


def signed_by(model):
    pk, sk = model.keypair(Stream(1))
    return pk, model.sign(b"", sk, Stream(2))


def test_binary_keys_take_signatures_to_their_hashes():
    size = Size(256, 6, 10, 6)
    pk, signature = signed_by(uov256.Model(6, 10))
    assert decoded_at("blocks", size, pk, signature) == list(uov256.target(b"", 6))

    pk, signature = signed_by(model := mqsign.Model(6, 10, 0, 0))
    assert decoded_at("affine blocks", size, pk, signature[:16]) == model.target(b"", signature[16:]).tolist()

    for q in (16, 256):
        pk, signature = signed_by(model := uov_nist.Model(q, 6, 10, 0, 0))
        point, salt = model.field.unpack(signature[:-16]), signature[-16:]
        assert decoded_at("blocks", Size(q, 6, 10, 6), pk, point) == model.hash(salt, 6).tolist()
