import hashlib
import sys
from itertools import pairwise

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, padding, rsa, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from mqcop.catalog.discover import load_catalog
from tests.support import Stream, load_scheme, mqcop
from tests.support.runs import ShortRun

pytestmark = pytest.mark.usefixtures("brisk_checks")
BASELINES = [each for each in load_catalog() if each.family.baseline]
INTERFACES = {each.name: each.interface for each in BASELINES}


@pytest.mark.parametrize(
    "names",
    [
        [each.name for each in BASELINES if each.is_headline],
        pytest.param([each.name for each in BASELINES if not each.is_headline], marks=pytest.mark.full),
    ],
    ids=["headline", "others"],
)
def test_each_is_timed_both_ways_or_skipped_with_the_reason(tmp_path, names):
    run = ShortRun(tmp_path, *names)
    for name in names:
        row = run.rows[f"{name}/openssl"]
        if row["status"] == "skipped":
            assert name.startswith(("mldsa", "slhdsa", "ecdsab", "ecdsap1"))
            assert " has no " in row["reason"]
        else:
            interface = INTERFACES[name]
            assert all(
                int(row[column]) > 0 for column in (*interface.operations, *interface.variants("prepared"))
            )
            assert row["checksum"] == "none"


def signed_by(name):
    scheme = load_scheme(name, "openssl")
    pk, sk = scheme.keypair(Stream())
    return pk, scheme.sign(b"message", sk, Stream()).removeprefix(b"message")


def test_rsa_signatures_are_the_standard_ones():
    pk, signature = signed_by("rsa2048")
    key = rsa.RSAPublicNumbers(65537, int.from_bytes(pk, sys.byteorder)).public_key()
    assert (
        key.recover_data_from_signature(signature, padding.PKCS1v15(), hashes.SHA256())
        == hashlib.sha256(b"message").digest()
    )


def test_ecdsa_and_ed25519_signatures_are_the_standard_ones():
    """`verify` raises where a signature is wrong."""
    pk, signature = signed_by("ecdsap256")
    encoded = utils.encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:]))
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), b"\x04" + pk)
    key.verify(encoded, b"message", ec.ECDSA(hashes.SHA256()))
    pk, signature = signed_by("ed25519")
    ed25519.Ed25519PublicKey.from_public_bytes(pk).verify(signature, b"message")


def test_rsa_ciphertexts_are_standard_oaep_up_to_62_bytes_and_then_hybrid():
    scheme = load_scheme("rsa1024oaep", "openssl")
    pk, sk = scheme.keypair(Stream())
    starts = (0, 128, 256, 320, 384, 448, 512, 576)
    n, d, p, q, *rest = (int.from_bytes(sk[a:b], sys.byteorder) for a, b in pairwise(starts))
    key = rsa.RSAPrivateNumbers(p, q, d, *rest, rsa.RSAPublicNumbers(65537, n)).private_key()

    def decrypted(block, label=None):
        return key.decrypt(block, padding.OAEP(padding.MGF1(hashes.SHA256()), hashes.SHA256(), label))

    message = bytes(range(63))
    assert decrypted(scheme.encrypt(message[:62], pk, Stream())) == message[:62]
    ciphertext = scheme.encrypt(message, pk, Stream())
    body, block = ciphertext[:63], ciphertext[63:]
    key_and_tag = decrypted(block, b"AES-256-GCM")
    assert AESGCM(key_and_tag[:32]).decrypt(bytes(12), body + key_and_tag[32:], None) == message
    assert scheme.decrypt(block, sk, Stream()) is None


@pytest.mark.parametrize(
    "flags", [["--only", "bounds,overlap,alterations"], pytest.param([], marks=pytest.mark.full)]
)
def test_they_pass_the_checks_that_bind_them(flags):
    names = ("rsa1024", "ecdsap256", "ed25519", "rsa1024oaep")
    assert "4 builds passed and 0 failed." in mqcop("check", *names, *flags).stdout
