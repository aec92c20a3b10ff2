"""The committed runs, and the figures that the README and docs/performance.md take from them."""

import json
import re

import pytest

from mqcop.paths import ROOT
from mqcop.report.contents import Contents
from mqcop.report.measures import is_noisy
from mqcop.report.subjects import measured
from mqcop.tables.formats.latex_panels import panels, width_of
from mqcop.tables.security import our_sets
from tests.support.printed_figures import BY_HEADING, TIMES, printed_rows, stored_run

PERFORMANCE = "docs/performance.md"
SPEED_UPS = ("Ours", "Times faster than", *TIMES)


@pytest.mark.parametrize("page", ["README.md", PERFORMANCE])
def test_every_printed_time_is_that_of_a_stored_run(page):
    rows = [
        (heading, row) for heading, row in printed_rows(page) if "Sign" in heading and heading != SPEED_UPS
    ]
    assert rows
    assert [row for _, row in rows] == [BY_HEADING[heading](row) for heading, row in rows]


def test_the_readmes_speed_ups_are_those_of_the_performance_page():
    given = [(row[0], *row[2:]) for heading, row in printed_rows("README.md") if heading == SPEED_UPS]
    known = {
        (row[0], *re.findall(r"\*\*(.*?)\*\*", "".join(row[2:]))) for _, row in printed_rows(PERFORMANCE)
    }
    assert given
    assert set(given) <= known


@pytest.mark.full
def test_each_table_is_narrow_enough_for_lncs():
    tables = Contents.load([ROOT / "results/reference"]).tables()
    assert [table.name for table in tables for panel in panels(table) if width_of(panel.table) >= 120] == []


def test_the_readme_has_every_headline_set_and_every_family():
    readme = (ROOT / "README.md").read_text()
    ours = [each for each in our_sets().values() if not each.family.baseline]
    assert {f"`{each.name}`" for each in ours if each.is_featured} <= {
        row[0] for _, row in printed_rows("README.md")
    }
    assert [each.name for each in ours if f"| [`{each.family.name}`](docs/schemes/" not in readme] == []


def test_the_reference_has_every_set_and_knows_nine_in_ten_of_its_times_well():
    subjects = measured(stored_run("reference"))
    wanted = {name for name, each in our_sets().items() if not each.family.baseline} | {"mldsa44"}
    assert wanted <= {each.row.primitive for each in subjects}
    times = [each.figure(name) for each in subjects for name in each.row.interface.operations[1:]]
    assert sum(map(is_noisy, times)) <= len(times) / 10


@pytest.mark.parametrize("run", ["reference", "performance"])
def test_they_measured_the_sets_as_they_are_now(run):
    record = json.loads((ROOT / "results" / run / "run.json").read_text())
    checksums = {
        row["primitive"]: row["checksums"].get("small")
        for row in record["rows"]
        if row["origin"] == "ours" and row["status"] != "skipped"
    }
    assert (
        checksums.items() <= {name: each.checksums.get("small") for name, each in our_sets().items()}.items()
    )
    assert record["complete"]
