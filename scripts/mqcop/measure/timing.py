"""The timed part of a run. One worker runs at a time, and rows take turns, so that drift hits all alike."""

import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from mqcop import console, process, worker
from mqcop.build.builder import Build
from mqcop.errors import HangError, ImplementationError
from mqcop.machine import Clocks
from mqcop.measure.disturbance import Gauge, Reading
from mqcop.measure.entry import Candidate, Entry
from mqcop.measure.schedule import Schedule, Series
from mqcop.quartiles import middle
from mqcop.store.datafile import samples_line
from mqcop.store.record import Budget

_KEY_TURNS = 3
_TRIAL_TURNS = 3
_MOST_RETAKE_SWEEPS = 2
# The first calls on several cores also pay for waking those cores, and for paging in the threads' stacks.
_THREADED_BUDGETS = 5
_CRUTCHES = {
    "keypair_first": "it signs only after a key pair has been made in the same process",
    "latest_key": "it signs only with the key that it made last, so its keys do not rotate",
}
_SUPERCOP_OPERATIONS = ("keypair", "sign", "verify")


def _times(reply: worker.Reply) -> list[int]:
    """Of a command that times one operation."""
    return [int(value) for value in reply.all("samples")[0][3:]]


def _live(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.is_live]


@contextmanager
def _failing(entry: Entry) -> Iterator[None]:
    """A fault ends that row, and no other."""
    try:
        yield
    except ImplementationError as error:
        entry.note_timing_fault(entry.chosen, error)
        entry.fail(error.reason)


@dataclass
class _Keys:
    file: Path
    seconds: float = 0
    turns: int = 0
    crutch: str = "none"


