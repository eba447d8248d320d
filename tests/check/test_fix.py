"""`--fix` and `--diff` on files as people save them."""

import json
import os
import random
import signal
import subprocess
import sys

import pytest

from rules.folders import copy_cases
from support import PROTOC_PYTHON, check, errors_in, places, run, write

BEFORE = """\
# a comment
from shop_pb2 import Order
def paid_by(o: Order):
    if "é" and o.card is None:  # the first
        return o.WhichOneof("paymnt") == "bnak"
    return o.HasField("crad")"""
AFTER = """\
# a comment
from shop_pb2 import Order
def paid_by(o: Order):
    if "é" and not o.HasField("card"):  # the first
        return o.WhichOneof("payment") == "bank"
    return o.HasField("card")"""
SAVED = {
    "plain": lambda text: f"{text}\n".encode(),
    "no last line end": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 3).encode(),
    "latin-1": lambda text: f"# coding: latin-1\n{text}".encode("latin-1"),
    "shift-jis": lambda text: f"# coding: shift_jis\n{text}".replace("é", "表").encode("shift_jis"),
    "other separators": lambda text: (
        text.replace("a comment", "\f\x1c\u2028\x85").replace("é", "😀").encode()
    ),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
}


@pytest.fixture
def folder(project):
    folder = project(None)
    write(folder, {"a.py": BEFORE})
    return folder


def fix(folder, *arguments, **options):
    return run(folder, "casewise", "check", "--fix", *arguments, **options)


def raw(folder, *arguments, **options):
    command = [sys.executable, "-m", "casewise", "check", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, **options)


def test_only_the_mistakes_change_and_a_second_run_changes_nothing(project):
    folder = project(None)
    write(folder, {f"{name}.py": save(BEFORE) for name, save in SAVED.items()})
    for summary in (f" fixed {4 * len(SAVED)} errors)\n", ""):
        done = fix(folder)
        assert (done.returncode, done.stdout.partition(";")[2]) == (0, summary), done.stdout + done.stderr
        assert {name: (folder / f"{name}.py").read_bytes() for name in SAVED} == {
            name: save(AFTER) for name, save in SAVED.items()
        }


def test_the_cases_of_all_rules_compile_once_fixed(project):
    folder = project(None)
    files = copy_cases(folder)
    assert json.loads(fix(folder, "--output", "json").stdout)["fixed"] > 50
    for path in files:
        compile(path.read_bytes(), path, "exec")
    assert raw(folder, "--diff").stdout == b""


def test_the_fixed_code_runs(folder):
    program = "from a import *; print([paid_by(Order(**kw)) for kw in ({}, {'bank': {}}, {'card': {}})])"
    write(folder, {"main.py": program})
    assert fix(folder).returncode == 0
    assert run(folder, "main", python=PROTOC_PYTHON).stdout == "[False, True, True]\n"


def test_a_diff_writes_nothing_and_git_applies_it(project):
    folder = project(None)
    names = {f'sub/{name} "é".py': save for name, save in SAVED.items()}
    write(folder, {name: save(BEFORE) for name, save in names.items()})
    done = raw(folder, "--diff", "--fix")
    assert (done.returncode, done.stderr) == (1, b"Would fix 40 errors in 10 files, and leave 0\n")
    assert all((folder / name).read_bytes() == save(BEFORE) for name, save in names.items())
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], cwd=folder, input=done.stdout, check=True)
    assert all((folder / name).read_bytes() == save(AFTER) for name, save in names.items())
    assert (raw(folder, "--diff").returncode, raw(folder, "--diff").stdout) == (0, b"")


def test_a_diff_of_many_hunks_that_add_lines_over_several_rounds(folder):
    lines = ['o.WhichOneof("paymnt") == "bnak"', "o.lines = [Order.Line(\n\n)]", "del o.card", *["pass"] * 5]
    body = "".join(f"    {line}\n" for line in random.Random(1).choices(lines, k=200))
    write(folder, {"a.py": f"from shop_pb2 import Order\ndef f(o: Order):\n{body}"})
    (folder / "b.py").write_bytes((folder / "a.py").read_bytes())
    patch = raw(folder, "--diff", "a.py").stdout
    assert patch.count(b"\n@@") > 1 and b"-    pass" not in patch and b"+    del o.lines[:]" in patch
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], cwd=folder, input=patch, check=True)
    fix(folder, "b.py")
    assert (folder / "a.py").read_bytes() == (folder / "b.py").read_bytes()


