"""Small-key UOV's stack and phases, as a run reports them. test_uov256.py has its keys and signatures."""

import csv

import pytest

from tests.support import mqcop
from tests.support.libraries import find_target

PHASES = ["hash", "vinegar", "central_vinegar", "central_oil", "gaussian", "linear"]


@pytest.mark.full
def test_a_run_shows_a_small_stack_and_every_phase(backend, tmp_path):
    find_target("smallskuov21", backend)  # skips where the CPU lacks the back end
    mqcop("run", f"smallskuov21/{backend}", "--rounds", 1, "--out", tmp_path / "run")
    [row] = csv.DictReader((tmp_path / "run" / "table.csv").read_text().splitlines())
    # The matrix alone takes 441 bytes, and the key's coefficients would take 21,462.
    assert 441 < int(row["sign_stack_bytes"]) <= 16 * 1024
    assert [column for column in row if column.startswith("phase_") and row[column]] == [
        f"phase_{phase}" for phase in PHASES
    ]
