"""A brief leak check of each timed build, so that a table can say more than what the code claims."""

from collections.abc import Sequence

from mqcop import console, process
from mqcop.build.builder import Builder
from mqcop.check.leaks import check_leaks_or_haswell
from mqcop.errors import ImplementationError, UnavailableError
from mqcop.measure.entry import Candidate, Entry
from mqcop.paths import PROGRAM
from mqcop.store.record import Leaks

# valgrind takes some fifty times as long.
_MOST_SECONDS_A_ROUND = 0.5


def record_leak_status(entries: Sequence[Entry], builder: Builder, jobs: int, timeout: float) -> None:
    claiming = [each for each in entries if each.row.status == "measured" and each.row.leaks == "unchecked"]
    with console.progress("Leak check", len(claiming)) as step:
        statuses = process.in_parallel(lambda each: _status(builder, each.chosen, timeout), claiming, jobs)
        for entry, status in statuses:
            entry.row.leaks = status
            if status == "failed":
                entry.note(f"it fails the leak check; `{PROGRAM} check`, in place of `run`, says where")
            step(str(entry.target))


def _status(builder: Builder, candidate: Candidate, timeout: float) -> Leaks:
    tried = candidate.tried["small"]
    if tried.seconds > _MOST_SECONDS_A_ROUND * tried.rounds:
        return "unchecked"
    try:
        lowered = check_leaks_or_haswell(builder, candidate.build, timeout, seconds=0, reuse=True)
    except UnavailableError:
        return "unchecked"
    except ImplementationError:
        return "failed"
    return "passed-haswell" if lowered else "passed"
