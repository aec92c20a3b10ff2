import gzip
import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from mqcop import process
from mqcop.catalog.model import GOALS
from mqcop.errors import UsageError
from mqcop.measure.plan import Plan
from mqcop.measure.schedule import supercop_lengths
from mqcop.measure.session import new_run
from mqcop.measure.timing import time_rows
from mqcop.store.folder import load_folder
from tests.support import mqcop
from tests.support.command import DRIVER, ENVIRONMENT, PROBES
from tests.support.planted import plant
from tests.support.runs import ShortRun, csv_rows
from tests.support.tools import needs


@pytest.fixture(scope="module")
def probes(tmp_path_factory):
    return ShortRun(tmp_path_factory.mktemp("probes"), "probe*", "--path", PROBES)


def test_a_row_has_every_figure(probes):
    row = probes.rows["proberand/ref"]
    assert (row["pk_bytes"], row["sk_bytes"], row["sig_bytes"]) == ("1999", "1999", "24")
    assert (row["security"], row["checksum"], row["keys"], row["status"]) == (
        "unknown",
        "ok",
        "17",
        "measured",
    )
    for column in ("keypair", "sign", "verify", "sign_warm", "verify_warm", "sign_stack_bytes", "code_bytes"):
        assert int(row[column]) > 0
    assert int(row["sign_q1"]) <= int(row["sign"]) <= int(row["sign_q3"])
    assert row["pk_floor"].isdigit()
    assert row["unit"] == probes.record["clock"]["unit"]


def test_tables_prints_what_the_run_did(probes):
    assert mqcop("tables", probes.folder, "--table", "main").stdout == probes.stdout
    assert "proberand" in (probes.folder / "report.html").read_text()
    assert re.match("This takes about [0-9]+ s", probes.stderr)
    assert csv_rows(mqcop("tables", probes.folder, "--format", "csv").stdout) == probes.rows


def test_every_sample_is_kept_in_supercops_format(probes):
    lines = [words for words in probes.lines if words[5] == "proberand/timingleaks"]
    assert {(words[0], words[4]) for words in lines} == {("mqcop", "crypto_sign")}
    [tried] = [words for words in lines if words[6] == "try"]
    assert tried[7:9] == [(PROBES / "crypto_sign/proberand/checksumsmall").read_text().strip(), "ok"]

    def count(lines, kind):
        return sum(len(re.findall("[+-]", w[9])) for w in lines if w[6:8] in ([kind, "59"], [kind, "-"]))

    counted = load_folder(probes.folder).timings["crypto_sign/proberand/ref"]
    for kind, operation in (("keypair_cycles", "keypair"), ("cycles", "sign"), ("open_cycles", "verify")):
        kept = counted.samples(operation, None if operation == "keypair" else 59)
        assert count(lines, kind) >= len(kept) == probes.record["rows"][1]["samples"][operation] > 0
        assert count(lines, kind) >= 17
    drawn = {words[6]: words[8] for words in lines if words[7] in ("-", "59")}
    assert (drawn["keypair_randombytes"], drawn["keypair_randomcalls"], drawn["open_bytes"]) == (
        "1999",
        "2",
        "59",
    )


def test_rows_take_turns(probes):
    order = [words[5] for words in probes.lines if words[6:8] == ["gauge", "warm"]]
    assert len(set(order[:2])) == 2
    assert [row["rounds"] for row in probes.record["rows"]] == [2, 2]


def test_a_run_never_overwrites_another(probes):
    before = (probes.folder / "data.gz").read_bytes()
    assert (
        "never overwrites"
        in mqcop("run", "probedet", "--path", PROBES, "--out", probes.folder, status=2).stderr
    )
    assert (probes.folder / "data.gz").read_bytes() == before


