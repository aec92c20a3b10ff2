"""Sets aside the rounds in which core or cache was shared, going by a gauge and never by their times."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mqcop.quartiles import middle
from mqcop.store import datafile
from mqcop.store.lines import Line, signature_lines
from mqcop.store.record import TABLE_LENGTH, NoiseRecord, RunRecord

_SET_ASIDE = "disturbed"
_TOLERANCE = 1.06
_CACHE_TOLERANCE = 0.05
_READINGS_TO_TRUST = 20
_GROWTH_TO_LOOK_AGAIN = 1.05


class Reading(NamedTuple):
    additions: int
    chain: int
    keys: int = 0  # the time to read a key pair; zero where keys were made

    @property
    def load(self) -> float:
        return self.additions / max(1, self.chain)


def least_rounds(rounds: int) -> int:
    return min(3, math.ceil(rounds / 2))


@dataclass
class Gauge:
    """`memory` keeps the load of a free core between runs, since a short one may never see it."""

    memory: Path
    readings: list[Reading] = field(default_factory=list)
    _known: tuple[int, float] = (-1, 0)

    def limit(self) -> float:
        """The most load that counts as undisturbed."""
        if len(self.readings) > _GROWTH_TO_LOOK_AGAIN * self._known[0]:
            self._known = len(self.readings), _TOLERANCE * self._level()
        return self._known[1]

    def _lowest_tenth(self) -> float:
        loads = sorted(reading.load for reading in self.readings)
        return loads[len(loads) // 10] if loads else math.inf

    def _level(self) -> float:
        level = self._lowest_tenth()
        with suppress(OSError, ValueError):
            # One odd run must not make every later one look disturbed, so the memory is a median.
            remembered = sorted(map(float, self.memory.read_text().split()))
            level = min([level, *remembered[(len(remembered) - 1) // 2 :][:1]])
        return level

    def remember(self) -> None:
        if len(self.readings) >= _READINGS_TO_TRUST:
            with suppress(OSError), self.memory.open("a") as file:
                file.write(f"{self._lowest_tenth():.4f}\n")


@dataclass(eq=False)
class _Round:
    reading: Reading
    lines: list[Line] = field(default_factory=list)

    @property
    def timed(self) -> list[Line]:
        return [line for line in self.lines if datafile.holds_times(line.kind)]


def _rounds_by_series(lines: Iterable[Line]) -> dict[tuple[str, str, str], list[_Round]]:
    """By implementation, series and length. A round is a `gauge` line, and the samples after it."""
    rounds: list[tuple[str, str, _Round]] = []
    path, current = "", None
    for line in lines:
        if line.kind == _SET_ASIDE:
            del line.words[6]
        if line.kind == "implementation":
            path, current = line.rest[0], None
        elif line.kind == "gauge":
            current = _Round(Reading(*map(int, line.rest[1:])))
            rounds.append((path, line.rest[0], current))
        elif current and line.kind.endswith(("cycles", "bytes", "randomcalls")):
            current.lines.append(line)
    grouped: dict[tuple[str, str, str], list[_Round]] = {}
    for path, series, each in rounds:
        if each.lines:
            grouped.setdefault((path, series, each.lines[0].rest[0]), []).append(each)
    return grouped


def _with_a_free_cache(rounds: list[_Round], least: int) -> list[_Round]:
    """Those in which reading the keys was hardly slower than at best. At least a third are kept."""
    times: dict[str, list[int]] = {}
    for line in (line for each in rounds for line in each.timed):
        times.setdefault(line.kind, []).extend(datafile.parse_samples(line.rest)[1])
    # The series' usual time only says what delay would matter. No round is judged by its own.
    allowance = _CACHE_TOLERANCE * min(map(middle, times.values()), default=0)
    measured = sorted(each.reading.keys for each in rounds if each.reading.keys)
    if not measured:
        return rounds
    least = min(len(measured), max(least, math.ceil(len(measured) / 3)))
    limit = max(measured[least - 1], measured[len(measured) // 10] + allowance)
    return [each for each in rounds if each.reading.keys <= limit]


def set_aside(data: Path, record: RunRecord, memory: Path, other_work: float) -> None:
    """Marks the disturbed rounds in the data file, and counts the rest in the record."""
    lines = list(signature_lines(data, may_be_empty=True))
    grouped = _rounds_by_series(lines)
    gauge = Gauge(memory, [each.reading for rounds in grouped.values() for each in rounds])
    limit = gauge.limit()
    rows = {row.path: row for row in record.rows}
    for row in record.rows:
        row.samples, row.disturbed = {}, []
    chains = []
    for (path, _, length), rounds in grouped.items():
        rounds.sort(key=lambda each: each.reading.load)
        quiet = sum(each.reading.load <= limit for each in rounds)
        # Retakes must not raise the bar that they were made to meet.
        least = least_rounds(min(len(rounds), record.budget.rounds))
        kept = _with_a_free_cache(rounds[: max(quiet, least)], least)
        chains += [each.reading.chain for each in kept]
        for line in (line for each in kept for line in each.timed):
            if length in ("-", str(TABLE_LENGTH)):
                operation, row = datafile.operation_of(line.kind), rows[path]
                count = len(datafile.parse_samples(line.rest)[1])
                row.samples[operation] = row.samples.get(operation, 0) + count
                if 2 * quiet <= least and operation not in row.disturbed:
                    row.disturbed.append(operation)
        for line in (line for each in rounds if each not in kept for line in each.lines):
            line.words.insert(6, _SET_ASIDE)
    datafile.replace(data, lines)
    if chains:
        disturbed = sum(reading.load > limit for reading in gauge.readings) / len(gauge.readings)
        record.noise = NoiseRecord(
            other_work=round(other_work, 2), disturbed=round(disturbed, 3), chain=round(middle(chains), 1)
        )
