"""However the files are divided among batches and workers, the findings are the same."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from casewise.errors import CasewiseError
from casewise.project import memo
from casewise.rules import CHECK_CODES
from casewise.workspace.batches import planning
from casewise.workspace.batches.crew import Crew
from casewise.workspace.cache.cached import CachedWorkspace
from casewise.workspace.config import Config
from casewise.workspace.workspace import Workspace
from support import errors_in, run, write
from workspace.test_edits import CALLS

RELAY = "from step{0} import relay as onward\ndef relay(order):\n    return onward(order)\n"


@pytest.fixture
def programs(compiled, tmp_path):
    """All those that pass values from file to file, and a chain that runs against the order of the files."""
    shutil.copytree(compiled(None), tmp_path, dirs_exist_ok=True)
    shutil.copytree(CALLS, tmp_path, dirs_exist_ok=True)
    write(tmp_path, {f"step{n}.py": RELAY.format(n - 1) for n in range(1, 6)} | {"pyproject.toml": ""})
    start = "import shop_pb2, step5\nstep5.relay(shop_pb2.Order())"
    write(tmp_path, {"step0.py": "def relay(order):\n    return order.crad", "step6.py": start})
    return tmp_path


def outcome(workspace):
    return workspace.findings(), workspace.schemas()


@pytest.mark.parametrize(("workers", "batch_bytes"), [(1, 1), (1, 9_000), (2, 9_000), (3, 10**9)])
def test_the_findings_are_those_of_one_workspace(programs, monkeypatch, workers, batch_bytes):
    config = Config([str(programs)], list(CHECK_CODES), workers=workers)
    expected = outcome(Workspace(config))
    assert any(finding.path.endswith("step0.py") for finding in expected[0])
    monkeypatch.setattr(planning, "BATCH_BYTES", batch_bytes)
    monkeypatch.setattr(memo, "_MOST_ANSWERS", 0)
    monkeypatch.setattr(planning, "ALL_AT_ONCE", 0)
    monkeypatch.setattr(planning, "ROOM_FOR_IMPORTS", 0)
    assert outcome(CachedWorkspace(config, None)) == expected


def test_an_edit_goes_on_from_what_workers_have_stored(programs):
    config = Config([str(programs)], list(CHECK_CODES), workers=2)
    before = outcome(CachedWorkspace(config, ""))
    write(programs, {"step6.py": "import step5\nstep5.relay(1)"})
    for workers in 2, 1:
        after = outcome(CachedWorkspace(config._replace(workers=workers), ""))
        assert before != after == outcome(Workspace(config))
        write(programs, {"step3.py": "def relay(order): ..."})


def test_workers_import_nothing_of_the_project(tmp_path):
    trap = "open('ran', 'w')\n"
    write(tmp_path, {f"{name}.py": trap for name in ("pickle", "mypy", "signal", "queue")})
    write(tmp_path, {"a.py": "import enum\nclass E(enum.Enum):\n    A = 1\nE['B']"})
    done = run(tmp_path, "casewise", "check", "--workers", "2")
    assert [error.code for error in errors_in(done.stdout)] == ["invalid-lookup"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("count", ["0", "-1", "two", "1000"])
def test_a_wrong_number_of_workers(tmp_path, count):
    done = run(tmp_path, "casewise", "check", "--workers", count)
    assert done.returncode == 2 and "takes a number from 1 to" in done.stderr


def test_a_worker_that_dies_is_no_pass(programs, monkeypatch):
    run_job = Crew.run
    monkeypatch.setattr(Crew, "run", lambda crew, *job: crew._processes[1].kill() or run_job(crew, *job))
    with pytest.raises(CasewiseError, match="a worker stopped with status"):
        CachedWorkspace(Config([str(programs)], list(CHECK_CODES), workers=2), None).findings()


@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
def test_workers_end_with_the_command(tmp_path):
    write(tmp_path, {f"m{n}.py": "def f(x):\n    return x\n" * 2000 for n in range(200)})
    command = [sys.executable, "-m", "casewise", "check", "--workers", "2"]
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, env=environment
    ) as process:
        assert any("batches.remote" in line for line in process.stderr)
        process.send_signal(signal.SIGKILL)
        assert "Traceback" not in process.stderr.read()  # which ends once no worker holds the pipe