def test_faults_are_recorded_and_the_rest_go_on(tmp_path):
    wrong = f'[sets.wrong]\nparams = {{ fault = "", stray = 0 }}\nchecksums = {{ small = "{"0" * 64}" }}\n'
    garbled = "[sets.garbled]\nparams = { stray = 0 }\n"
    family = plant(
        tmp_path, "crash", "hang", "invalid_when_timed", "bad_extra", "clean", more=wrong + garbled
    )
    run = ShortRun(tmp_path, "planted", "--path", family, "--timeout", 5, status=1)
    reasons = {
        "crash": "crashes",
        "hang": "hangs",
        "invalidwhentimed": "verify refuses a signature",
        "badextra": "a signature from sign_ticket does not verify",
        "wrong": "checksumsmall is",
        "garbled": "does not compile",
    }
    for name, reason in reasons.items():
        row = run.rows[f"{name}/ref"]
        assert (row["status"], row["keypair"], row["sign"]) == ("failed", "", "")
        assert reason in row["reason"]
        assert f"Failed {name}/ref" in run.stdout
    assert run.rows["clean/ref"]["status"] == "measured"
    assert not [words for words in run.lines if words[5].startswith("wrong/") and words[6].endswith("cycles")]
    assert {"fromcompiler", "tryfails", "measurefails"} <= {words[6] for words in run.lines}


@pytest.mark.full
def test_it_times_whatever_supercop_would(tmp_path):
    run = ShortRun(
        tmp_path, "planted", "--path", plant(tmp_path, "lazy_tables", "last_key", "stray", "padding")
    )
    assert {row["status"] for row in run.rows.values()} == {"measured"}
    assert "only after a key pair has been made" in " ".join(run.stdout.split())
    assert "lastkey/ref: it signs only with the key that it made last" in " ".join(run.stdout.split())
    assert ["sign.o", "report", "B"] in [words[9:] for words in run.lines if words[6] == "namespace"]


@pytest.mark.full
def test_extra_operations(tmp_path):
    run = ShortRun(tmp_path, "clean", "--path", plant(tmp_path, "clean"))
    row = run.rows["clean/ref"]
    assert int(row["sign_ticket"]) > 0
    assert int(row["open_again"]) > 0
    assert ("keypair_thread" in row) == (len(process.usable_cpus()) > 1)
    assert "too_wide is skipped: it needs 4096 cores" in run.stdout


@needs("gcc", "clang")
def test_a_full_run(tmp_path):
    run = ShortRun(tmp_path, "probedet", "--path", PROBES, "--full")
    tried = [words for words in run.lines if words[6] == "try"]
    assert {(words[13].split("_")[0], re.search("_(-O.?)_", words[13])[1]) for words in tried} == {
        (compiler, level) for compiler in ("gcc", "clang") for level in ("-O3", "-O2", "-Os", "-O")
    }
    assert all(len(words[7]) == 129 for words in tried)
    timed = {words[7] for words in run.lines if words[6] == "compiler"}
    assert timed <= {words[13] for words in tried if int(words[9]) == min(int(each[9]) for each in tried)}
    lengths = sorted({int(words[7]) for words in run.lines if words[6] == "open_cycles"})
    assert lengths == supercop_lengths()
    assert (len(lengths), lengths[:7]) == (48, [0, 1, 2, 3, 4, 6, 8])


def test_builds_are_cached_by_content(tmp_path):
    folder = shutil.copytree(PROBES / "crypto_sign/probedet", tmp_path / "probedet")
    log, compiler = tmp_path / "log", tmp_path / "logging-cc"
    compiler.write_text(f'#!/bin/sh\necho "$@" >>"{log}"\nexec cc "$@"\n')
    compiler.chmod(0o755)
    source = folder / "ref/sign.c"

    def compilations(*flags):
        log.write_text("")
        mqcop("checksums", "probedet", "--path", folder, "--cc", compiler, *flags)
        return log.read_text().count("-c sign.c")

    source.write_text(f"{source.read_text()}/* {time.time_ns()} */\n")
    assert [compilations(), compilations(), compilations("--cflags", "-O1")] == [1, 0, 1]
    source.write_text(f"{source.read_text()}\n")
    assert compilations() == 1


