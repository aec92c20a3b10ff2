"""Runs every check on one build, and keeps apart what passed, what failed and what could not be checked."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from mqcop import worker
from mqcop.build.builder import Build, Builder
from mqcop.build.compilers import CompilerLine
from mqcop.catalog.model import Target
from mqcop.check import audits
from mqcop.check.checksums import TESTS, pass_tests
from mqcop.check.leaks import check_leaks_or_haswell
from mqcop.check.sanitizers import check_sanitized
from mqcop.errors import HangError, ImplementationError, UnavailableError
from mqcop.paths import PROGRAM

LEAKS = "timing leaks"
NAMESPACE = "namespace"
_MOST_SYMBOLS_NAMED = 5


@dataclass
class Inspection:
    target: Target
    line: CompilerLine
    passed: list[str] = field(default_factory=list)
    faults: dict[str, ImplementationError] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    unchecked: dict[str, str] = field(default_factory=dict)
    checksums: dict[str, str] = field(default_factory=dict)

    @contextmanager
    def checking(self, name: str) -> Iterator[None]:
        """A hang ends the inspection, since each later check would wait for it again."""
        try:
            yield
        except ImplementationError as error:
            self.faults[name] = error
            if isinstance(error, HangError):
                raise
        except UnavailableError as error:
            self.unchecked[name] = str(error)
        else:
            self.passed.append(name)


@dataclass(frozen=True)
class Inspector:
    builder: Builder
    timeout: float
    full: bool
    reuse: bool = False  # what the same build has passed before

    @property
    def _seconds(self) -> float:
        """For each check that can go on for as long as it is let."""
        return 10 if self.full else 1

    def inspect(self, target: Target, line: CompilerLine, *, is_first_line: bool) -> Inspection:
        """Checks that do not turn on the compiler are made only on a target's first line."""

        def checks(inspection: Inspection, build: Build) -> None:
            self._behaviour(inspection, build)
            if not target.set.family.baseline:
                self._conduct(inspection, build)
            if is_first_line:
                self._slow_checks(inspection, build)

        return self._inspect(target, line, checks)

    def inspect_as_supercop(self, target: Target, line: CompilerLine) -> Inspection:
        def checks(inspection: Inspection, build: Build) -> None:
            if warning := re.search(r"^.*\bwarning: .*$", build.warnings, re.M):
                inspection.warnings.append(f"the compiler warns: {warning[0]}")
            self._symbols_and_leaks(inspection, build)

        return self._inspect(target, line, checks)

    def _inspect(
        self, target: Target, line: CompilerLine, checks: Callable[[Inspection, Build], None]
    ) -> Inspection:
        inspection = Inspection(target, line)
        try:
            with inspection.checking("build"):
                build = self.builder.build(target, line)
                worker.describe(build, self.timeout)
            if inspection.passed:
                self._supercop_tests(inspection, build)
                checks(inspection, build)
        except HangError:
            inspection.unchecked["the other checks"] = "they would wait for the same hang"
        return inspection

    def _supercop_tests(self, inspection: Inspection, build: Build) -> None:
        with inspection.checking("SUPERCOP's tests"):
            tried = pass_tests(build, list(TESTS), self.timeout, reuse=self.reuse)
            inspection.checksums = {size: each.checksum for size, each in tried.items() if each.checksum}
        if inspection.checksums:
            with inspection.checking("checksums"):
                if len(build.target.set.checksums) < len(TESTS):
                    raise UnavailableError(f"none is recorded; `{PROGRAM} checksums --write` records them")

    def _behaviour(self, inspection: Inspection, build: Build) -> None:
        for name in audits.MEMORY_AUDITS:
            with inspection.checking(name.replace("-", " ")):
                audits.audit(build, name, self.timeout, self._seconds / 4)
        with inspection.checking("alterations"):
            audits.audit(build, "alterations", self.timeout, 20 * self._seconds)
        with inspection.checking("state"):
            audits.audit_state(build, self.timeout, self._seconds)

    def _conduct(self, inspection: Inspection, build: Build) -> None:
        """The rules that OpenSSL is exempt from."""
        with inspection.checking("repeatability"):
            audits.audit(build, "repeatability", self.timeout, 0)
        with inspection.checking("stack"):
            residue: list[str] = []
            audits.audit_stack(build, self.timeout, residue.append)
            if residue and not build.target.set.family.outside:
                raise ImplementationError("; ".join(residue))
            inspection.warnings += residue
        self._symbols_and_leaks(inspection, build)

    def _symbols_and_leaks(self, inspection: Inspection, build: Build) -> None:
        with inspection.checking(NAMESPACE):
            _check_namespace(build)
        with inspection.checking(LEAKS):
            self._check_leaks(inspection, build)

    def _check_leaks(self, inspection: Inspection, build: Build) -> None:
        if not build.target.implementation.claims_constant_time:
            raise UnavailableError("it has no goal-constbranch and goal-constindex, so it claims nothing")
        if not inspection.checksums:
            raise UnavailableError("it must pass SUPERCOP's tests first")
        if check_leaks_or_haswell(self.builder, build, self.timeout, self._seconds, reuse=self.reuse):
            inspection.warnings.append(
                "valgrind cannot run its instructions, so leaks were checked on a build for Haswell"
            )

    def _slow_checks(self, inspection: Inspection, build: Build) -> None:
        with inspection.checking("sanitizers"):
            check_sanitized(self.builder, build.target, build.line, self.timeout)
        if self.full:
            with inspection.checking("soak"):
                audits.audit(build, "soak", self.timeout, self._seconds)
            with inspection.checking("4 GiB message"):
                audits.audit_long_message(build, self.timeout)


def _check_namespace(build: Build) -> None:
    if strays := build.stray_symbols():
        named = ", ".join(f"{each.name} in {each.object_name}" for each in strays[:_MOST_SYMBOLS_NAMED])
        more = f", and {len(strays) - _MOST_SYMBOLS_NAMED} more" if len(strays) > _MOST_SYMBOLS_NAMED else ""
        raise ImplementationError(f"global symbols lie outside CRYPTO_NAMESPACE: {named}{more}")


def compare_builds(inspections: Sequence[Inspection]) -> None:
    """Adds a fault to each build of one set whose checksums are not those of the first."""
    tested = [each for each in inspections if each.checksums]
    for other in tested[1:]:
        with other.checking("agreement"):
            if other.checksums != tested[0].checksums:
                raise ImplementationError(f"it gives other bytes than {tested[0].target} ({tested[0].line})")
