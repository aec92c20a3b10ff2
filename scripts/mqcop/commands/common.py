"""What the commands that build make of their shared options."""

import os
from argparse import Namespace

from mqcop import console, process
from mqcop.build import cache
from mqcop.build.builder import Builder, is_foreign, obstacle
from mqcop.build.harness import build_harness
from mqcop.catalog.discover import load_catalog
from mqcop.catalog.model import Target
from mqcop.catalog.names import select, split_name
from mqcop.catalog.sweep import sweep
from mqcop.errors import UsageError


def chosen_targets(arguments: Namespace, *, foreign: bool = False) -> list[Target]:
    """Our back ends for other machines are left out, unless they are named or `foreign` asks for them."""
    targets = select(load_catalog(arguments.path), arguments.names)
    if not foreign:
        named = {split_name(name)[1] for name in arguments.names}
        targets = [
            each for each in targets if each.implementation.name in named or not is_foreign(each)
        ] or targets
    params = getattr(arguments, "param", [])
    return sweep(targets, arguments.names, params) if params else targets


def targets_under_review(arguments: Namespace, *, foreign: bool = False) -> list[Target]:
    """With --path and no names, only the code there: whoever checks or submits that does not mean ours."""
    targets = chosen_targets(arguments, foreign=foreign)
    if arguments.path and not arguments.names:
        without_paths = {each.label for each in load_catalog()}
        return [target for target in targets if target.set.label not in without_paths]
    return targets


def make_builder(arguments: Namespace) -> Builder:
    cache.prune()
    return Builder(build_harness(arguments.openssl, arguments.libkeccak), arguments.native)


def fastest(targets: list[Target]) -> list[Target]:
    """Of one set's targets: the last of our back ends that this CPU can run, and any that are not ours."""
    backends = [target for target in targets if target.implementation.backend and not obstacle(target)]
    return backends[-1:] + [target for target in targets if not target.implementation.backend] or targets


def one_to_run(targets: list[Target]) -> Target:
    """Of one set's targets, where any that this CPU can run gives the same bytes."""
    return min(fastest(targets), key=lambda target: bool(obstacle(target)))


def cpu_to_pin(wanted: int | None) -> int | None:
    if not hasattr(os, "sched_setaffinity"):
        console.warn("this system cannot pin a process to a core, so timings are not pinned")
        return None
    usable = process.usable_cpus()
    if wanted is not None and wanted not in usable:
        raise UsageError(f"--cpu {wanted}: the cores that can be used are {', '.join(map(str, usable))}")
    # Core 0 takes most interrupts, and on a hybrid CPU the last cores are the slow ones.
    return usable[min(len(usable) - 1, 2)] if wanted is None else wanted
