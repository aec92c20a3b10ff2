"""./do run: build, test, measure, store, write the report, and print the main table."""

import shlex
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime

from mqcop import __version__, console, machine, process
from mqcop.build import cache
from mqcop.build.builder import Builder
from mqcop.build.compilers import CompilerLine, choose_lines
from mqcop.catalog.model import Target
from mqcop.catalog.names import sets_of
from mqcop.commands.common import chosen_targets, cpu_to_pin, fastest, make_builder
from mqcop.errors import UsageError
from mqcop.measure.disturbance import Gauge, set_aside
from mqcop.measure.duration import forecast
from mqcop.measure.entry import Entry
from mqcop.measure.leak_status import record_leak_status
from mqcop.measure.qualify import qualify
from mqcop.measure.resuming import ChangedCodeError, request_of, require_same_machine, stopped_run
from mqcop.measure.schedule import supercop_lengths
from mqcop.measure.timing import Timer
from mqcop.paths import PROGRAM, ROOT, for_display
from mqcop.store.folder import RunWriter, check_free, new_folder
from mqcop.store.record import Budget, ClockRecord, MachineRecord, RunRecord


def main(arguments: Namespace) -> int:
    writer = stopped_run(arguments) if arguments.resume else None
    targets = _targets(arguments)
    cpu = cpu_to_pin(arguments.cpu)
    if arguments.out:
        check_free(arguments.out)
    lines = choose_lines(
        arguments.cc, arguments.cflags, both_compilers=arguments.full, all_levels=arguments.full
    )
    builder = make_builder(arguments)
    clocks = machine.find_clocks(cpu)
    record = _new_record(builder, lines, clocks, cpu, arguments)
    if writer:
        require_same_machine(writer.record, record)
    else:
        console.say(forecast(targets, lines, record.budget, jobs=arguments.jobs, full=arguments.full))
        writer = RunWriter(record, new_folder(arguments.out, record.machine.host))
        writer.lock()
    entries = [Entry.begin(target, writer) for target in targets]
    gauge = Gauge(builder.harness.worker_object.with_name(f"gauge-{record.machine.cpuid}-{clocks.best.name}"))
    other_work = writer.record.noise.other_work if writer.record.noise else 0.0
    try:
        writer.save()
        checksum_sizes = ("small", "big") if arguments.full else ("small",)
        qualify(entries, builder, lines, checksum_sizes, jobs=arguments.jobs, timeout=arguments.timeout)
        started, worked = time.monotonic(), machine.seconds_of_other_work()
        with cache.scratch_folder() as key_folder:
            timer = Timer(
                writer.record.budget, clocks, cpu, record.spare_cpus, arguments.timeout, key_folder, gauge
            )
            timer.measure(entries)
        other_work = max(0, machine.seconds_of_other_work() - worked) / (time.monotonic() - started)
        gauge.remember()
        record_leak_status(entries, builder, arguments.jobs, arguments.timeout)
        writer.record.complete = True
    finally:
        if not isinstance(sys.exc_info()[1], ChangedCodeError):
            set_aside(writer.data, writer.record, gauge.memory, other_work)
            writer.save()
            _publish(writer)
    return 1 if any(entry.has_faults for entry in entries) else 0


def _targets(arguments: Namespace) -> list[Target]:
    """Named sets run in every implementation. Of the rest, only the headline sets do, short of --full."""
    targets = chosen_targets(arguments)
    if arguments.quick:
        targets = [target for target in targets if target.set.is_featured or target.set.temporary]
        if not targets:
            raise UsageError(
                f"--quick runs headline sets only, and none was named. `{PROGRAM} list` marks them."
            )
    if arguments.names or arguments.full:
        return targets
    return [
        target
        for chosen, group in sets_of(targets).items()
        for target in (group if chosen.is_featured else fastest(group))
    ]


def _budget(arguments: Namespace) -> Budget:
    budget = Budget()
    if arguments.full:
        budget = Budget(rounds=24, key_seconds=30, lengths=supercop_lengths())
    if arguments.rounds:
        budget.rounds = arguments.rounds
    return budget


def _new_record(
    builder: Builder,
    lines: Sequence[CompilerLine],
    clocks: machine.Clocks,
    cpu: int | None,
    arguments: Namespace,
) -> RunRecord:
    in_git = (ROOT / ".git").exists()
    spare_cpus = []
    if cpu is not None and arguments.cpu is None:
        spare_cpus = machine.cores_like(cpu, process.usable_cpus())
    return RunRecord(
        version=__version__,
        revision=process.output_of(["git", "-C", ROOT, "describe", "--always", "--dirty"])
        if in_git
        else None,
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        machine=MachineRecord.model_validate(machine.describe()),
        clock=ClockRecord(**asdict(clocks.best), unusable=clocks.unusable),
        pinned_cpu=cpu,
        spare_cpus=spare_cpus,
        compilers=list(dict.fromkeys(f"{line.compiler.name} {line.compiler.version}" for line in lines)),
        libraries={"openssl": builder.harness.openssl.name, "keccak": builder.harness.keccak},
        native=builder.native,
        budget=_budget(arguments),
        request=request_of(arguments),
    )


def _publish(writer: RunWriter) -> None:
    """Reads the folder back, so that what is printed is what `tables` will print."""
    from mqcop.report import bundle, method
    from mqcop.report.contents import BRIEF, Contents

    contents = Contents.load([writer.folder])
    bundle.write_report(contents, writer.folder)
    folder = for_display(writer.folder)
    if any(row.status == "measured" for row in writer.record.rows):
        # The terminal may be gone.
        with suppress(OSError):
            sys.stdout.write(bundle.render(contents, contents.tables(BRIEF), "text"))
            sys.stdout.flush()
        console.say("")
        for warning in method.noise_warnings(contents.runs):
            console.warn(warning)
        console.say(f"Saved in {folder}, with all tables and plots: open {folder}/{bundle.PAGE}")
    else:
        console.say(f"Nothing was measured. The record is in {folder}")
    if not writer.record.complete:
        console.say(f"To go on with it, use: {PROGRAM} run --resume {shlex.quote(folder)}")
