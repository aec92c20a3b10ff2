"""./do kat: NIST's known-answer file."""

import sys
from argparse import Namespace

from mqcop import console, worker
from mqcop.build.compilers import choose_lines
from mqcop.catalog.model import Target
from mqcop.catalog.names import sets_of
from mqcop.commands.common import chosen_targets, make_builder, one_to_run
from mqcop.errors import ImplementationError, UnavailableError, UsageError


def main(arguments: Namespace) -> int:
    target = _one_target(arguments)
    line = choose_lines(arguments.cc, arguments.cflags, both_compilers=False, all_levels=False)[0]
    output = sys.stdout.buffer
    try:
        build = make_builder(arguments).build(target, line)
        worker.describe(build, arguments.timeout)
        output.write(f"# {target.set.kat_name}\n\n".encode())
        worker.ask(build, "kat", arguments.timeout, {"count": arguments.count}, consume=output.write)
    except UnavailableError as error:
        raise UsageError(f"{target} cannot run here: {error}") from error
    except ImplementationError as error:
        console.say(f"FAILED {target}: {error.reason}")
        return 1
    return 0


def _one_target(arguments: Namespace) -> Target:
    groups = sets_of(chosen_targets(arguments))
    if len(groups) > 1:
        raise UsageError(
            f"a known-answer file is for one set. Choose from: {', '.join(each.label for each in groups)}"
        )
    [(chosen, targets)] = groups.items()
    if chosen.family.baseline:
        raise UsageError("baselines have no known answers, since OpenSSL draws its own randomness")
    return one_to_run(targets)
