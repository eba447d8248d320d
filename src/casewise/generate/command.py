"""The command line of `casewise generate`."""

from __future__ import annotations

import argparse
import gc
from collections.abc import Iterable
from pathlib import Path

from casewise.errors import CasewiseError
from casewise.generate import drift, output, summary
from casewise.generate.layout import homes_of
from casewise.generate.linking import link
from casewise.generate.selection import Selection
from casewise.generate.sources import read_sources
from casewise.generate.writers.package import write_package

_GC_THRESHOLDS = (30_000, 2, 2)  # most objects live long, so the default of 700 allocations wastes time
_DRIFTED = 1
_FEW = 5  # notes shown without --verbose


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="+", type=Path, metavar="SOURCE", help="a jar, class file, schema, page or folder")
    add("--out", required=True, type=Path, metavar="DIR", help="the folder of the package to write")
    add("--check", action="store_true", help="write nothing, and exit with 1 if DIR is out of date")
    add(
        "--include", action="append", default=[], metavar="PATTERN", help="take only these enums (repeatable)"
    )
    add("--non-public", action="store_true", help="also take enums that are not public")
    add("--release", type=int, metavar="N", help="read multi-release jars as Java N (default: the newest)")
    add("-I", "--proto-path", action="append", default=[], type=Path, metavar="DIR", help="where imports are")
    add("-v", "--verbose", action="store_true", help="list all that could not be recovered")


def run(arguments: argparse.Namespace) -> int:
    gc.set_threshold(*_GC_THRESHOLDS)
    selection = Selection(arguments.include, arguments.non_public)
    reading = read_sources(arguments.sources, selection, arguments.release, arguments.proto_path)
    if not reading.enums:
        sources = ", ".join(map(str, arguments.sources[:_FEW]))
        raise CasewiseError(f"found no {'' if arguments.non_public else 'public '}enum in {sources}")
    link(reading.enums)
    homes = homes_of(reading.enums.values())
    changes = output.changes_for(arguments.out, write_package(reading.enums, homes))
    enums = reading.enums.values()
    notes = reading.notes if arguments.verbose else reading.notes[:_FEW]
    _show(f"note: {note}" for note in notes)
    if len(notes) < len(reading.notes):
        print(f"note: --verbose shows {summary.count(len(reading.notes) - len(notes), 'more note')}")
    if arguments.check:
        return _check(arguments.out, changes)
    output.apply(arguments.out, changes)
    if arguments.verbose:
        _show(summary.details(enums))
    _show([f"{arguments.out}: {summary.totals(enums)}; {summary.count(len(changes), 'file')} changed."])
    if losses := summary.losses(enums):
        print(f"Not recovered: {losses}.{'' if arguments.verbose else ' --verbose lists them.'}")
    module, name, _ = next(iter(homes.values()))
    if (package := arguments.out.resolve().name).isidentifier():
        _show([f"For example: from {'.'.join((package, *module[:-1]))} import {name}"])
    else:
        _show([f'note: Python cannot import a package named "{package}"; choose another folder'])
    return 0


def _check(folder: Path, changes: list[output.Change]) -> int:
    if not changes:
        _show([f"{folder} is up to date."])
        return 0
    modules = [change for change in changes if change.path.endswith(".py")]
    _show(drift.describe([c.old for c in modules if c.old], [c.new for c in modules if c.new]))
    for change in changes[:_FEW]:
        state = (
            "missing" if change.old is None else "no longer generated" if change.new is None else "differs"
        )
        _show([f"{folder / change.path}: {state}"])
    _show([f"{folder} is out of date in {summary.count(len(changes), 'file')}; run again without --check."])
    return _DRIFTED


def _show(lines: Iterable[str]) -> None:
    """Names come from the input, and may hold anything."""
    for line in lines:
        print(line if line.isprintable() else ascii(line)[1:-1])
