"""The arguments of `casewise check`, and its exit status."""

from __future__ import annotations

import argparse
import gc
import os
import sys

from casewise.check.diffs import write_diff
from casewise.check.output import FORMATS, as_text, count, write
from casewise.check.run import Run
from casewise.errors import CasewiseError, plain
from casewise.schema.descriptors import MAX_MODULE_BYTES
from casewise.stack import DeepStack
from casewise.workspace.baseline import Baseline
from casewise.workspace.config import Config, load_config

_MOST_WORKERS = 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a file, or a folder to search; default: the current one"
    )
    for option, placeholder, purpose in (
        ("--enable", "CODE", "turn on a rule"),
        ("--disable", "CODE", "turn off a rule"),
        ("--exclude", "PATTERN", "skip what matches, as in .gitignore"),
        ("--proto-path", "DIR", "a further folder to look for .proto files in"),
    ):
        parser.add_argument(option, action="append", default=[], metavar=placeholder, help=purpose)
    parser.add_argument("--python", help="the interpreter or virtual environment whose packages to read")
    parser.add_argument("--stdin-filename", metavar="FILE", help="check piped text as if it were this file")
    parser.add_argument("--output", choices=FORMATS, default="text", help="default: text")
    parser.add_argument("--cache-dir", metavar="DIR", help="default: .casewise_cache in the project's root")
    parser.add_argument(
        "--workers", metavar="N", type=_worker_count, help="processes; default: as many as pay"
    )
    baselines = parser.add_mutually_exclusive_group()
    baselines.add_argument("--baseline", metavar="FILE", help="hide the findings that this file records")
    baselines.add_argument("--no-baseline", action="store_true", help="ignore the baseline of the settings")
    for option, purpose in (
        ("--write-baseline", "record the findings in the baseline"),
        ("--fix", "apply each mend that is evident"),
        ("--diff", "show what --fix would change, and write nothing"),
        ("--no-cache", "neither read nor write the cache"),
        ("--statistics", "count the findings by code"),
    ):
        parser.add_argument(option, action="store_true", help=purpose)


def run(arguments: argparse.Namespace) -> int:
    _refuse_clashes(arguments)
    is_piped = arguments.stdin_filename is not None
    arguments.paths = [arguments.stdin_filename] if is_piped else arguments.paths or ["."]
    config = load_config(arguments)._replace(workers=arguments.workers)
    baseline, piped = _baseline(arguments, config), _standard_input() if is_piped else None
    gc.disable()  # trees are many small objects that live long, and the project breaks its own cycles
    try:
        mends = arguments.fix or arguments.diff
        job = Run(config, baseline, piped, DeepStack(), mends=mends, cache=_cache(arguments))
        return _carry_out(job, arguments)
    finally:
        gc.freeze()  # or the way out would be spent on freeing them


def _carry_out(job: Run, arguments: argparse.Namespace) -> int:
    rewrites = job.fix() if arguments.fix or arguments.diff else []
    report = sys.stdout
    if arguments.diff:
        for rewrite in rewrites:
            write_diff(rewrite, job.shown(rewrite.path))
    elif arguments.fix and job.piped is not None:
        sys.stdout.buffer.write(rewrites[0].new if rewrites else job.piped)
        report = sys.stderr
    elif arguments.fix:
        rewrites = job.save(rewrites)
    if arguments.write_baseline:
        job.record_baseline()
    result = job.result()._replace(fixed=sum(rewrite.fixes for rewrite in rewrites))
    if arguments.diff:
        sys.stdout.flush()
        for finding in result.incomplete:
            print(as_text(finding, in_terminal=False), file=sys.stderr)
        fixed = f"{count(result.fixed, 'error')} in {count(len(rewrites), 'file')}"
        print(f"Would fix {fixed}, and leave {len(result.findings)}", file=sys.stderr)
    else:
        write(result, arguments.output, report, statistics=arguments.statistics)
    for refusal in job.refusals:
        print(f"casewise: error: cannot fix {plain(refusal)}", file=sys.stderr)
    return 2 if job.refusals else max(result.status, int(arguments.diff and bool(rewrites)))


def _refuse_clashes(arguments: argparse.Namespace) -> None:
    name = arguments.stdin_filename
    if name is None and "-" in arguments.paths:
        raise CasewiseError("to check piped text, name it with --stdin-filename")
    if name is not None and (set(arguments.paths) - {"-", name} or arguments.write_baseline):
        raise CasewiseError("--stdin-filename goes with no other path, and not with --write-baseline")
    if arguments.diff and (arguments.write_baseline or arguments.statistics or arguments.output != "text"):
        raise CasewiseError("--diff does not go with --write-baseline, --statistics or --output")
    for option, path in (("--stdin-filename", name), ("--baseline", arguments.baseline)):
        if path == "":
            raise CasewiseError(f"{option} needs the name of a file")


def _baseline(arguments: argparse.Namespace, config: Config) -> Baseline | None:
    path = None if arguments.no_baseline else arguments.baseline or config.baseline
    if path is None and arguments.write_baseline:
        raise CasewiseError('--write-baseline needs --baseline FILE, or the setting "baseline"')
    return Baseline(path, may_be_missing=arguments.write_baseline) if path else None


def _cache(arguments: argparse.Namespace) -> str | None:
    return None if arguments.no_cache else arguments.cache_dir or os.environ.get("CASEWISE_CACHE_DIR", "")


def _worker_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MOST_WORKERS:
        raise argparse.ArgumentTypeError(f"takes a number from 1 to {_MOST_WORKERS}")
    return int(text)


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise CasewiseError("standard input is closed")
    content = sys.stdin.buffer.read(MAX_MODULE_BYTES + 1)
    if len(content) > MAX_MODULE_BYTES:
        raise CasewiseError(f"standard input: larger than the limit of {MAX_MODULE_BYTES // 2**20} MiB")
    return content
