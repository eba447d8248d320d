import re
import shlex
import subprocess
import sys

from casewise.runtime.names import python_name
from generate.support import HERE

PAGE = HERE.parents[1] / "docs" / "generate.md"
TEXT = PAGE.read_text(encoding="utf-8")


def test_the_first_example_runs(tmp_path):
    (tmp_path / "paint.proto").write_text(re.search(r"```proto\n(.*?)```", TEXT, re.DOTALL)[1])
    steps = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", TEXT, re.MULTILINE)
    assert steps
    for command, printed in [*steps, (shlex.join(["doctest", str(PAGE)]), "")]:
        result = subprocess.run(
            [sys.executable, "-m", *shlex.split(command)], cwd=tmp_path, capture_output=True, text=True
        )
        assert (result.returncode, result.stdout) == (0, printed), result.stderr


def test_the_escapes_are_as_shown():
    escapes = dict(re.findall(r"`(\S+)` → `(\S+)`", TEXT))
    assert escapes
    assert escapes == {java: python_name(java) for java in escapes}
