"""Intervals, disturbed rounds and `compare`, on made-up samples."""

import gzip
import json
import random

import pytest

from mqcop.measure.disturbance import Gauge, Reading, set_aside
from mqcop.measure.schedule import Schedule, Series
from mqcop.report.comparison import Change
from mqcop.report.estimate import Estimate, estimate
from mqcop.report.subjects import measured
from mqcop.store.folder import RunWriter, load_runs, read_record
from mqcop.store.record import Budget, NoiseRecord
from tests.support import mqcop
from tests.support.made_up import made_up_run

QUIET, SHARED = Reading(700, 1000), Reading(1100, 1000)


def rounds_around(chance, centre, count):
    centres = [centre * chance.lognormvariate(0, 0.05) for _ in range(count)]
    return [[round(each * chance.lognormvariate(0, 0.01)) for _ in range(20)] for each in centres]


@pytest.mark.parametrize("count", [4, 12])
def test_intervals_hold_the_true_ratio_as_often_as_they_say(count):
    """Rounds differ five times as much as their samples do, so an interval from samples would seldom."""
    chance = random.Random(1)
    held = 0
    for _ in range(200):
        above, below = (estimate(rounds_around(chance, centre, count), "q2") for centre in (30_000, 10_000))
        low, high = above.over(below).interval
        held += low <= 3 <= high
    assert 182 <= held < 200


@pytest.mark.parametrize("freedom", [1, 8, 9, 10])
def test_a_rounding_error_in_the_degrees_of_freedom_changes_nothing(freedom):
    assert Estimate(1, 0.1, freedom - 1e-12).margin == pytest.approx(Estimate(1, 0.1, freedom).margin)


def test_one_round_gives_no_interval():
    assert estimate([[5, 6, 7]], "q2").over(estimate([[1], [2]], "q2")).interval is None


def gauged_run(folder, rounds):
    made_up_run(folder, ["tts31"], rounds=0)
    writer = RunWriter(read_record(folder), folder)
    [row] = writer.record.rows
    for reading, time in rounds:
        gauge = f"gauge rotating {reading.additions} {reading.chain} {reading.keys}"
        writer.add_lines(row, [f"implementation {row.path} -", gauge, f"cycles 59 {time} +0+0"])
    return writer


def sifted(writer, memory):
    set_aside(writer.data, writer.record, memory, 0)
    writer.save()
    return measured(load_runs(writer.folder)[0])[0]


def test_rounds_are_set_aside_by_the_gauge_and_not_by_their_times(tmp_path):
    writer = gauged_run(
        tmp_path / "run", [(QUIET, 900), (SHARED, 100), (QUIET, 500), (QUIET, 700), (SHARED, 2000)]
    )
    for _ in range(2):
        subject = sifted(writer, tmp_path / "none")
        assert sorted(set(subject.samples("sign"))) == [500, 700, 900]
        assert (subject.row.samples, subject.row.disturbed) == ({"sign": 6}, [])
    assert writer.record.noise.disturbed == 0.4
    assert gzip.decompress(writer.data.read_bytes()).count(b" disturbed cycles 59 ") == 2


@pytest.mark.parametrize(
    ("delays", "kept"),
    [
        ([0, 9, 900, 3, 800, 30], [0, 1, 3, 5]),
        ([0, 500, 900, 600, 800, 700], [0, 1, 3]),
        ([0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5]),
    ],
)
def test_rounds_are_set_aside_where_the_keys_were_slow_to_read(tmp_path, delays, kept):
    times = [1000 - turn for turn in range(6)]
    rounds = [(QUIET._replace(keys=400 + delay), time) for delay, time in zip(delays, times, strict=True)]
    subject = sifted(gauged_run(tmp_path / "run", rounds), tmp_path / "none")
    assert set(subject.samples("sign")) == {times[turn] for turn in kept}
    assert not subject.figure("sign").disturbed


def test_a_run_that_never_had_the_core_says_so(tmp_path):
    Gauge(tmp_path / "memory", [QUIET] * 30).remember()
    writer = gauged_run(tmp_path / "run", [(SHARED, 1000)] * 6)
    assert not sifted(writer, tmp_path / "none").figure("sign").disturbed
    assert sifted(writer, tmp_path / "memory").figure("sign").disturbed
    finished = mqcop("tables", writer.folder, "--table", "main")
    assert " 1.00~ " in finished.stdout
    assert finished.stderr.count("warning") == 1
    assert "its core was often shared" in finished.stderr


