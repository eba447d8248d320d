"""A baseline hides the findings that it records, and no others."""

import ast
import json
import shutil
import subprocess

import pytest

from rules.folders import copy_cases
from support import check, errors_in, places, run, write

CODE = """\
from shop_pb2 import Order
class Shop:
    def pay(self, o: Order):
        if o.HasField("bank"):
            print("paid by", o.card.number)
        return o.HasField('crad')
"""
# As version 1 has it. Every later release must take this very text.
RECORDED = """\
{
  "format": "casewise-baseline",
  "version": 1,
  "findings": [
    {"file": "a.py", "function": "Shop.pay", "code": "invalid-lookup", "subject": "crad", "statement": "798ca3d7"},
    {"file": "a.py", "function": "Shop.pay", "code": "wrong-arm", "subject": "o card", "statement": "026d8696"},
    null
  ]
}
"""  # noqa: E501
USE = ("--baseline", "known.json")
RECORD = (*USE, "--write-baseline")


@pytest.fixture
def folder(project):
    folder = project(None)
    write(folder, {"a.py": CODE, "known.json": RECORDED})
    return folder


def casewise(folder, *arguments):
    return run(folder, "casewise", "check", *arguments)


def recorded(folder):
    entries = json.loads((folder / "known.json").read_text())["findings"]
    return [(entry["file"], entry["code"]) for entry in entries if entry]


def test_recording_and_hiding(folder):
    (folder / "known.json").unlink()
    shutil.rmtree(folder / "buf")  # its files would be counted
    for arguments in (RECORD, USE):
        done = casewise(folder, *arguments)
        assert (done.returncode, (folder / "known.json").read_bytes()) == (0, RECORDED.encode())
        assert (
            done.stdout == "No new errors found (checked 1 file, read 1 schema; 2 errors in the baseline)\n"
        )


def test_entries_survive_moves_edits_and_renaming(folder):
    for text in (
        f"\n\ndef first(): pass\n{CODE}".replace("'crad'", '\n"crad",\n'),
        CODE.replace("paid by", "settled by"),
        CODE.replace("pay", "settle"),
    ):
        write(folder, {"a.py": text})
        assert check(folder, *USE) == []


def test_entries_survive_formatters(project):
    folder = project(None)
    files = copy_cases(folder)
    casewise(folder, *RECORD)
    before = (folder / "known.json").read_text()
    assert len(recorded(folder)) > 100
    for path in files:
        path.write_text(ast.unparse(ast.parse(path.read_text())))
    assert (
        run(folder, "ruff", "format", "--isolated", "--no-cache", "--line-length=24", *files).returncode == 0
    )
    casewise(folder, *RECORD)
    assert set(before.splitlines()) <= set((folder / "known.json").read_text().splitlines())


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (CODE.replace("        if", "        print(o.HasField('crad'))\n        if"), 4),
        (CODE.replace("        return", "        o.HasField('crad')\n        return"), 7),
        (CODE.replace("crad", "bnak"), 6),
        (CODE.replace("crad", "card") + "def other(o: Order):\n    return o.HasField('crad')\n", 8),
    ],
    ids=["before it", "the same again", "in its place", "in another function"],
)
def test_a_new_finding_of_the_same_kind_fails(folder, text, line):
    write(folder, {"a.py": text})
    assert places(check(folder, *USE)) == [("a.py", line, "invalid-lookup")]


def test_unchecked_code_is_never_hidden_and_keeps_its_entries(folder):
    write(folder, {"b.py": "def f(:\n", "a.py": CODE.replace("shop_pb2", "gone_pb2")})
    done = casewise(folder, *RECORD)
    assert (done.returncode, (folder / "known.json").read_text()) == (2, RECORDED)
    forged = {
        "file": "a.py",
        "function": "",
        "code": "missing-schema",
        "subject": "gone_pb2",
        "statement": "",
    }
    write(folder, {"known.json": RECORDED.replace("null", json.dumps(forged))})
    done = casewise(folder, *USE)
    assert (done.returncode, [one.code for one in errors_in(done.stdout)]) == (
        2,
        ["missing-schema", "syntax"],
    )


def test_recording_replaces_only_what_was_checked(folder):
    write(folder, {"b.py": CODE, "c.py": CODE})
    casewise(folder, *RECORD)
    write(folder, {"a.py": "", "b.py": ""})
    (folder / "c.py").unlink()
    casewise(folder, *RECORD, "--disable", "wrong-arm", "a.py")
    assert recorded(folder) == [("a.py", "wrong-arm"), ("b.py", "invalid-lookup"), ("b.py", "wrong-arm")]


def test_the_setting_holds_from_any_folder_of_any_checkout(folder, tmp_path_factory):
    write(folder, {"pyproject.toml": '[tool.casewise]\nbaseline = "known.json"\n', "sub/b.py": ""})
    copy = shutil.copytree(folder, tmp_path_factory.mktemp("checkout"), dirs_exist_ok=True)
    assert check(copy / "sub", "..") == []
    assert len(check(copy, "--no-baseline")) == 2


def test_fix_leaves_what_it_hides(folder):
    write(folder, {"b.py": CODE})
    casewise(folder, *USE, "--fix")
    assert [(folder / name).read_text() for name in ("a.py", "b.py")] == [CODE, CODE.replace("crad", "card")]


def test_two_branches_merge(folder):
    for side, name in (("ours", "0.py"), ("theirs", "z.py")):
        write(folder, {name: CODE, side: RECORDED})
        casewise(folder, "--baseline", side, "--write-baseline", name)
    subprocess.run(["git", "merge-file", "ours", "known.json", "theirs"], cwd=folder, check=True)
    assert check(folder, "--baseline", "ours") == []


def test_a_baseline_as_editors_save_it(folder):
    reformatted = json.dumps(json.loads(RECORDED), indent=4, sort_keys=True).replace("\n", "\r\n")
    write(folder, {"known.json": reformatted.encode("utf-8-sig")})
    assert check(folder, *USE) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CODE, "cannot be read as a baseline"),
        (RECORDED[:-20], "cannot be read as a baseline"),
        (RECORDED.replace("    null", "<<<<<<< HEAD\n"), "merge conflict"),
        ('{"name": "package"}', "is no baseline"),
        (RECORDED.replace('"version": 1', '"version": 2'), "needs a newer casewise"),
        (RECORDED.replace('"crad"', "1"), "entry 1 needs a string"),
    ],
    ids=["code", "cut short", "conflict", "other JSON", "newer", "bad entry"],
)
def test_a_bad_baseline_is_an_error_and_is_not_overwritten(folder, text, cause):
    write(folder, {"known.json": text})
    done = casewise(folder, *RECORD)
    assert (done.returncode, (folder / "known.json").read_text()) == (2, text)
    assert "known.json: " in done.stderr
    assert cause in done.stderr
