"""Runs the real tools, and reads what they print."""

import os
import re
import subprocess
import sys
import textwrap
from collections import Counter
from pathlib import Path
from shutil import which
from typing import NamedTuple

from casewise.rules import CODES

ROOT = Path(__file__).parent.parent
SCHEMAS = ROOT / "tests" / "rules" / "schemas"
PROTOC_PYTHON = os.environ.get("PROTOC_PYTHON", sys.executable)  # another, when protobuf here is old
STUB_OPTIONS = {"protoc": "--pyi_out=.", "mypy-protobuf": "--mypy_out=quiet:.", None: None}

_ERROR = re.compile(r"^(.+?):(\d+):(?:\d+:)* error: (.*?)  \[([\w-]+)\]$", re.MULTILINE)
_MARK = re.compile(r"# E(?:\((\w+)\))?: ([\w -]+)$")


class Error(NamedTuple):
    file: str
    line: int
    message: str
    code: str


def run(folder, module, *arguments, **options):
    path = f"{Path(PROTOC_PYTHON).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, **options.pop("env", {})}
    command = [options.pop("python", sys.executable), "-m", module, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, **options)
    assert "Traceback" not in done.stdout + done.stderr, done.stdout + done.stderr
    return done


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        before = path.stat().st_mtime if path.is_file() else 0
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        if path.stat().st_mtime < before + 1:  # mypy misses an edit that keeps the size and the second
            os.utime(path, (before + 1, before + 1))


def protoc(folder, *protos, stubs="protoc"):
    options = filter(None, ["-I.", "--python_out=.", "--grpc_python_out=.", STUB_OPTIONS[stubs]])
    done = run(folder, "grpc_tools.protoc", *options, *protos, python=PROTOC_PYTHON)
    assert done.returncode == 0, done.stderr
    for stub in folder.glob("*_pb2.pyi"):  # protoc declares members named None or True, a syntax error
        stub.write_text(re.sub(r"(?m)^ *(None|True): .*\n", "", stub.read_text()))


def protoc_gen_py(folder, *protos, options=()):
    """Writes the package `buf`, for protobuf-py and connectrpc."""
    (folder / "buf").mkdir()
    (folder / "buf" / "__init__.py").touch()
    scripts = Path(PROTOC_PYTHON).parent
    plugins = {name: which(f"protoc-gen-{name}", path=scripts) for name in ("py", "connectrpc")}
    arguments = [f"--plugin=protoc-gen-{name}={path}" for name, path in plugins.items()]
    arguments += [f"--{name}_out=buf" for name in plugins]
    done = run(folder, "grpc_tools.protoc", "-I.", *arguments, *options, *protos, python=PROTOC_PYTHON)
    assert done.returncode == 0, done.stderr


def errors_in(output):
    return [Error(file, int(line), message, code) for file, line, message, code in _ERROR.findall(output)]


def ours(errors):
    return [error for error in errors if error.code in CODES]


def mypy(folder, *arguments, config="", plugins="casewise_mypy"):
    (folder / "mypy.ini").write_text(
        f"[mypy]\nplugins = {plugins}\n{config}\n" if plugins else f"[mypy]\n{config}\n"
    )
    done = run(folder, "mypy", *arguments)
    assert done.returncode in (0, 1) and "internal error" not in done.stdout, done.stdout + done.stderr
    return errors_in(done.stdout)


def check(folder, *arguments):
    done = run(folder, "casewise", "check", *(arguments or ["."]))
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return errors_in(done.stdout)


def marks(folder, driver):
    """The findings that `# E: code` comments ask for. `# E(check): code` is for that driver alone."""
    return sorted(
        (path.relative_to(folder).as_posix(), number, code)
        for path in folder.rglob("*.py")
        for number, line in enumerate(path.read_text(errors="replace").splitlines(), start=1)
        if (mark := _MARK.search(line)) and mark[1] in (None, driver)
        for code in mark[2].split()
    )


def places(errors):
    return sorted((error.file, error.line, error.code) for error in errors)


def assert_marked(folder, errors, driver):
    """The errors are exactly the marked ones. A failure shows each line that differs."""
    found, expected = Counter(places(errors)), Counter(marks(folder, driver))
    differences = [
        f"{file}:{line}: {problem} {code}: {(folder / file).read_text().splitlines()[line - 1].strip()}"
        for problem, surplus in (("missing", expected - found), ("unexpected", found - expected))
        for file, line, code in surplus
    ]
    assert not differences, "\n".join(["", *sorted(differences)])
