"""The command line of `casewise compare`."""

from __future__ import annotations

import argparse
import gc
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from casewise.check.output import FORMATS, write
from casewise.check.result import Result
from casewise.compare.comparison import Comparison
from casewise.compare.pairing import Originals
from casewise.compare.settings import read_settings
from casewise.errors import CasewiseError, plain
from casewise.generate.sources import read_enums
from casewise.model.findings import Finding
from casewise.schema.loader import is_generated
from casewise.stack import DeepStack
from casewise.syntax.spans import Span
from casewise.workspace.config import load_config
from casewise.workspace.workspace import Workspace

_GC_THRESHOLDS = (100_000, 2, 2)  # most objects live long


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a file or a folder; default: the current one")
    add(
        "--with",
        dest="sources",
        action="append",
        nargs="+",
        required=True,
        metavar="SOURCE",
        help="a jar, class file, schema, page or folder that has the originals (repeatable)",
    )
    add(
        "--exclude",
        action="append",
        default=[],
        metavar="PATTERN",
        help="skip what matches, as in .gitignore",
    )
    add("--python", help="the interpreter or virtual environment whose packages to read")
    add("--release", type=int, metavar="N", help="read multi-release jars as Java N (default: the newest)")
    add("-I", "--proto-path", action="append", default=[], metavar="DIR", help="where .proto imports are")
    add("--output", choices=FORMATS, default="text", help="default: text")
    add("-v", "--verbose", action="store_true", help="list the pairs, and the classes left unpaired")


def run(arguments: argparse.Namespace) -> int:
    gc.set_threshold(*_GC_THRESHOLDS)
    _sort_out_paths(arguments)
    config, stack = load_config(arguments), DeepStack()
    settings = read_settings(config.mirrors, config.origin)
    workspace = stack.submit(lambda: Workspace(config)).result()
    folders = list(map(Path, config.proto_paths))
    reading = read_enums(
        arguments.sources, non_public=True, release=arguments.release, import_folders=folders, keep_going=True
    )
    if not reading.enums:
        none = f"found no enum in {', '.join(map(str, arguments.sources))}"
        raise CasewiseError(next(iter(reading.failures.values()), none))
    comparison = Comparison(Originals(reading.enums.values()), settings)
    try:
        findings = stack.submit(lambda: workspace.findings_of(comparison.findings)).result()
    except CasewiseError as error:  # a setting may name an enum of a source that was not read
        raise CasewiseError("; ".join([str(error), *list(reading.failures.values())[:1]])) from error
    findings += (_unread(path, why) for path, why in reading.failures.items())
    gc.freeze()  # or the way out would be spent on freeing the trees
    for setting in comparison.unused_settings():
        print(plain(f'note: no class is named "{setting.python_name}", as the settings say'), file=sys.stderr)
    if arguments.verbose:
        for line in (*(f"note: {note}" for note in reading.notes), *_pairs(comparison, workspace)):
            print(plain(line), file=sys.stdout if arguments.output == "text" else sys.stderr)
    shown = [one._replace(path=workspace.files.get(one.path, one.path)) for one in findings]
    shown.sort(key=lambda finding: (finding.path, finding.cell or 0, finding.span))
    unread = {finding.path for finding in findings if finding.code == "syntax"}
    sources = {enum.source for enum in reading.enums.values()}
    result = Result(shown, len(workspace.files.keys() - unread), len(sources), [], [])
    has_pairs = any(pairing.originals for pairing in comparison.pairings.values())
    if has_pairs or findings:
        write(result, arguments.output, sys.stdout)
    if not has_pairs:
        hint = "" if arguments.verbose or not comparison.pairings else "; -v says why"
        raise CasewiseError(f"no class in {', '.join(config.paths)} pairs with an enum of the sources{hint}")
    return result.status


def _unread(source: Path, why: str) -> Finding:
    """The other sources are still compared, and the run does not pass."""
    cause = why.removeprefix(f"{source}: ").removeprefix(f"{os.path.abspath(source)}: ")
    return Finding(str(source), Span(1, 1, 1, 2), "syntax", f"Cannot read this source: {cause}")


def _sort_out_paths(arguments: argparse.Namespace) -> None:
    """`--with lib/*.jar` takes several sources, and so it also takes the PATH in `--with a.jar src`."""
    last = arguments.sources[-1]
    if not arguments.paths:
        ends_with_path = len(last) > 1 and (
            Path(last[-1]).is_dir() or (last[-1].endswith(".py") and not is_generated(last[-1]))
        )
        arguments.paths = [last.pop() if ends_with_path else "."]
    arguments.sources = [Path(source) for group in arguments.sources for source in group]


def _pairs(comparison: Comparison, workspace: Workspace) -> Iterator[str]:
    for mirror, (originals, why, is_subset, _) in comparison.pairings.items():
        place = f"{workspace.files[mirror.ref.path]}:{mirror.place.span.line}: {mirror.name}"
        if originals:
            names = " or ".join(original.name for original in originals)
            yield f"{place} is paired with {'a subset of ' * is_subset}{names} ({why})"
        else:
            yield f"{place} is unpaired: {why}"
