"""The papers' tables, declared tables, plots and the web page, from made-up samples."""

import csv
import html
import io
import json
import re
import shutil
import subprocess
import xml.etree.ElementTree as ET

import pytest
from markdown_it import MarkdownIt

from mqcop.catalog.model import Security
from mqcop.errors import UsageError
from mqcop.report.bundle import write_report
from mqcop.report.contents import Contents
from mqcop.report.declarations import read_declarations
from mqcop.tables.claims import claims
from mqcop.tables.formats import render
from mqcop.tables.security import our_sets
from tests.support import mqcop
from tests.support.made_up import made_up_run
from tests.support.tools import needs

TIMES = {
    "uov31o33:sign": 30_000,
    "cuov31o34:sign": 10_000,
    "uov31o33:sign_warm": 20_000,
    "cuov31o34:sign_warm": 10_000,
    "mqsignrr46:sign_warm": 60_000,
    "mqsignrr46:sign_online": 2_000,
}
HOSTILE = (
    "=`touch${IFS}PWNED`'\"$x@y\\input{/no}%#_^~&|<img/src=x/onerror=document.title=1>[a](//b)\u4e2d\x1b"
)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    finished = mqcop("report", made_up_run(folder / "run", times=TIMES, rounds=4), "--out", folder / "out")
    assert "cannot draw" not in finished.stderr
    return folder / "out"


@pytest.fixture(scope="module")
def tables(report):
    return json.loads((report / "tables.json").read_text())["tables"]


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    def rename(record):
        record.machine.host, record.machine.cpu = HOSTILE[:-1], HOSTILE
        for row in record.rows[:3]:
            row.primitive = row.compiler = HOSTILE
            row.security = Security("broken", HOSTILE, HOSTILE, (HOSTILE,))

    folder = tmp_path_factory.mktemp("hostile")
    run = made_up_run(folder / "run", ["cuov31o34", "ecdsap256"], change=rename)
    finished = mqcop("report", run, "--out", folder / "out", cwd=folder)
    assert "cannot draw" not in finished.stderr
    return folder / "out"


def row_of(table, name):
    return next(row for row in table["rows"] if row["set"] == name)


@pytest.mark.full
def test_a_papers_table_keeps_ours_and_theirs_apart(tables):
    row = row_of(tables["circulant-4"], "cuov31o34")
    assert (row["implementation"], row["published_sign_kcycles"], row["unit"]) == ("avx2", 126, "ticks")
    assert "oil space" in row["security_note"]
    assert row["sign"] == pytest.approx(10_000, rel=0.03)
    assert row["sign_baseline_over_sign_low"] < 3 < row["sign_baseline_over_sign_high"] < 3.3
    notes = " ".join(tables["circulant-4"]["notes"])
    assert "i7-4790" in notes
    assert "Erratum" in notes


def test_a_scheme_that_the_run_lacks_keeps_its_printed_figures(tmp_path):
    run = made_up_run(tmp_path / "run", ["cuov31o34"])
    table = json.loads(mqcop("tables", run, "--format", "json").stdout)["tables"]["circulant-7"]
    [gui] = [row for row in table["rows"] if row["published_sign_kcycles"] == 238]
    assert (gui["implementation"], gui["sign"]) == ("published only", None)


def test_a_plugged_in_scheme_takes_its_published_row(tmp_path):
    run = made_up_run(
        tmp_path, ["tts31"], change=lambda record: setattr(record.rows[0], "primitive", "pflash1")
    )
    rows = json.loads(render(Contents.load([run]).tables(["sse"]), "json"))["tables"]["sse"]["rows"]
    [row] = [row for row in rows if row["sign"]]
    assert (row["set"], row["published_private_map_us"]) == ("pflash1", 473.6)


def test_every_row_of_the_papers_is_measured(tables):
    absent = [
        name
        for name, table in tables.items()
        for row in table["rows"]
        if row.get("implementation") == "published only"
    ]
    # The host eliminates in one phase. The AVR's table has it forward and backward.
    assert absent == ["smallkey-5"] * 2


def test_claims(tables):
    rows = {row["ratio_of"]: row for row in tables["claims"]["rows"]}
    assert len(rows) == sum(len(claim.ratios) for claim in claims())
    assert {claim.subject for claim in claims()} <= {each.family.name for each in our_sets().values()}
    signing = rows["sign: uov31o33 / cuov31o34"]
    assert (signing["published_claimed"], signing["verdict"]) == ("over 14", "lower")
    assert signing["security"].startswith("broken")
    assert rows["mqsignrr46: sign_warm / sign_online"]["verdict"] == "as claimed"
    assert rows["sk_bytes: cuov31o34 / uov31o33"]["ratio"] == 55_520 / 99_040


def test_every_table_has_security_and_builds(tables):
    assert len(tables) > 18
    for name, table in tables.items():
        assert all(re.match("[a-z]", row["security"]) for row in table["rows"])
        assert all("build" in row for row in table["rows"]) or name in ("summary", "sets")
    notes = " ".join(tables["main"]["notes"])
    assert "not the designers'" in notes
    assert "the builds differ in whose code they are; in leak status" in notes
    assert "differ" not in " ".join(tables["mqsign-sizes"]["notes"])


def test_an_old_run_shows_todays_security(tmp_path):
    run = made_up_run(
        tmp_path, ["mbuov31"], change=lambda r: setattr(r.rows[0], "security", Security("no known break"))
    )
    assert "broken" in render(Contents.load([run]).tables(["main"]), "text")


