"""`casewise compare`, on classes that javac compiled and on a schema that protoc did."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from casewise.cli import main
from casewise.rules import DRIFT
from casewise.rules.explain import page
from support import ROOT, errors_in, protoc, run, write

PROTO = """
syntax = "proto3";
package paint;
enum Color { COLOR_UNSPECIFIED = 0; COLOR_RED = 1; COLOR_GREEN = 2; COLOR_BLUE = 5; }
message Can { enum Size { UnknownSize = 0; SMALL = 1; LARGE = 2; } Color color = 1; }
"""
HEAD = "import enum\nfrom enum import Enum, IntEnum, auto\nimport paint_pb2 as pb\n"
J = "jvm.org.shop.Originals"


def enum(name, members, *more, base="Enum"):
    """`members` are names, or `NAME=value`."""
    body = [one if "=" in one else f"{one} = {at}" for at, one in enumerate(members.split())]
    return "\n    ".join([f"class {name}({base}):", *more[:1], *body, *more[1:]]) + "\n"


def method(body, name, members, **options):
    return enum(name, members, "pass", f"def convert(self, jvm, given): {body}", **options)


LACKS = "it lacks FINISHED"
THREE, SWAPPED, SPEEDS = (
    "CREATED RUNNING FAILED",
    "RUNNING CREATED FAILED FINISHED",
    "SLOW=10 FAST=21 WARP=30",
)
RENUMBERED = "it numbers RUNNING 0 instead of 1, CREATED 1 instead of 0"
# What each class is said to differ in. None if it pairs and agrees, and "unpaired" if it does not pair.
CASES = {
    "namesake": (enum("Status", THREE), LACKS),
    "whole copy": (enum("Status", SWAPPED), None),
    "extra": (enum("Status", f"{THREE} PAUSED"), f"{LACKS}; only it has PAUSED"),
    "alias": (enum("Status", f"{SWAPPED} DONE=FINISHED"), None),
    "other case": (enum("Status", "Created Running Failed Finished"), None),
    "name in the value": (enum("Status", f"{THREE} DONE='FINISHED'"), None),
    "named in code": (
        method(f"return getattr({J}.Status, self.name)", "State", "CREATED FAILED"),
        "it lacks RUNNING, FINISHED",
    ),
    "named in a docstring": (enum("State", THREE, '"""See org.shop.Originals$Status."""'), LACKS),
    "named and unlike": (
        enum("Status", "OLD", '"org.shop.Originals.Status"'),
        "it lacks CREATED, RUNNING, FAILED, FINISHED; only it has OLD",
    ),
    "names what it converts to": (
        method(f"return {J}.Status.FAILED", "Verdict", "GOOD BAD FAILED"),
        "unpaired",
    ),
    "names another class": (method("return jvm.com.other.Status", "Status", THREE), "unpaired"),
    "unrelated namesake": (enum("TimeType", "LOCAL_DATE LOCAL_TIME EVENT"), "unpaired"),
    "telling members": (
        enum("Policy", "KEEP_FIRST_ROW KEEP_LAST_ROW DROP_ALL_ROWS FAIL_ON_CLASH"),
        "it lacks ASK_THE_USER",
    ),
    "common members": (enum("Period", "SECOND MINUTE HOUR DAY WEEK"), "unpaired"),
    "one candidate agrees": (enum("Constraint", "PRIMARY UNIQUE FOREIGN"), None),
    "no candidate agrees": (enum("Constraint", "PRIMARY UNIQUE"), "it lacks FOREIGN"),
    "plain class": (enum("Status", THREE, base="object"), LACKS),
    "inherited": (enum("Base", "FINISHED=9", base="") + enum("Status", THREE, base="Base"), None),
    "added below": (enum("Status", THREE, base="") + "Status.FINISHED = 3", None),
    "unpacked": ("class Status:\n    CREATED, RUNNING, FAILED = range(3)", LACKS),
    "decorated": ("from missing import Public\n@Public()\n" + enum("Status", THREE), LACKS),
    "unknown base": ("import missing\n" + enum("Status", THREE, base="missing.StrEnum"), LACKS),
    "functional": (f'Status = Enum("Status", "{THREE}")', LACKS),
    "computed": (enum("Status", THREE, "for name in more(): vars()[name] = name"), "unpaired"),
    "ignored": (enum("Status", THREE).replace(":", ":  # casewise: ignore[enum-drift]", 1), None),
    "translated": (
        method(
            f"return {{self.DONE: {J}.Status.FINISHED, self.FAILED: {J}.Status.FAILED}}",
            "Status",
            f"{THREE} DONE",
        ),
        None,
    ),
    "translated to nothing": (
        method(
            "return {self.OLD: given.OLD, self.FAILED: given.FAILED, self.RUNNING: given.RUNNING}",
            "Status",
            f"{SWAPPED} OLD",
        ),
        "only it has OLD",
    ),
    "from an ordinal": (
        enum("Status", SWAPPED) + "def read(j):\n    at = j.ordinal()\n    return Status(at)",
        RENUMBERED,
    ),
    "to an ordinal": (method(f"return {J}.Status.values()[self.value]", "Status", SWAPPED), RENUMBERED),
    "by position": (
        method("return list(Status)[given.ordinal()]", "Status", "RUNNING FAILED FINISHED CREATED"),
        "it has CREATED out of order",
    ),
    "by name": (method(f"return {J}.Speed.valueOf(self.name)", "Speed", SPEEDS), None),
    "by a getter": (
        method("return Speed(given.getCode())", "Speed", SPEEDS),
        "it numbers FAST 21 instead of 20",
    ),
    "by a look-up": (
        method(f"return {J}.Speed.of(self.value)", "Speed", SPEEDS),
        "it numbers FAST 21 instead of 20",
    ),
    "prefix": (enum("Color", "RED GREEN BLUE"), None),
    "no value": (enum("Size", "UNSET SMALL LARGE") + enum("CanSize", "SMALL LARGE"), None),
    "constants of the schema": (
        enum("Hue", "WARM=pb.COLOR_RED CALM=pb.Color.Value('COLOR_GREEN')", base=""),
        "it lacks COLOR_BLUE",
    ),
    "numbers by accident": (enum("Color", "RED=1 GREEN=2 BLUE=3"), None),
    "passed as numbers": (
        enum("Color", "RED=1 GREEN=2 BLUE=3", base="IntEnum"),
        "it numbers BLUE 3 instead of 5",
    ),
    "from a field": (
        enum("Color", "RED=1 GREEN=2 BLUE=3") + "def read(can: pb.Can): return Color(can.color)",
        "it numbers BLUE 3 instead of 5",
    ),
    "beside the copy": (enum("Status", THREE) + enum("JobState", SWAPPED), None),
    "defaults are no placeholders": (
        method("return pb.Color", "Client", "DEFAULT_PORT DEFAULT_WAIT", base=""),
        "unpaired",
    ),
    "a subset by its name": (
        enum("FinalStatus", "FAILED FINISHED") + enum("FixedCanSize", "SMALL"),
        "unpaired",
    ),
}


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    if not shutil.which("javac"):
        pytest.skip("needs a JDK on PATH")
    folder = tmp_path_factory.mktemp("originals")
    subprocess.run(["javac", "-d", folder, Path(__file__).parent / "Originals.java"], check=True)
    write(folder, {"paint.proto": PROTO})
    protoc(folder, "paint.proto", stubs=None)
    (folder / "paint.proto").unlink()
    return folder


@pytest.fixture
def compare(originals, tmp_path, monkeypatch, capsys):
    """Writes the files, and gives the status and all that was printed."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(originals / "paint_pb2.py", tmp_path)

    def status_and_output(files, *arguments):
        write(tmp_path, files)
        status = main(["compare", "--with", str(originals), *arguments])
        return status, "".join(capsys.readouterr())

    return status_and_output


