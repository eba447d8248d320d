"""The `casewise` command. It imports nothing more until the project's folders are off Python's path."""

import io
import os
import sys

from casewise import __version__
from casewise.errors import CasewiseError, describe_crash, plain

# Each module has add_arguments(parser) and run(arguments) -> exit status.
_COMMANDS = {
    "check": ("casewise.check.command", "find mistakes with enums and protobuf messages in Python code"),
    "compare": ("casewise.compare.command", "find drift between Python enums and those that they copy"),
    "explain": ("casewise.rules.explain", "print the page of an error code"),
    "generate": ("casewise.generate.command", "write typed enums from jars, schemas or Javadoc"),
    "server": ("casewise.server.command", "serve an editor over the Language Server Protocol"),
}
_FAILED = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: list[str] | None = None) -> int:
    sys.stderr = sys.stderr or io.StringIO()  # None, if the caller has closed it
    if sys.stdout is None:
        return _fail("standard output is closed")
    try:
        if argv is None:
            sys.path[:] = _without_the_project(sys.path)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _give_up_output()
        return _PIPE_CLOSED
    except CasewiseError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        return _fail("out of memory")
    except Exception as error:
        return _fail(describe_crash(error))
    return status


def _without_the_project(search_path: list[str]) -> list[str]:
    """`python -m` and PYTHONPATH put folders on the path whose `mypy.py` or `google/` would be run."""
    given = map(os.path.abspath, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    sources = {os.getcwd(), *(folder for folder in given if not _holds_installed_packages(folder))}
    sources.discard(os.path.dirname(os.path.dirname(__file__)))
    standard = (os.path.dirname(os.__file__), os.path.join(sys.base_prefix, "DLLs"))
    return [path for path in search_path if os.path.abspath(path) not in sources or path.startswith(standard)]


def _holds_installed_packages(folder: str) -> bool:
    """Nix, Bazel and `pip install --target` supply casewise's own requirements through PYTHONPATH."""
    if not os.path.isdir(folder) or not os.access(folder, os.R_OK):
        return os.path.isfile(folder)
    return any(name.endswith(".dist-info") for name in os.listdir(folder))


def _fail(message: str) -> int:
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        _give_up_output()
    try:  # noqa: SIM105 (contextlib may not be imported yet)
        print(f"casewise: error: {plain(message)}", file=sys.stderr)
    except OSError:
        pass  # the status still tells
    return _FAILED


def _give_up_output() -> None:
    """Python flushes stdout again on exit, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(argv: list[str]) -> int:
    import argparse
    from importlib import import_module
    from typing import NoReturn

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            super().error(plain(message))

    parser = Parser(prog="casewise", description="Catch mistakes with enums and protobuf messages.")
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
