"""./do checksums: prints, or records, SUPERCOP's two checksums."""

from argparse import Namespace

from mqcop import console, process, worker
from mqcop.build.compilers import CompilerLine, choose_lines
from mqcop.catalog import generated, manifest
from mqcop.catalog.editing import record_checksums
from mqcop.catalog.model import ParameterSet, Target
from mqcop.catalog.names import sets_of
from mqcop.check.checksums import TESTS, try_build
from mqcop.commands.common import chosen_targets, make_builder
from mqcop.errors import ImplementationError, UnavailableError, UsageError
from mqcop.paths import for_display, is_installed

Checksums = dict[str, str]
Outcome = Checksums | ImplementationError | UnavailableError


def main(arguments: Namespace) -> int:
    targets = [target for target in chosen_targets(arguments) if not target.set.family.baseline]
    if not targets:
        raise UsageError("baselines have no checksums, since OpenSSL draws its own randomness")
    if arguments.write and any(is_installed(target.set.family.folder) for target in targets):
        raise UsageError("--write: the installed schemes cannot be changed. Name only those under --path.")
    lines = choose_lines(arguments.cc, arguments.cflags, both_compilers=False, all_levels=False)
    builder = make_builder(arguments)

    def compute(job: tuple[Target, CompilerLine]) -> Outcome:
        try:
            build = builder.build(*job)
            worker.describe(build, arguments.timeout)
            return {size: try_build(build, size, arguments.timeout).checksum for size in TESTS}
        except (ImplementationError, UnavailableError) as error:
            return error

    work = [(target, line) for target in targets for line in lines]
    outcomes = process.with_progress("Checksums", compute, work, arguments.jobs, lambda job: str(job[0]))
    settled = [
        _settle(
            chosen, [(each, outcomes[each, line]) for each in group for line in lines], write=arguments.write
        )
        for chosen, group in sets_of(targets).items()
    ]
    return 0 if all(settled) else 1


def _settle(chosen: ParameterSet, outcomes: list[tuple[Target, Outcome]], *, write: bool) -> bool:
    """Prints one set's checksums, and records them if all its implementations agree."""
    found: list[Checksums] = []
    failed = False
    for target, outcome in outcomes:
        if isinstance(outcome, dict):
            found.append(outcome)
            for size, checksum in outcome.items():
                recorded = chosen.checksums.get(size)
                differing = "new" if write else "fails" if recorded else "unknown"
                verdict = "ok" if recorded == checksum else differing
                failed |= verdict == "fails"
                print(f"{target} checksum{size} {checksum} {verdict}")
        else:
            failed |= isinstance(outcome, ImplementationError)
            console.say(
                f"{'skipped' if isinstance(outcome, UnavailableError) else 'FAILED'} {target}: {outcome}"
            )
    if any(checksums != found[0] for checksums in found):
        console.say(f"FAILED {chosen.label}: its implementations disagree")
        failed = True
    if write and (failed or not found):
        console.say(f"nothing was recorded for {chosen.label}")
        return False
    if write and found[0] != chosen.checksums:
        _record(chosen, found[0])
    return not failed


def _record(chosen: ParameterSet, checksums: Checksums) -> None:
    family = chosen.family
    if family.manifest:
        record_checksums(family.manifest, chosen.name, checksums)
        generated.sync(next(each for each in manifest.read_sets(family) if each.is_headline))
    else:
        for size, checksum in checksums.items():
            (family.folder / f"checksum{size}").write_text(checksum + "\n")
    console.say(f"recorded {chosen.label} in {for_display(family.manifest or family.folder)}")