@pytest.mark.parametrize(("code", "expected"), CASES.values(), ids=CASES)
def test_a_class(compare, code, expected):
    status, printed = compare({"a.py": HEAD + code}, "-v")
    found = [error.message.partition(": ")[2] for error in errors_in(printed)]
    if expected == "unpaired":
        assert (status, found) == (2, []), printed
        assert "is unpaired" in printed
    else:
        assert (status, found) == ((1, [expected]) if expected else (0, [])), printed


@pytest.mark.parametrize(
    ("setting", "status", "said"),
    [
        ('"pkg.a.State" = "Originals.Status"', 1, LACKS),
        ('State = { of = "org.shop.Originals$Status", subset = true }', 0, "a subset of org.shop"),
        ("Speed = { subset = true }\nState = false", 0, "State is unpaired: the settings say so"),
        ('State = "org.shop.Gone"', 2, "no source has the enum org.shop.Gone"),
        ('pkg.a.State = "Status"', 2, "a key with dots needs quotes"),
        ('Gone = "Status"', 0, 'no class is named "Gone"'),
    ],
)
def test_the_setting(compare, setting, status, said):
    code = HEAD + enum("State", THREE) + enum("Speed", "SLOW FAST WARP")
    found, printed = compare(
        {"pkg/a.py": code, "pyproject.toml": f"[tool.casewise.mirrors]\n{setting}"}, "-v"
    )
    assert (found, said in printed) == (status, True), printed