def test_what_is_guessed_ignored_or_in_a_notebook_is_left(folder):
    cell = {"cell_type": "code", "source": 'from shop_pb2 import Order\nOrder().HasField("crad")'}
    files = {
        "a.py": 'import shop_pb2\ndef f(x):\n    return x.WhichOneof("payment") == "bnak"\n',
        "b.py": f"# casewise: ignore\n{BEFORE}",
        "c.ipynb": json.dumps({"cells": [cell]}),
    }
    write(folder, files)
    assert [error.file for error in check(folder, "--fix")] == ["a.py", "c.ipynb:cell 1"]
    assert {name: (folder / name).read_text() for name in files} == files


def test_a_type_that_only_some_callers_show_is_a_guess(folder):
    helper = "from shop_pb2 import Order\ndef f(o):\n    return 1 if o.card else 0\nf(Order())\n"
    write(folder, {"a.py": helper, "b.py": f"{helper}def g(x):\n    f(x)\n"})
    fix(folder)
    assert 'HasField("card")' in (folder / "a.py").read_text()
    assert "HasField" not in (folder / "b.py").read_text()


def test_what_remains_is_placed_in_the_fixed_text(folder):
    write(folder, {"a.py": 'from shop_pb2 import Order\no = Order()\no.card is None, o.HasField("zzz")\n'})
    assert fix(folder).stdout.startswith("a.py:3:36: error")


@pytest.mark.skipif(os.name == "nt", reason="modes and links")
def test_a_mode_and_a_link_are_kept(folder):
    (folder / "a.py").chmod(0o750)
    (folder / "link.py").symlink_to("a.py")
    assert fix(folder).returncode == 0
    assert (folder / "link.py").is_symlink()
    assert ((folder / "a.py").read_text(), (folder / "a.py").stat().st_mode & 0o777) == (AFTER, 0o750)


def test_a_read_only_file_keeps_its_findings_and_the_rest_is_fixed(folder):
    write(folder, {"b.py": BEFORE})
    (folder / "a.py").chmod(0o444)
    done = fix(folder)
    assert (done.returncode, done.stderr) == (
        2,
        "casewise: error: cannot fix a.py: cannot be written: it is read-only\n",
    )
    assert {file for file, _, _ in places(errors_in(done.stdout))} == {"a.py"}
    assert [(folder / name).read_text() for name in ("a.py", "b.py")] == [BEFORE, AFTER]


def test_a_name_that_the_encoding_cannot_hold(folder):
    text = "# coding: ascii\nfrom b import Size\nSize['GROSE']\n"
    write(folder, {"a.py": text, "b.py": "import enum\nclass Size(enum.Enum):\n    GRÖSE = 1\n"})
    done = fix(folder)
    assert (done.returncode, (folder / "a.py").read_text()) == (2, text)
    assert "cannot fix a.py: 'ascii' codec" in done.stderr


def run_with(folder, patch):
    program = (
        f"import os, signal, sys\nfrom casewise.cli import main\n{patch}\nsys.exit(main(['check', '--fix']))"
    )
    return subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, text=True)


@pytest.mark.skipif(os.name == "nt", reason="signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_an_interrupt_leaves_the_file_whole(folder, name):
    heed = "signal.signal(signal.SIGINT, signal.default_int_handler)"  # a background job ignores it
    done = run_with(folder, f"{heed}\nos.fsync = lambda _: signal.raise_signal(signal.{name})")
    assert done.returncode == (130 if name == "SIGINT" else -signal.SIGKILL)
    assert (folder / "a.py").read_text() == BEFORE
    assert name == "SIGKILL" or not list(folder.glob(".casewise*"))


def test_a_file_that_is_saved_meanwhile_is_not_overwritten(folder):
    patch = """
from casewise.check.run import Run
save = Run.save
Run.save = lambda *given: open("a.py", "w").write("newer = 1") and save(*given)
"""
    done = run_with(folder, patch)
    assert (done.returncode, (folder / "a.py").read_text()) == (2, "newer = 1")
    assert "a.py: changed while it was being checked" in done.stderr


def test_piped_text_is_fixed_to_standard_output(folder):
    for before, after in ((BEFORE, AFTER), (AFTER, AFTER), ("", "")):
        done = raw(folder, "--fix", "--stdin-filename", "a.py", input=SAVED["crlf"](before))
        assert (done.returncode, done.stdout) == (0, SAVED["crlf"](after))
    assert (folder / "a.py").read_text() == BEFORE


def test_json_carries_the_edits(folder):
    findings = json.loads(run(folder, "casewise", "check", "--output", "json").stdout)["findings"]
    edit = {"line": 6, "column": 24, "end_line": 6, "end_column": 28, "text": "card"}
    assert findings[-1]["fixes"] == [{"title": 'Change "crad" to "card"', "safe": True, "edits": [edit]}]
