"""Generated packages pass the linters and checkers, awkward names included."""

import shutil
import subprocess
import sys

import pytest

from generate.support import PROTOS, write

USER = """
from typing import assert_type

from {package}.zoo.in_.names import Literal, Odd
from {package}.zoo.values import Kinds, Operator, Side

assert_type(Operator.valueOf("PLUS").side(), Side | None)
assert_type(Kinds.SOME.words(), tuple[str, ...])
assert_type(Kinds.SOME.boxed, int | None)
assert_type(Literal.str.first(), Literal)
assert_type(Odd.valueOf("a$b").is_(), str)
"""


@pytest.fixture(scope="module")
def project(zoo_jar, new_output, tmp_path_factory):
    """The package `typed`, code that uses it, and a copy without stubs, whose `.py` files get checked."""
    output, folder = new_output(), tmp_path_factory.mktemp("project")
    output.generate(zoo_jar, *PROTOS.glob("*.proto"))
    shutil.copytree(output.folder, folder / "typed")
    shutil.copytree(output.folder, folder / "bare", ignore=shutil.ignore_patterns("*.pyi"))
    write(folder / "user.py", USER.format(package="typed"))
    return folder


@pytest.mark.parametrize(
    "command",
    [
        ["ruff", "check", "--isolated", "typed"],
        ["ruff", "check", "--isolated", "--select", "B,C4,E,F,I,PIE,RET,RUF,SIM,UP,W", "typed"],
        ["ruff", "format", "--isolated", "--check", "typed"],
        ["mypy", "--strict", "."],
        ["basedpyright", "--pythonpath", sys.executable],
    ],
    ids=["ruff", "ruff-more-rules", "ruff-format", "mypy", "pyright"],
)
def test_the_output_passes(project, command):
    pytest.importorskip(command[0])
    write(project / "pyrightconfig.json", '{"typeCheckingMode": "standard"}')
    result = subprocess.run([sys.executable, "-m", *command], cwd=project, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