def test_what_is_timed_again(tmp_path):
    def schedule_after(rounds):
        row = read_record(
            made_up_run(tmp_path / str(len(list(tmp_path.iterdir()))), ["tts31"], rounds=0)
        ).rows[0]
        schedule = Schedule(row, Budget(), Gauge(tmp_path / "none", [QUIET] * 30), is_featured=False)
        for reading, time in rounds:
            for series in schedule.planned():
                schedule.record(series, "sign", reading, time)
            row.rounds += 1
        return schedule

    steady = schedule_after([(QUIET, 1000)] * 6)
    assert steady.unsettled() == steady.starved() == []
    scattered = schedule_after([(QUIET, 1000), (QUIET, 1200)] * 3)
    assert (scattered.unsettled(), scattered.starved()) == ([Series("rotating")], [])
    assert Series("warm") in schedule_after([(QUIET, 1000)] * 4 + [(QUIET, 1700)] * 2).unsettled()
    assert schedule_after([(SHARED, 1000), (QUIET, 1000)] * 3).starved() == [Series("warm"), Series("floor")]


def verdicts(old, new, *flags, status=0):
    finished = mqcop("compare", old, new, "--format", "json", *flags, status=status)
    rows = json.loads(finished.stdout)["tables"]["comparison"]["rows"]
    return {f"{row['set']}:{row['operation']}": row["verdict"] for row in rows if row["verdict"] != "same"}


def test_compare(tmp_path):
    def run(name, sign, verify, **more):
        times = {"tts31:sign": sign, "tts31:verify": verify}
        return made_up_run(tmp_path / name, ["tts31", "rsa1024"], times=times, seed=name, **more)

    old, slower = run("old", 10_000, 10_000), run("slower", 11_500, 8_000)
    assert verdicts(old, run("same", 10_100, 10_000), "--fail-above", 1) == {}
    found = verdicts(old, slower, "--fail-above", 10, status=1)
    assert found == {"tts31:sign": "slower", "tts31:verify": "faster"}
    assert verdicts(old, slower, "--fail-above", 20) == found
    assert verdicts(old, run("noisy", 11_500, 10_000, drift=0.4))["tts31:sign"] == "unclear"
    once = verdicts(old, run("once", 20_000, 30_000, rounds=1), "--fail-above", 10, status=1)
    assert (once["tts31:sign"], once["tts31:verify"]) == ("unclear", "slower")


@pytest.mark.parametrize(
    ("value", "error", "verdict"),
    [
        (1.15, 0.02, "slower"),
        (1.15, 0.06, "unclear"),
        (0.87, 0.06, "unclear"),
        (1.05, 0.06, "same"),
        (1.02, 0.002, "same"),
    ],
)
def test_a_likely_change_is_never_called_the_same(tmp_path, value, error, verdict):
    [subject] = measured(load_runs(made_up_run(tmp_path / "run", ["rsa1024"]))[0])
    assert Change(subject, subject, "sign", Estimate(value, error)).verdict == verdict


def test_compare_allows_for_the_cores_frequency(tmp_path):
    def run(name, chain):
        noise = NoiseRecord(other_work=0, disturbed=0, chain=chain)
        times = {f"tts31:{operation}": 10 * chain for operation in ("keypair", "sign", "verify")}
        return made_up_run(
            tmp_path / name, ["tts31"], times=times, change=lambda r: setattr(r, "noise", noise)
        )

    assert verdicts(run("fast", 1000), run("slow", 1200)) == {}


def test_compare_allows_for_the_time_to_read_the_key(tmp_path):
    def run(name, verify, floor):
        times = {"tts31:verify": verify, "tts31:pk_floor": floor}
        return made_up_run(tmp_path / name, ["tts31"], times=times, drift=0.001)

    old = run("old", 10_000, 7_000)
    assert verdicts(old, run("memory", 11_500, 8_500)) == {"tts31:verify": "unclear"}
    assert verdicts(old, run("both", 13_000, 8_500)) == {"tts31:verify": "slower"}
    assert verdicts(old, run("despite", 8_500, 8_500)) == {"tts31:verify": "faster"}


def test_what_compare_refuses(tmp_path):
    old = made_up_run(tmp_path / "old", ["tts31"])
    other = made_up_run(tmp_path / "other", ["rsa1024"])
    assert "in common" in mqcop("compare", old, other, status=2).stderr
    timed = made_up_run(tmp_path / "ns", ["tts31"], change=lambda record: setattr(record.clock, "unit", "ns"))
    assert "nanoseconds" in mqcop("compare", old, timed, status=2).stderr
    failed = made_up_run(
        tmp_path / "failed", ["tts31"], change=lambda r: setattr(r.rows[0], "status", "failed")
    )
    assert "tts31/avx2 now fails" in mqcop("compare", old, failed, "--fail-above", 5, status=1).stderr
