"""Each part does its job from the wheel, in an environment that cannot see the checkout."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from server.client import Client
from support import ROOT, errors_in, places, protoc, write

FILES = {
    "paint.proto": """
        syntax = "proto3";
        enum Color { COLOR_UNSET = 0; RED = 1; GREEN = 2; BLUE = 3; }
        message Finish { oneof kind { Color color = 1; string texture = 2; } }
    """,
    "mypy.ini": "[mypy]\nplugins = casewise_mypy\n",
    "user.py": """
        from casewise.enums.pytorch import WorkResult
        from paint_pb2 import Finish

        def f(finish: Finish) -> object:
            return finish.WhichOneof("kind") == "colour"

        def g() -> object:
            return WorkResult.valueOf("TIMEUOT")
    """,
    "colors.py": "import enum\nclass Color(enum.Enum):\n    RED = 1\n    GREEN = 2\n",
}
MISTAKES = [("user.py", 5, "impossible-case"), ("user.py", 8, "invalid-lookup")]


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """The folder of the environment's programs. It borrows the dependencies, so nothing is downloaded."""
    root = tmp_path_factory.mktemp("installed")
    paths = sysconfig.get_paths("venv", dict.fromkeys(("base", "platbase"), str(root)))
    venv.create(root, symlinks=os.name != "nt")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", root], cwd=ROOT, check=True
    )
    install = [
        "install",
        "--no-deps",
        "--no-index",
        "--no-compile",
        "--ignore-installed",
        *root.glob("*.whl"),
    ]
    subprocess.run([sys.executable, "-m", "pip", "--python", root, *install], check=True)
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return Path(paths["scripts"])


@pytest.fixture
def installed(scripts, tmp_path, monkeypatch):
    """Runs one of those programs in a folder with FILES, and gives what it prints."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    write(tmp_path, FILES)

    def output_of(program, *arguments, status):
        done = subprocess.run([scripts / program, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (status, ""), done.stdout
        return done.stdout

    return output_of


def test_it_is_the_wheel_that_runs(installed, scripts):
    where = "import casewise, casewise_mypy; print(casewise.__file__, casewise_mypy.__file__, sep='\\n')"
    files = installed("python", "-c", where, status=0).splitlines()
    assert [Path(file).is_relative_to(scripts.parent) for file in files] == [True, True]


def test_check(installed):
    assert places(errors_in(installed("casewise", "check", "user.py", status=1))) == MISTAKES


def test_the_plugin_and_the_stubs(installed, tmp_path):
    protoc(tmp_path, "paint.proto")
    assert places(errors_in(installed("python", "-m", "mypy", "user.py", status=1))) == MISTAKES


def test_mypy_drops_its_cache_for_another_build_of_the_same_version(installed, scripts):
    version = ("python", "-c", "import casewise_mypy; print(casewise_mypy.__version__)")
    before = installed(*version, status=0)
    record = next(scripts.parent.rglob("casewise-*.dist-info/RECORD"))
    record.write_text(record.read_text().replace("wrong_arm.py,sha256=", "wrong_arm.py,sha256=0"))
    assert installed(*version, status=0) != before


def test_generate(installed):
    installed("casewise", "generate", "paint.proto", "--out", "made", status=0)
    use = "from made.paint import Color; print(Color.forNumber(2).name)"
    assert installed("python", "-c", use, status=0) == "GREEN\n"


def test_compare(installed):
    assert "lacks BLUE" in installed("casewise", "compare", "colors.py", "--with", "paint.proto", status=1)


def test_the_server(installed, scripts, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(scripts / "python"))
    client = Client(tmp_path)
    client.type((tmp_path / "user.py").read_text(), "user.py")
    assert [one["code"] for one in client.pushed("user.py")] == [code for _, _, code in MISTAKES]
    assert client.stop()[0] == 0
