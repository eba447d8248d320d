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
from casewise.workspace.batches import crew, planning
from casewise.workspace.batches.crew import Crew
from casewise.workspace.cache.cached import CachedWorkspace
from casewise.workspace.config import Config
from casewise.workspace.workspace import Workspace
from support import errors_in, run, write
from workspace.test_edits import CALLS

MISTAKE = {"a.py": "import enum\nclass E(enum.Enum):\n    A = 1\nE['B']"}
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


@pytest.mark.parametrize(("newcomer", "is_stored"), [("scratch", True), ("step3.pyi", False)])
def test_a_file_that_appears_during_a_run(programs, monkeypatch, newcomer, is_stored):
    """Folders above a project, such as the temporary one, change all the time."""
    workspace = CachedWorkspace(Config([str(programs)], list(CHECK_CODES), workers=2), "")
    workspace._finder.find("shop_pb2", str(programs / "step0.py"))
    write(programs, {newcomer: ""})
    workspace.findings()
    assert bool(list(programs.rglob("*.run"))) == is_stored


def test_workers_import_nothing_of_the_project(tmp_path):
    trap = "open('ran', 'w')\n"
    write(tmp_path, {f"{name}.py": trap for name in ("pickle", "mypy", "signal", "queue")})
    write(tmp_path, MISTAKE)
    done = run(tmp_path, "casewise", "check", "--workers", "2")
    assert [error.code for error in errors_in(done.stdout)] == ["invalid-lookup"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("count", ["0", "-1", "two", "1000"])
def test_a_wrong_number_of_workers(tmp_path, count):
    done = run(tmp_path, "casewise", "check", "--workers", count)
    assert done.returncode == 2 and "takes a number from 1 to" in done.stderr


def test_a_worker_that_dies_is_no_pass(programs, monkeypatch):
    run_job = Crew.run
    monkeypatch.setattr(Crew, "run", lambda self, *job: self._processes[1].kill() or run_job(self, *job))
    with pytest.raises(CasewiseError, match="a worker stopped with status"):
        CachedWorkspace(Config([str(programs)], list(CHECK_CODES), workers=2), None).findings()


def test_an_interpreter_that_prints_as_it_starts(tmp_path, monkeypatch):
    """A `sitecustomize` or a `.pth` file may."""
    write(tmp_path, MISTAKE)
    monkeypatch.setattr(crew, "_START", f"print('banner', end='', flush=True); {crew._START}")
    config = Config([str(tmp_path)], list(CHECK_CODES), workers=2)
    assert [finding.code for finding in CachedWorkspace(config, None).findings()] == ["invalid-lookup"]


def test_a_message_that_cannot_be_read_is_no_endless_wait(tmp_path, monkeypatch):
    write(tmp_path, MISTAKE)
    garbling = "import pickle; pickle.dump = lambda _, pipe, *rest: pipe.write(b'Inot a number\\n')"
    monkeypatch.setattr(crew, "_START", f"{garbling}; {crew._START}")
    with pytest.raises(CasewiseError, match="a worker stopped with status"):
        CachedWorkspace(Config([str(tmp_path)], list(CHECK_CODES), workers=2), None).findings()


def test_where_no_process_can_start_the_command_works_alone(tmp_path, monkeypatch):
    write(tmp_path, MISTAKE)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    config = Config([str(tmp_path)], list(CHECK_CODES), workers=2)
    assert [finding.code for finding in CachedWorkspace(config, None).findings()] == ["invalid-lookup"]


@pytest.mark.skipif(os.name == "nt", reason="it closes descriptors before the start")
def test_with_standard_input_and_error_closed(tmp_path):
    write(tmp_path, MISTAKE)
    done = run(tmp_path, "casewise", "check", "--workers", "2", preexec_fn=lambda: [os.close(0), os.close(2)])
    assert [error.code for error in errors_in(done.stdout)] == ["invalid-lookup"]


@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
def test_an_interrupt_while_the_workers_start(tmp_path):
    write(tmp_path, MISTAKE)
    command = [sys.executable, "-m", "casewise", "check", "--no-cache", "--workers", "2"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any("mypy" in line for line in process.stderr)  # only a worker imports it
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130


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