def test_a_declared_table(report, tmp_path):
    (tmp_path / "mine.toml").write_text(
        'format = 1\n[tables.mine]\nrows = ["cuov31o34/ref", { set = "uov31o33", label = "UOV" }]\n'
        'baseline = "cuov31o34"\n'
        'columns = ["sign:1536", { value = "sign / sign@baseline", title = "slower" }]\n'
    )
    printed = mqcop(
        "tables", report.parent / "run", "--declare", tmp_path / "mine.toml", "--format", "csv"
    ).stdout
    own, other = csv.DictReader(io.StringIO(printed))
    assert (own["set"], own["sign_over_sign_baseline"], other["set"]) == ("cuov31o34", "1", "UOV")
    assert float(other["sign_over_sign_baseline"]) == pytest.approx(3, rel=0.04)
    assert int(other["sign_1536"]) == pytest.approx(30_000 + 9 * 1477, rel=0.03)


def test_a_table_with_an_empty_title_takes_its_name(tmp_path):
    (tmp_path / "t.toml").write_text('format = 1\n[tables.t]\ntitle = ""\nrows = ["a"]\ncolumns = ["sign"]')
    assert read_declarations(tmp_path / "t.toml")[0].title == "t"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'rows = ["tts31"]\ncolumns = ["sing"]',
            ":4: tables.t.columns names the figure 'sing', which no run has. Did you mean sign?",
        ),
        ('rows = ["tts3"]\ncolumns = ["sign"]', "mine.toml:3: tables.t.rows names 'tts3', which no run has"),
        ('rows = ["tts31"]\ncolumns = ["sign * 2"]', "neither a figure nor a ratio"),
        ('rows = ["tts31"]\ncolumns = ["sign@baseline"]', "the table names none"),
        ('rows = ["tts31"]\ncolumns = ["sign:60"]', "names the figure 'sign:60', which no run has"),
        ('rows = ["tts31"]\ncolumns = ["operation"]', "but no row names one"),
        ('rows = [7]\ncolumns = ["sign"]', "must be a list of texts"),
        ('colums = ["sign"]', "Did you mean columns?"),
        ('published = "nothing"', "must be one of: circulant."),
        ("rows = [", "mine.toml: Invalid value"),
    ],
)
def test_a_bad_declaration_gets_its_cause(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(f"format = 1\n[tables.t]\n{text}\n")
    with pytest.raises(UsageError, match=re.escape(message)):
        Contents.load([made_up_run(tmp_path / "run", ["tts31"])], [tmp_path / "mine.toml"])


def test_a_prepared_row_has_a_prepared_baseline(tables):
    assert row_of(tables["ecdsa"], "ecdsap256")["sign_over_sign_baseline"] == 1


def test_a_report_leaves_nothing_of_an_earlier_one(report, tmp_path):
    folder = shutil.copytree(report, tmp_path / "out")
    (folder / "tables/mine.tex").write_text("mine")
    write_report(Contents.load([made_up_run(tmp_path / "run", ["tts31"])]), folder)
    assert (folder / "tables/mine.tex").exists()
    assert list(report.rglob("circulant-figure-3.*"))
    assert not list(folder.rglob("circulant-figure-3.*"))


@needs("gnuplot")
def test_the_plots(report):
    plots = {path.stem: path for path in (report / "plots").glob("*.svg")}
    assert set(plots) == {
        "speed",
        "size-sign",
        "size-verify",
        "key-signature",
        "lengths",
        "backends",
        "circulant-figure-3",
    }
    for path in plots.values():
        assert "cuov31o34" in "".join(ET.parse(path).getroot().itertext())
        assert path.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
    signatures = {name for name, each in our_sets().items() if not each.interface.encrypts}
    assert signatures <= set(re.findall(r"\w+", " ".join(ET.parse(plots["size-sign"]).getroot().itertext())))


def test_names_stay_text(hostile):
    assert not list(hostile.parent.rglob("PWNED"))
    assert "<img/src" not in (hostile / "report.html").read_text()
    markdown = MarkdownIt("commonmark").enable("table").render((hostile / "tables.md").read_text())
    tags = set(re.findall("<([a-z0-9]+)", markdown))
    assert tags - {"a", "code", "em", "strong"} == {
        *("p", "h2", "ul", "li", "table", "thead", "tbody", "tr", "th", "td", "sup")
    }
    assert set(re.findall('<a href="(.)', markdown)) == {"#"}
    assert HOSTILE[:-1] in html.unescape(markdown)
    for path in hostile.rglob("*.csv"):
        assert not any(cell.startswith("=") for row in csv.reader(path.open()) for cell in row)
    assert "\x1b" not in (hostile / "tables.txt").read_text()


def compile_latex(folder, tmp_path):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "tables"]
    for command in (latex, ["bibtex", "tables"], latex, latex):
        finished = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, errors="replace", check=False
        )
        assert finished.returncode == 0, finished.stdout[-2000:]
    return finished.stdout


@needs("pdflatex", "bibtex", "kpsewhich")
def test_the_latex_compiles(report, hostile, tmp_path):
    if subprocess.run(["kpsewhich", "booktabs.sty"], capture_output=True, check=False).returncode:
        pytest.skip("booktabs is not installed")
    assert not re.search("undefined|too large|Overfull", compile_latex(report, tmp_path / "ours"))
    compile_latex(hostile, tmp_path / "hostile")