def test_a_file_that_cannot_be_read_fails_the_run_and_the_others_are_compared(compare):
    status, printed = compare({"a.py": HEAD + enum("Status", THREE), "b.py": "def"})
    assert (status, [error.code for error in errors_in(printed)]) == (2, [DRIFT, "syntax"])


@pytest.mark.parametrize("name", ["bad.proto", "bad.jar", "bad_pb2.py", "bad.desc"])
def test_so_does_a_source_that_cannot_be_read(tmp_path, name):
    write(
        tmp_path,
        {"a.py": HEAD + enum("Color", "RED GREEN"), "in/paint.proto": PROTO, f"in/{name}": "message {"},
    )
    done = run(tmp_path, "casewise", "compare", "a.py", "--with", "in")
    found = [(error.file, error.code) for error in errors_in(done.stdout)]
    assert (done.returncode, found) == (2, [("a.py", DRIFT), (f"in/{name}", "syntax")])
    assert name in run(tmp_path, "casewise", "compare", "a.py", "--with", f"in/{name}").stderr


def test_a_path_may_follow_the_sources(compare):
    files = {"pkg/a.py": HEAD + enum("Status", SWAPPED), "old/a.py": HEAD + enum("Status", THREE)}
    assert (compare(files, "pkg")[0], compare({}, "old/a.py")[0], compare({}, "--exclude", "old")[0]) == (
        0,
        1,
        0,
    )


@pytest.mark.parametrize("style", ["json", "sarif", "gitlab"])
def test_a_document_stays_whole_beside_the_pairs(originals, tmp_path, style):
    write(tmp_path, {"a.py": HEAD + enum("Status", THREE)})
    done = run(tmp_path, "casewise", "compare", "a.py", "--with", originals, "-v", "--output", style)
    assert (done.returncode, LACKS in str(json.loads(done.stdout)), "is paired" in done.stderr) == (
        1,
        True,
        True,
    )


def test_check_does_not_call_the_comment_unused(tmp_path):
    write(tmp_path, {"a.py": "import enum\n" + CASES["ignored"][0]})
    assert run(tmp_path, "casewise", "check", "--enable", "unused-ignore").returncode == 0


def test_the_examples_of_the_page_and_of_the_docs(tmp_path):
    assert page(DRIFT) in run(tmp_path, "casewise", "explain", DRIFT).stdout
    schema = re.search(r"Given `(.*?)`", page(DRIFT))[1]
    wrong, mended, setting = re.findall(r"```\w+\n(.*?)```", page(DRIFT), re.DOTALL)
    write(tmp_path, {"paint.proto": f'syntax = "proto2"; package paint; {schema}'})

    def printed(files):
        write(tmp_path, files)
        return run(tmp_path, "casewise", "compare", "colors.py", "--with", "paint.proto").stdout

    (error,) = errors_in(shown := printed({"colors.py": f"import enum\n\n\n{wrong}"}))
    assert f"# error: {error.message}\n" in wrong
    assert shown in (ROOT / "docs" / "compare.md").read_text()
    assert printed({"colors.py": f"import enum\n{mended}"}).startswith("No errors")
    assert printed({"colors.py": f"import enum\n{wrong}", "pyproject.toml": setting}).startswith("No errors")
