"""Unpacks a submission, and puts it through what SUPERCOP will."""

from collections.abc import Collection, Sequence

from mqcop import process
from mqcop.build import cache
from mqcop.build.builder import Builder
from mqcop.build.compilers import CompilerLine
from mqcop.catalog.discover import load_outside
from mqcop.catalog.model import Target
from mqcop.check.inspection import Inspection, Inspector
from mqcop.export import tarball


def verify(
    packed: bytes,
    foreign: Collection[str],
    builder: Builder,
    lines: Sequence[CompilerLine],
    jobs: int,
    timeout: float,
) -> list[Inspection]:
    """`foreign` names the implementations that are for other machines, and are left out."""
    inspector = Inspector(Builder(builder.harness, native=True), timeout, full=False, reuse=True)

    def inspect(job: tuple[Target, CompilerLine]) -> Inspection:
        return inspector.inspect_as_supercop(*job)

    with cache.scratch_folder() as folder:
        tarball.unpack(packed, folder)
        work = [
            (target, line)
            for found in load_outside(folder)
            for target in found.targets
            for line in lines
            if str(target) not in foreign
        ]
        return list(process.with_progress("Checking", inspect, work, jobs, lambda job: str(job[0])).values())
