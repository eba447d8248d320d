"""The command line of `casewise generate`."""

from __future__ import annotations

import argparse
import atexit
import gc
from collections.abc import Iterable
from pathlib import Path

from casewise.errors import CasewiseError, plain
from casewise.generate import drift, output, summary
from casewise.generate.layout import homes_of
from casewise.generate.sources import Reading, read_enums
from casewise.generate.stand_in import real_path
from casewise.generate.updating import update
from casewise.generate.writers.package import write_package
from casewise.generate.writers.source import OWN_RUNTIME

_GC_THRESHOLDS = (60_000, 2, 2)  # most objects live long, so the default of 700 allocations wastes time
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
    add("--standalone", action="store_true", help="write a package that needs only the standard library")
    add("--non-public", action="store_true", help="also take enums that are not public")
    add("--release", type=int, metavar="N", help="read multi-release jars as Java N (default: the newest)")
    add("-I", "--proto-path", action="append", default=[], type=Path, metavar="DIR", help="where imports are")
    add("-v", "--verbose", action="store_true", help="list all that could not be recovered")


def run(arguments: argparse.Namespace) -> int:
    gc.set_threshold(*_GC_THRESHOLDS)
    atexit.register(gc.freeze)  # or the interpreter's exit would search all that was read for cycles
    # Output in format 1 is up to date if it holds all that this format can.
    as_format_1 = arguments.check and output.is_in_format_1(arguments.out)
    reading = read_enums(
        arguments.sources,
        include=arguments.include,
        non_public=arguments.non_public,
        release=arguments.release,
        import_folders=arguments.proto_path,
        inner_jars=not as_format_1,
    )
    if as_format_1:
        reading.enums = {name: enum.in_format_1() for name, enum in reading.enums.items()}
    notes = reading.notes if arguments.verbose else reading.notes[:_FEW]
    _show(f"note: {note}" for note in notes)
    if len(notes) < len(reading.notes):
        print(f"note: --verbose shows {summary.count(len(reading.notes) - len(notes), 'more note')}")
    if not reading.enums:
        sources = ", ".join(map(str, arguments.sources[:_FEW]))
        raise CasewiseError(f"found no {'' if arguments.non_public else 'public '}enum in {sources}")
    enums = reading.enums.values()
    homes = homes_of(enums)
    files = write_package(reading.enums, homes, arguments.standalone)
    if arguments.check:
        return _check(arguments.out, output.changes_for(arguments.out, files))
    changes = update(arguments.out, files, lambda planned: _require_pages(planned, reading))
    if arguments.verbose:
        _show(summary.details(enums))
    _show([f"{arguments.out}: {summary.totals(enums)}; {summary.count(len(changes), 'file')} changed."])
    if losses := summary.losses(enums):
        print(f"Not recovered: {losses}.{'' if arguments.verbose else ' --verbose lists them.'}")
    module, name, _ = next(iter(homes.values()))
    if (package := real_path(arguments.out).name).isidentifier():
        _show([f"For example: from {'.'.join((package, *module[:-1]))} import {name}"])
    else:
        _show([f'note: Python cannot import a package named "{package}"; choose another folder'])
    return 0


def _require_pages(changes: list[output.Change], reading: Reading) -> None:
    """A page that is empty or overwritten shows only by its name that it was an enum's."""
    if reading.doubtful_pages:
        removed = drift.enums_in(change.old for change in changes if change.old and not change.new)
        endings = {name.split(".", start)[-1] for name in removed for start in range(name.count(".") + 1)}
        for page in reading.doubtful_pages:
            if page.stem in endings:
                raise CasewiseError(f"{page}: not a Javadoc page, so the enum {page.stem} would be removed")


def _check(folder: Path, changes: list[output.Change]) -> int:
    if not changes:
        _show([f"{folder} is up to date."])
        return 0
    modules = [c for c in changes if c.path.endswith(".py") and not c.path.startswith(f"{OWN_RUNTIME}/")]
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
        print(plain(line))
