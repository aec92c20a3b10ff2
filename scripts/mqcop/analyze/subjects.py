"""The sets and the public keys that a command line asks for."""

from argparse import Namespace
from collections.abc import Mapping

from mqcop import console, process
from mqcop.analyze.challenge import Challenge, format_of
from mqcop.analyze.files import reader
from mqcop.analyze.plan import PublicKey
from mqcop.analyze.sizes import Size, size_of
from mqcop.build.builder import obstacle
from mqcop.build.compilers import choose_lines
from mqcop.catalog.model import ParameterSet, Security, Target
from mqcop.catalog.names import sets_of
from mqcop.commands.common import fastest, make_builder, targets_under_review
from mqcop.errors import ImplementationError, UnavailableError, UsageError
from mqcop.paths import for_display

Sets = Mapping[ParameterSet, list[Target]]


def chosen_sets(arguments: Namespace) -> Sets:
    named = sets_of(targets_under_review(arguments))
    others = ", ".join(dict.fromkeys(chosen.family.name for chosen in named if not chosen.analysis))
    if others and (arguments.names or arguments.path):
        problem = (
            f"{others}: only Oil and Vinegar with an [analysis] table in its scheme.toml can be analyzed"
        )
        if not any(chosen.analysis for chosen in named):
            raise UsageError(f"{problem}. docs/analyze.md shows one, and how --polynomials takes any key")
        console.warn(f"skipped {problem}")
    return {chosen: targets for chosen, targets in named.items() if chosen.analysis}


def sizes_of(sets: Sets) -> dict[ParameterSet, Size]:
    return {chosen: size_of(chosen) for chosen in sets}


def public_keys(arguments: Namespace, sets: Sets, failures: list[str]) -> list[PublicKey]:
    """Those of the sets, and then those in files. What goes wrong in a set's code is added to `failures`."""
    from_files = [
        PublicKey(for_display(path), reader.read(path), Security()) for path in arguments.polynomials
    ]
    is_asked_for = bool(arguments.names or arguments.path)
    targets = []
    for chosen, group in sets.items():
        try:
            can_forge = bool(format_of(chosen, chosen.sizes).signatures)
            # The broken sets, and a control from each family that has their formats.
            if is_asked_for or (can_forge and (chosen.is_headline or chosen.security.status == "broken")):
                targets.append(min(fastest(group), key=lambda target: bool(obstacle(target))))
        except UnavailableError as error:
            if is_asked_for:
                console.warn(f"skipped the key of {chosen.label}: {error}")
    return [*(_fresh_keys(arguments, targets, failures) if targets else []), *from_files]


def _fresh_keys(arguments: Namespace, targets: list[Target], failures: list[str]) -> list[PublicKey]:
    builder = make_builder(arguments)
    line = choose_lines(arguments.cc, arguments.cflags, both_compilers=False, all_levels=False)[0]

    def draw(target: Target) -> PublicKey | None:
        try:
            challenge = Challenge.draw(builder.build(target, line), arguments.seed, arguments.timeout)
            return PublicKey(target.set.label, challenge.polynomials(), target.set.security, challenge)
        except UnavailableError as error:
            console.warn(f"skipped the key of {target.set.label}: {error}")
        except ImplementationError as error:
            failures.append(f"{target}: {error.reason}")
        return None

    return list(filter(None, process.with_progress("Keys", draw, targets, arguments.jobs, str).values()))
