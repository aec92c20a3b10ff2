"""Goes on with a run that was stopped."""

from argparse import Namespace
from pathlib import Path

from mqcop.errors import UsageError
from mqcop.store import datafile
from mqcop.store.folder import RunWriter, read_record
from mqcop.store.lines import signature_lines
from mqcop.store.record import Request, RunRecord


class ChangedCodeError(UsageError):
    """Found only once the code is built. The stopped run is left as it was."""


def request_of(arguments: Namespace) -> Request:
    def absolute(value: object) -> object:
        if isinstance(value, list):
            return list(map(absolute, value))
        return value.absolute() if isinstance(value, Path) else value

    return Request.model_validate({name: absolute(getattr(arguments, name)) for name in Request.model_fields})


def stopped_run(arguments: Namespace) -> RunWriter:
    """Also puts that run's arguments in place of the ones given, which may only repeat them."""
    folder: Path = arguments.resume
    record = read_record(folder)
    if record.complete or not record.request:
        raise UsageError(
            f"--resume {folder}: that run {'is complete' if record.complete else 'cannot be resumed'}"
        )
    given = request_of(arguments)
    for name, value in record.request:
        wanted = getattr(given, name)
        if wanted is not False and wanted not in (None, [], value):
            differing = "names" if name == "names" else f"--{name}"
            raise UsageError(f"--resume {folder}: that run was started without the {differing} given here")
        setattr(arguments, name, value)
    writer = RunWriter(record, folder)
    writer.lock()
    # Whatever was added after a half-written line could not be read.
    datafile.replace(writer.data, list(signature_lines(writer.data, may_be_empty=True)))
    return writer


def require_same_machine(then: RunRecord, now: RunRecord) -> None:
    for what, old, new in (
        ("host", then.machine.host, now.machine.host),
        ("CPU", then.machine.cpuid, now.machine.cpuid),
        ("clock", then.clock.name, now.clock.name),
        ("libraries", then.libraries, now.libraries),
    ):
        if old != new:
            raise UsageError(f"this run cannot be resumed here: it had the {what} {old}, not {new}")