@dataclass
class Timer:
    budget: Budget
    clocks: Clocks
    cpu: int | None
    spare_cpus: Sequence[int]
    timeout: float
    key_folder: Path
    gauge: Gauge
    _keys: dict[Entry, _Keys] = field(default_factory=dict)
    _schedules: dict[Entry, Schedule] = field(default_factory=dict)

    def measure(self, entries: Sequence[Entry]) -> None:
        for index, entry in enumerate(entries):
            self._keys[entry], entry.row.keys = _Keys(self.key_folder / str(index)), 0
            self._schedules[entry] = Schedule(
                entry.row, self.budget, self.gauge, entry.target.set.is_featured
            )
        with console.progress("Trying", len(_live(entries))) as step:
            self._in_turn([entry for entry in entries if not entry.row.build], self._choose_build, step)
        with console.progress("Making keys", _KEY_TURNS * len(_live(entries))) as step:
            for turn in range(_KEY_TURNS):
                self._in_turn(entries, partial(self._make_keys, turn=turn), step)
        rounds_left = sum(self.budget.rounds - entry.row.rounds for entry in _live(entries))
        with console.progress("Timing", rounds_left) as step:
            for turn in range(self.budget.rounds):
                started = time.monotonic()
                self._in_turn([each for each in entries if each.row.rounds == turn], self._time_round, step)
                self._retake(entries, self.budget.retake_share * (time.monotonic() - started))
        self._wait_for_quiet(entries)

    def _in_turn(
        self, entries: Sequence[Entry], work: Callable[[Entry], None], step: Callable[[str], None]
    ) -> None:
        live = _live(entries)
        # A new order each turn, so that no row always runs in the wake of the same other.
        for entry in random.sample(live, len(live)):
            with _failing(entry):
                work(entry)
            step(str(entry.target))
        if live:
            live[0].writer.save()

    def _retake(self, entries: Sequence[Entry], seconds: float) -> None:
        """Spends the time on the rows that are least settled."""
        deadline = time.monotonic() + seconds
        for _ in range(_MOST_RETAKE_SWEEPS):
            for entry in sorted(_live(entries), key=lambda each: -self._schedules[each].doubt()):
                if time.monotonic() < deadline:
                    with _failing(entry):
                        self._time(entry, self._schedules[entry].unsettled())

    def _wait_for_quiet(self, entries: Sequence[Entry]) -> None:
        deadline = time.monotonic() + self.budget.patience_seconds * self.budget.rounds
        while waiting := [entry for entry in _live(entries) if self._schedules[entry].starved()]:
            for entry in waiting:
                if time.monotonic() >= deadline:
                    return
                with _failing(entry):
                    self._time(entry, self._schedules[entry].starved())

    def _ask(self, build: Build, command: str, options: Mapping[str, object]) -> worker.Reply:
        return worker.ask(
            build, command, self.timeout, {"clock": self.clocks.best.name, "cpus": self.cpu, **options}
        )

    def _choose_build(self, entry: Entry) -> None:
        """Keeps the build that is fastest at signing and opening, as SUPERCOP does."""
        trials: dict[Candidate, list[worker.Reply]] = {candidate: [] for candidate in entry.candidates}
        for _ in range(_TRIAL_TURNS if len(trials) > 1 else 1):
            for candidate in list(trials):
                try:
                    trials[candidate].append(
                        self._ask(candidate.build, "trial", {"seconds": self.budget.series_seconds})
                    )
                except ImplementationError as error:
                    entry.note_timing_fault(candidate, error)
                    del trials[candidate]
                    if not trials:
                        entry.fail(error.reason)
                        return
        samples = {
            candidate: [sample for reply in replies for sample in _times(reply)]
            for candidate, replies in trials.items()
        }
        for candidate, times in samples.items():
            entry.log_try(candidate, times)
        best = min(samples, key=lambda candidate: middle(samples[candidate]))
        entry.choose(best, {operation: int(peak) for operation, peak in trials[best][0].all("stack")})

    def _make_keys(self, entry: Entry, turn: int) -> None:
        keys = self._keys[entry]
        wanted = self.budget.keys * (turn + 1) // _KEY_TURNS - entry.row.keys
        seconds = self.budget.key_seconds * (turn + 1) / _KEY_TURNS - keys.seconds
        if wanted > 0 and seconds > 0:
            options = {"file": keys.file, "count": wanted, "seconds": seconds, **self._refuges()}
            reply = self._ask(entry.chosen.build, "keys", options)
            entry.row.keys += len(_times(reply))
            keys.seconds += sum(_times(reply)) / self.clocks.best.per_second
            self._schedules[entry].key_seconds = keys.seconds / entry.row.keys
            self._store(entry, reply)

    def _time_round(self, entry: Entry) -> None:
        self._time(entry, self._schedules[entry].planned())
        entry.row.rounds += 1

    def _time(self, entry: Entry, series: Sequence[Series]) -> None:
        by_cores: dict[int, list[Series]] = {}
        for each in series:
            by_cores.setdefault(entry.row.operations.get(each.name, 1), []).append(each)
        for cores, group in by_cores.items():
            try:
                self._time_series(entry, cores, group)
            except ImplementationError as error:
                if self._keys[entry].turns or isinstance(error, HangError):
                    raise
                self._time_with_a_crutch(entry, cores, group, error)
            self._keys[entry].turns += 1

    def _time_with_a_crutch(
        self, entry: Entry, cores: int, series: Sequence[Series], fault: ImplementationError
    ) -> None:
        """SUPERCOP signs in the process that made the keys, so it would time code that keeps state."""
        for crutch, note in _CRUTCHES.items():
            self._keys[entry].crutch = crutch
            with suppress(ImplementationError):
                self._time_series(entry, cores, series)
                entry.note(note)
                return
        raise fault

    def _time_series(self, entry: Entry, cores: int, series: Sequence[Series]) -> None:
        keys = self._keys[entry]
        clock = self.clocks.best if cores == 1 else self.clocks.wall
        options = {
            "clock": clock.name,
            "cpus": self._cpus(cores),
            "confined": int(cores == 1),
            "file": keys.file,
            "crutch": keys.crutch,
            "round": keys.turns,
            "series": ",".join(map(str, series)),
            "passes": self.budget.passes,
            "seconds": self.budget.series_seconds * (1 if cores == 1 else _THREADED_BUDGETS),
            **(self._refuges() if cores == 1 else {}),
        }
        reply = self._ask(entry.chosen.build, "time", options)
        self._store(entry, reply, self.clocks.best.ticks_per_cycle / clock.ticks_per_cycle)
        entry.row.status = "measured"

    def _refuges(self) -> dict[str, object]:
        """Cores are shared at different times. A worker that finds none free ends where it began."""
        if not self.spare_cpus:
            return {}
        return {"limit": self.gauge.limit(), "refuges": ",".join(map(str, [*self.spare_cpus, self.cpu]))}

    def _cpus(self, cores: int) -> str | None:
        if self.cpu is None:
            return None
        others = [cpu for cpu in reversed(process.usable_cpus()) if cpu != self.cpu]
        return ",".join(map(str, [self.cpu, *others][:cores]))

    def _store(self, entry: Entry, reply: worker.Reply, scale: float = 1) -> None:
        """`scale` turns the times into the run's unit."""
        lines: list[str] = []
        for kind, name, *rest in (words for words in reply.lines if words[0] in ("gauge", "samples")):
            if kind == "gauge":
                series_name, reading = name, Reading(*map(int, rest))
                self.gauge.readings.append(reading)
                lines.append(f"gauge {name} {' '.join(rest)}")
                continue
            length, quantity, *values = rest
            samples = [int(value) for value in values]
            if quantity == "cycles":
                if not all(samples) and self.clocks.best.unit == "cycles":
                    raise ImplementationError(f"the {self.clocks.best.name} clock stalled")
                samples = [round(sample * scale) for sample in samples]
                self._schedules[entry].record(
                    Series(series_name, int(length)), name, reading, middle(samples)
                )
            elif name not in _SUPERCOP_OPERATIONS or (name == "keypair" and quantity == "bytes"):
                continue
            lines.append(samples_line(name, quantity, None if name == "keypair" else int(length), samples))
        entry.log_samples(lines)
