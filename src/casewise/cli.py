"""The `casewise` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from casewise import __version__
from casewise.errors import CasewiseError

# Each module has add_arguments(parser) and run(arguments) -> exit status.
_COMMANDS = {
    "check": ("casewise.check.command", "find mistakes with enums and oneofs in Python code"),
    "explain": ("casewise.rules.explain", "print the page of an error code"),
    "generate": ("casewise.generate.command", "write typed enums from jars, schemas or Javadoc"),
}
_FAILED = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (CasewiseError, OSError) as error:
        print(f"casewise: error: {error}", file=sys.stderr)
        return _FAILED
    return status


def _run(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="casewise", description="Catch mistakes with enums and oneofs.")
    parser.add_argument("--version", action="version", version=f"casewise {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in argv[:1]:  # a command does not pay for the others' imports
            module = import_module(module_name)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    status: int = arguments.run(arguments)
    return status