def processes_naming(text):
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        try:
            found += [path.parent.name] if text.encode() in path.read_bytes() else []
        except OSError:
            continue
    return found


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def start(folder, *words):
    """Its children inherit a mark, by which they can be found."""
    command = [*DRIVER, "run", *map(str, words), "--out", folder / "run"]
    environment = {**ENVIRONMENT, "MARK": str(folder)}
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="it looks for processes in /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
class TestStopping:
    def test_it_keeps_what_was_measured(self, tmp_path, stop):
        record = tmp_path / "run/run.json"
        with start(tmp_path, "probedet", "--path", PROBES, "--rounds", 100000) as child:
            wait_until(lambda: record.exists() and "measured" in record.read_text())
            if stop == signal.SIGHUP:
                child.stdout.close()
                child.stderr.close()
            child.send_signal(stop)
            assert child.wait(60) == (-stop if stop == signal.SIGKILL else 128 + stop)
        table = mqcop("tables", tmp_path / "run").stdout
        assert re.search(r"^probedet +ref +[\d.]+ +[\d.]+", table, re.M)
        assert "stopped early" in table

    def test_it_leaves_no_process_behind(self, tmp_path, stop):
        def has_hanging_worker():
            commands = (Path(f"/proc/{pid}/cmdline") for pid in processes_naming(f"MARK={tmp_path}"))
            try:
                return any(b"worker\0try" in path.read_bytes() for path in commands)
            except OSError:
                return False

        with start(tmp_path, "hang", "--path", plant(tmp_path, "hang")) as child:
            wait_until(has_hanging_worker)
            time.sleep(0.5)
            child.send_signal(stop)
            child.wait(30)
        wait_until(lambda: not processes_naming(f"MARK={tmp_path}"))


