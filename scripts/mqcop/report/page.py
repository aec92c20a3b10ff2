"""The web page: one file that needs no network."""

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path

import jinja2
from markupsafe import Markup

from mqcop.report import method
from mqcop.report.naming import run_name
from mqcop.report.page_data import LEVEL_KEYS, LEVEL_NAMES, data_of, sets_of
from mqcop.report.standing import MARKERS, MEANINGS, marker_of
from mqcop.report.subjects import measured
from mqcop.report.units import Unit
from mqcop.store.folder import Run
from mqcop.tables.formats import latex
from mqcop.tables.gnuplot import Plot
from mqcop.tables.table import Cell, Column, Table, three_digits
from mqcop.tables.text import harmless, lines_of

_PARTS = Path(__file__).with_name("web")
_SCRIPTS = ("address", "filters", "tables", "latex", "files", "labels", "drawing", "explorer", "views")
# Each begins with its licence. They are read as files, since importing bokeh takes a second.
_LIBRARY = ("bokeh/server/static/js/bokeh.min.js", "bokeh/server/static/js/bokeh-api.min.js")
_TABS = {"summary": "Summary", "main": "Every set", "claims": "Claims"}
_OPENING = ("summary", "main", "encryption")  # the page opens on the first that it has
_PICTURES = {"svg": "SVG", "pdf": "PDF", "tex": "LaTeX"}


def _details(run: Run) -> dict[str, object]:
    record = run.record
    machine, clock = record.machine, record.clock
    switch = {True: "on", False: "off", None: ""}
    facts: dict[str, object] = {
        "Host": machine.host,
        "CPU": machine.cpu + ", a virtual machine" * bool(machine.virtual),
        "Microarchitecture": machine.microarchitecture,
        "CPUID": machine.cpuid,
        "Architecture": machine.abi,
        "Features": ", ".join(machine.features),
        "Cores": machine.cores,
        "Turbo": switch[machine.turbo],
        "SMT": switch[machine.smt],
        "System": machine.system,
        "Clock": f"{clock.name}, counting {clock.unit}, {clock.per_second:,} a second",
        "Clocks passed over": "; ".join(f"{name}: {why}" for name, why in clock.unusable.items()),
        "Compilers": ", ".join(record.compilers),
        "OpenSSL": record.libraries.get("openssl"),
        "Keccak": record.libraries.get("keccak"),
        "Harness": " ".join(filter(None, [record.harness, record.version, record.revision])),
        "Command": record.command,
        "Started": record.started,
        "Took": record.seconds and f"{record.seconds:,.0f} s",
    }
    return {name: value for name, value in facts.items() if value}


def _provenance(runs: Sequence[Run], run: Run) -> str:
    name, machine = run_name(runs, run), method.machine_of(run)
    return f"{name}: " * (name not in machine) + f"{machine}, {run.record.days}"


def _interval(cell: Cell, column: Column) -> str:
    """In the cell's own unit."""
    low, high = (three_digits(each / cell.scale) for each in cell.interval or ())
    return f"95%: {low} to {high}" + f" {column.group}" * (
        column.group.rpartition(": ")[2] not in ("", "ratio")
    )


def _naming_column(table: Table) -> int:
    return next((index for row in table.rows for index, cell in enumerate(row) if cell.set_name), 0)


def _columns_with_asides(table: Table) -> list[bool]:
    return [any(row[index].aside for row in table.rows) for index in range(len(table.columns))]


def _filters(runs: Sequence[Run], tables: Sequence[Table]) -> dict[str, dict[str, str]]:
    """The choices of each, by their words in an address."""
    named = {cell.set_name for table in tables for row in table.rows for cell in row}
    sets = [each for name, each in sets_of(runs).items() if name in named]
    levels, statuses = ({each[key] for each in sets} for key in ("level", "status"))
    families = {each["family"]: each["title"] for each in sets}
    implementations = {each.row.implementation for run in runs for each in measured(run)}
    return {
        "level": {key: LEVEL_NAMES[level] for level, key in LEVEL_KEYS.items() if key in levels},
        "status": {status: status for status in MEANINGS if status in statuses},
        "family": dict(sorted(families.items(), key=lambda each: each[1].lower())),
        "implementation": {name: name for name in sorted(implementations)},
        **({"run": {(name := method.run_label(runs, run)): name for run in runs}} if len(runs) > 1 else {}),
    }


def _scripts() -> list[str]:
    library = metadata.distribution("bokeh")
    ours = "\n".join((_PARTS / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    theirs = [Path(str(library.locate_file(name))).read_text(encoding="utf-8") for name in _LIBRARY]
    return [*theirs, f'"use strict";\n{{\n{ours}}}\n']


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PARTS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: harmless(value) if type(value) is str else value,
    )
    environment.filters["lines"] = lambda text: Markup("<br>\n").join(lines_of(str(text)))
    environment.filters["interval"] = _interval
    environment.globals["classes"] = lambda **wanted: " ".join(name for name in wanted if wanted[name])
    environment.globals.update(
        marker_of=marker_of, naming_column=_naming_column, columns_with_asides=_columns_with_asides
    )
    return environment


def render_page(
    runs: Sequence[Run],
    tables: Sequence[Table],
    plots: Sequence[Plot],
    files: Mapping[str, bytes],
    unit: Unit | None = None,
) -> str:
    """`files` are the report's others. The page carries those that a paper needs."""
    tables = sorted(tables, key=lambda table: (*_OPENING, table.name).index(table.name))
    carried = {
        name: data
        for name, data in files.items()
        if not name.startswith("tables.") and not name.endswith((".gp", ".dat"))
    }
    carried |= {f"parts/{each.name}": json.dumps(latex.in_parts(each)).encode() for each in tables}
    scripts = _scripts()
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    template = _environment().get_template("page.html")
    return template.render(
        machines=", ".join(run_name(runs, run) for run in runs),
        provenance=[_provenance(runs, run) for run in runs],
        introduction=method.introduction(runs).split("\n\n"),
        warnings=list(method.noise_warnings(runs)),
        details=[(run_name(runs, run), _details(run)) for run in runs],
        tables=tables,
        tabs=_TABS,
        filters=_filters(runs, tables),
        # As images, the figures can run no script, and their ids cannot clash.
        plots=[
            (plot, {kind: title for kind, title in _PICTURES.items() if f"plots/{plot.name}.{kind}" in files})
            for plot in plots
            if f"plots/{plot.name}.svg" in files
        ],
        markers=MARKERS,
        meanings=MEANINGS,
        sets=sets_of(runs),
        data=data_of(runs, unit, carried),
        style=(_PARTS / "style.css").read_text(encoding="utf-8"),
        scripts=scripts,
        script_hashes=Markup(" ".join(f"'sha256-{digest}'" for digest in digests)),
    )