def test_a_stopped_run_is_resumed(tmp_path):
    folder, run = shutil.copytree(PROBES / "crypto_sign/probedet", tmp_path / "probedet"), tmp_path / "run"

    def record():
        return json.loads((run / "run.json").read_text())

    with start(tmp_path, "probedet", "--path", folder, "--rounds", 400) as child:
        wait_until(lambda: (run / "run.json").exists() and any(row["rounds"] for row in record()["rows"]))
        child.send_signal(signal.SIGSTOP)
        assert "still going" in mqcop("run", "--resume", run, status=2).stderr
        child.kill()
    stopped = record()
    assert not stopped["complete"]
    stopped["budget"]["rounds"] = stopped["rows"][0]["rounds"] + 2
    (run / "run.json").write_text(json.dumps(stopped))
    before = gzip.decompress((run / "data.gz").read_bytes()).decode().splitlines()
    # As 0.1.0 left it, if it was killed while it wrote.
    with (run / "data.gz").open("ab") as file:
        file.write(gzip.compress(b"half a line")[:-4])

    assert "started without the --full" in mqcop("run", "--full", "--resume", run, status=2).stderr
    assert "started without the --cpu" in mqcop("run", "--cpu", 0, "--resume", run, status=2).stderr
    source = (folder / "ref/sign.c").read_text()
    (folder / "ref/sign.c").write_text(f"{source}\n")
    refusal = mqcop("run", "--resume", run, status=2).stderr
    assert ("has changed since" in refusal, "To go on" in refusal) == (True, False)
    assert (record()["noise"], record()["rows"]) == (stopped["noise"], stopped["rows"])
    (folder / "ref/sign.c").write_text(source)

    saved = [(run / name).read_bytes() for name in ("data.gz", "run.json")]
    limited = subprocess.run(
        ["sh", "-c", 'ulimit -f 2 && exec "$@"', "sh", *DRIVER, "run", "--resume", run],
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (limited.returncode, "File too large" in limited.stderr) == (2, True), limited.stderr
    assert [(run / name).read_bytes() for name in ("data.gz", "run.json")] == saved

    (run / ".unfinished-0.gz").touch()
    mqcop("run", "--resume", run)
    assert not list(run.glob(".unfinished*"))
    assert (record()["complete"], record()["rows"][0]["rounds"]) == (True, stopped["budget"]["rounds"])
    after = gzip.decompress((run / "data.gz").read_bytes()).decode().splitlines()
    assert after[: len(before)] == before
    assert len(after) > len(before)
    assert "is complete" in mqcop("run", "--resume", run, status=2).stderr


def test_a_run_that_measures_nothing_prints_no_table(tmp_path):
    run = ShortRun(tmp_path, "planted", "--path", plant(tmp_path, "crash"), status=1)
    assert run.stdout == ""
    assert "Nothing was measured" in run.stderr


def toy(folder, **changes):
    """A set with no recorded checksum. Each implementation is `probedet`, with one text replaced."""
    for name, (file, old, new) in changes.items():
        path = shutil.copytree(PROBES / "crypto_sign/probedet/ref", folder / "toy" / name) / file
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
    return folder / "toy"


def test_a_run_that_skips_everything_fails(tmp_path):
    folder = toy(tmp_path, ref=("sign.c", "", ""))
    (folder / "ref/architectures").write_text("vax\n")
    run = ShortRun(tmp_path, "toy", "--path", folder, status=1)
    assert run.rows["toy/ref"]["status"] == "skipped"
    assert "Nothing was measured" in run.stderr


def measured(plan, folder):
    with new_run(plan, folder) as session:
        session.measure()
    return session


def test_implementations_that_disagree_fail_the_run(tmp_path):
    folder = toy(tmp_path, ref=("sign.c", "", ""), opt=("sign.c", "0x243f", "0x243e"))
    run = ShortRun(tmp_path, "toy", "--path", folder, status=1)
    assert "FAILED toy/opt: it gives other bytes than toy/ref" in run.stderr
    assert "FAILED toy/ref: it gives other bytes than toy/opt" in run.stderr


def test_builds_that_disagree_fail_the_run(tmp_path):
    folder = toy(tmp_path, ref=("sign.c", "0x243f6a8885a308d3u", "START"))
    plan = Plan(names=["toy"], path=[folder], cflags=["-O1 -DSTART=1", "-O1 -DSTART=2"], rounds=1)
    session = measured(plan, tmp_path / "run")
    assert (session.has_measured, session.has_passed) == (True, False)
    assert "it gives other bytes under" in session.record.rows[0].notes[0]


def test_the_next_run_knows_the_load_of_a_free_core(tmp_path, monkeypatch):
    monkeypatch.setattr("mqcop.noise.READINGS_TO_REMEMBER", 1)
    plan = Plan(names=["probedet"], path=[PROBES], rounds=1)
    measured(plan, tmp_path / "first")
    with new_run(plan, tmp_path / "next") as session:
        assert session.record.usual_free_load > 0


def test_a_signature_has_its_real_length_beside_its_bound(tmp_path):
    folder = toy(tmp_path, ref=("sign.c", "CRYPTO_BYTES", "5"))
    assert measured(Plan(names=["toy"], path=[folder], rounds=1), tmp_path / "run").has_passed
    run = load_folder(tmp_path / "run")
    assert (run.record.rows[0].sig_bytes, run.added_lengths(run.record.rows[0])) == (8, (5, 5, 5))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
def test_no_room_for_the_keys_is_not_blamed_on_the_scheme(tmp_path, monkeypatch):
    (tmp_path / "0").symlink_to("/dev/full")
    with new_run(Plan(names=["probedet"], path=[PROBES], rounds=1), tmp_path / "run") as session:
        monkeypatch.setattr(
            "mqcop.measure.session.time_rows", lambda *given: time_rows(*given[:-1], key_folder=tmp_path)
        )
        with pytest.raises(UsageError, match="No space left on device"):
            session.measure()
    record = load_folder(tmp_path / "run").record
    assert (record.complete, record.rows[0].status, record.rows[0].has_faults) == (False, "waiting", False)


@pytest.mark.parametrize("flag", ["path", "out"])
def test_a_name_that_is_not_utf8_is_refused_before_any_work(tmp_path, flag):
    odd = tmp_path / os.fsdecode(b"caf\xe9")
    plan = Plan(names=["probedet"], path=[odd if flag == "path" else PROBES])
    with pytest.raises(UsageError, match=r"caf\\xe9: this name is not UTF-8"):
        measured(plan, odd if flag == "out" else tmp_path / "run")
    assert not list(tmp_path.iterdir())


@needs("valgrind")
def test_a_leak_is_shown_but_does_not_stop_the_timing(tmp_path):
    crash = """
        #include <valgrind/valgrind.h>
        #define memcpy(...) (RUNNING_ON_VALGRIND ? __builtin_abort() : (void)memmove(__VA_ARGS__))
    """
    folder = toy(tmp_path, ref=("sign.c", "static void tag", f"{crash}static void tag"))
    for goal in GOALS:
        (folder / "ref" / goal).touch()
    family = plant(tmp_path, "clean", "secret_branch")
    run = ShortRun(tmp_path, "planted", "toy", "--path", family, "--path", folder)
    assert [(row["status"], row["leaks"].removesuffix("-haswell")) for row in run.rows.values()] == [
        ("measured", "passed"),
        ("measured", "failed"),
        ("measured", "unchecked"),
    ]
    assert "FAILS the leak check" in " ".join(run.stdout.split())
    assert "toy/ref: the leak check gave no verdict" in " ".join(run.stdout.split())
    assert {"timecop_fail", "timecop_error"} <= {words[6] for words in run.lines}
