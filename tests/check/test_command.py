"""Settings, output and bad input."""

import json
import os
import pty
import subprocess
import sys

import pytest

from support import check, errors_in, places, run, write

MISTAKE = 'from shop_pb2 import Order\ndef f(o: Order):\n    return "é", o.HasField("crad")\n'
PARTIAL = 'from shop_pb2 import Order\ndef f(o: Order):\n    return {"email": 1}[o.WhichOneof("contact")]\n'
COMMAND = [sys.executable, "-m", "casewise", "check"]


@pytest.fixture
def folder(project):
    folder = project(None)
    write(folder, {"a.py": MISTAKE})
    return folder


def files_with_errors(folder, *arguments):
    return [error.file for error in check(folder, *arguments)]


def test_text_and_exit_status(folder):
    done = run(folder, "casewise", "check", "a.py")
    assert done.returncode == 1
    assert done.stdout == (
        'a.py:3:28: error: Order has no field "crad"; did you mean "card"?  [invalid-lookup]\n'
        "Found 1 error in 1 file (checked 1 file, read 1 schema)\n"
    )
    assert run(folder, "casewise", "check", "--disable", "invalid-lookup", ".").returncode == 0


def test_json(folder):
    report = json.loads(run(folder, "casewise", "check", "--output", "json", "a.py").stdout)
    place = {"file": "a.py", "line": 3, "column": 28, "end_line": 3, "end_column": 34}
    assert report["findings"][0].items() >= (place | {"code": "invalid-lookup"}).items()
    assert (report["files_checked"], report["schemas_read"]) == (1, 1)


def test_names_and_strings_stay_text(folder):
    name = "x\n::warning ,y%.py"
    (folder / "a.py").unlink()
    write(folder, {name: MISTAKE.replace("crad", r"%0A\n::error::\x1b[2J")})
    annotation, _ = run(folder, "casewise", "check", "--output", "github", ".").stdout.splitlines()
    assert annotation.startswith("::error file=x%0A%3A%3Awarning %2Cy%25.py,line=3,")
    assert r'"%250A\n::error::\u001b[2J"' in annotation
    assert len(run(folder, "casewise", "check", ".").stdout.splitlines()) == 2
    (folder / name).rename(folder / "::error::.py")
    assert run(folder, "casewise", "check").stdout.startswith("./::error::.py:3:")


def test_a_terminal_gets_colour_and_the_source(folder):
    reader, writer = pty.openpty()
    subprocess.run(
        [*COMMAND, "a.py"], cwd=folder, stdout=writer, env={**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    )
    shown = os.read(reader, 4096).decode().splitlines()
    assert "\x1b[1;31merror:" in shown[0]
    assert 'return "é", o.HasField("crad")' in shown[1]
    assert shown[2].startswith(f"{' ' * 27}\x1b[1;31m^~~~~~\x1b")


def test_settings_and_the_options_that_override_them(folder):
    settings = (
        '[tool.casewise]\nenable = ["missing-case"]\ndisable = ["invalid-lookup"]\nexclude = ["old/"]\n'
    )
    write(
        folder, {"pyproject.toml": b"\xef\xbb\xbf" + settings.encode(), "b.py": PARTIAL, "old/c.py": PARTIAL}
    )
    assert files_with_errors(folder) == ["b.py"]
    assert "no Python file" in run(folder, "casewise", "check", "old/c.py").stderr
    assert files_with_errors(folder, "--enable", "invalid-lookup", "--exclude", "b.py", ".") == ["a.py"]


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["missing.py"], "", "missing.py: no such file"),
        (["--enable", "wrong-arms", "."], "", 'did you mean "wrong-arm"'),
        (["--python", "nowhere", "."], "", "nowhere: no such interpreter"),
        (["."], "[tool.casewise]\nexcludes = []", 'no setting "excludes"; did you mean "exclude"'),
        (["."], '[tool.casewise]\nenable = "missing-case"', '"enable" must be a list of strings'),
        (["."], "[tool.casewise.overrides]\npaths = ['a']", "as [[tool.casewise.overrides]]"),
        (["."], "[[tool.casewise.overrides]]\nenable = []", 'with "paths"'),
        (["."], "[[tool.casewise.overrides]]\npaths = 'a'", '"paths" must be a list of strings'),
        (["."], "[[tool.casewise.overrides]]\npaths = ['a']\nenable = ['x']", 'there is no code "x"'),
        (["."], "[tool.casewise]\nbaseline = 'gone.json'", "gone.json: there is no such baseline"),
        (["--write-baseline"], "", "needs --baseline FILE"),
        (["--write-baseline", "--baseline", "no/b.json"], "", "b.json: cannot be written"),
        (["--diff", "--output", "json"], "", "--diff does not go with"),
        (["-"], "", "name it with --stdin-filename"),
        (["--stdin-filename", "b.py", "a.py"], "", "no other path"),
        (["."], "[tool.casewise", "pyproject.toml: Expected"),
        (["."], "[tool.casewise]".encode("utf-16"), "pyproject.toml: not in UTF-8"),
        (["."], '[tool.casewise]\npython = "a\\u0000"', '"python" must be a string with a path'),
        (["."], "[tool.casewise]\nexclude = ['[']", 'pyproject.toml: exclude: "[" is no valid pattern'),
        (
            ["."],
            "[tool.casewise]\nproto-path = ['~/gone']",
            f"proto-path: {os.path.expanduser('~/gone')}: no",
        ),
        pytest.param(["."], f"[tool.casewise]\n{'a.' * 100_000}a = 1", "limit of 100 parts", id="long key"),
        pytest.param(["."], f"[tool.casewise]\n#{' ' * 2**20}", "limit of 1 MiB", id="large"),
    ],
)
def test_a_bad_setting_is_a_clear_error(folder, arguments, settings, cause):
    write(folder, {"pyproject.toml": settings})
    done = run(folder, "casewise", "check", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_rules_by_path(folder):
    settings = """
        [[tool.casewise.overrides]]
        paths = ["old/", "!old/core/"]
        disable = ["invalid-lookup"]
        [[tool.casewise.overrides]]
        paths = ["*_new.py"]
        enable = ["invalid-lookup", "missing-case"]
    """
    files = {"old/deep/b.py": MISTAKE, "old/c_new.py": MISTAKE, "d_new.py": PARTIAL, "e.py": PARTIAL}
    write(folder, {"pyproject.toml": settings, "old/core/f.py": MISTAKE, **files})
    assert files_with_errors(folder) == ["a.py", "d_new.py", "old/c_new.py", "old/core/f.py"]
    assert files_with_errors(folder / "old", "--enable", "invalid-lookup", "deep") == ["deep/b.py"]


@pytest.mark.parametrize("name", ["a.py", "new.py", "new/folder/script"])
def test_piped_text(folder, name):
    done = run(folder, "casewise", "check", "--stdin-filename", name, input=f"\n{MISTAKE}", encoding="utf-8")
    assert (done.returncode, places(errors_in(done.stdout))) == (1, [(name, 4, "invalid-lookup")])


def test_statistics(folder):
    write(folder, {"b.py": MISTAKE, "c.py": PARTIAL, "d.py": "import gone_pb2"})
    done = run(folder, "casewise", "check", "--statistics", "--enable", "missing-case")
    unchecked, *counts, _ = done.stdout.splitlines()
    assert (done.returncode, counts) == (2, ["2  invalid-lookup", "1  missing-case", "1  missing-schema"])
    assert unchecked.startswith("d.py:1:1: error: Cannot find")
    report = json.loads(run(folder, "casewise", "check", "--statistics", "--output", "json").stdout)
    assert report["statistics"] == {"invalid-lookup": 2, "missing-schema": 1}


def test_a_terminal_gets_progress(folder):
    program = (
        "import casewise.progress as p, casewise.cli as c; p._QUIET_SECONDS = 0; c.main(['check', 'a.py'])"
    )
    reader, writer = pty.openpty()
    done = subprocess.run([sys.executable, "-c", program], cwd=folder, stdout=subprocess.PIPE, stderr=writer)
    assert os.read(reader, 4096) == b"\r\x1b[KReading 0/1\r\x1b[K\r\x1b[KChecking 0/1\r\x1b[K"
    assert done.stdout.startswith(b"a.py:3:28")


def test_what_is_skipped(folder):
    skipped = ["built/x.py", "env/x.py", "sub/scratch.py", "x_pb2_grpc.py"]
    write(folder, dict.fromkeys([*skipped, "sub/kept.py"], MISTAKE))
    write(
        folder,
        {".gitignore": "built/\n*_pb2.py\n[\n", "sub/.gitignore": "*.py\n!kept.py", "env/pyvenv.cfg": ""},
    )
    (folder / "sub" / "loop").symlink_to(folder)
    (folder / "self.py").symlink_to("self.py")
    assert files_with_errors(folder) == ["a.py", "sub/kept.py"]
    assert files_with_errors(folder, "built", "sub/scratch.py") == ["built/x.py", "sub/scratch.py"]


@pytest.mark.parametrize(
    ("comment", "is_silent"),
    [
        ("# type: ignore[invalid-lookup]", True),
        ("# type: ignore", True),
        ("# noqa  # casewise: ignore[wrong-arm, invalid-lookup]", True),
        ("# type: ignore[arg-type]", False),
        (', "# type: ignore"', False),
    ],
)
def test_ignore_comments(folder, comment, is_silent):
    write(folder, {"a.py": f"{MISTAKE.rstrip()}  {comment}\n"})
    assert (check(folder) == []) == is_silent


@pytest.mark.parametrize(
    "saved",
    [
        f"\ufeff#\n{MISTAKE}".encode(),
        f"#\n{MISTAKE}".replace("\n", "\r\n").encode(),
        f"#\n{MISTAKE}".replace("\n", "\r").encode(),
        f"# coding: latin-1\n{MISTAKE}".encode("latin-1"),
        f"#\f\n{MISTAKE}".replace("from shop_pb2 import Order", "from  shop_pb2  import(Order)").encode(),
    ],
    ids=["bom", "crlf", "cr", "latin-1", "spacing"],
)
def test_a_file_as_people_save_it(folder, saved):
    schema = (folder / "shop_pb2.py").read_bytes()
    write(folder, {"a.py": saved, "shop_pb2.py": b"\xef\xbb\xbf" + schema.replace(b"\n", b"\r\n")})
    assert run(folder, "casewise", "check", ".").stdout.startswith("a.py:4:28: error: Order has no field")


def test_the_rest_is_checked_when_some_files_cannot_be(folder):
    write(folder, {"broken.py": "x = 1\ndef f(:\n", "binary.py": b"\xff\x00", "legacy_pb2.py": "x = 1"})
    done = run(folder, "casewise", "check", ".")
    assert done.returncode == 2
    starts = [
        "a.py:3:28: error",
        "binary.py:1:1: error: Cannot check",
        "broken.py:2:",
    ]
    assert [
        line[: len(start)] for line, start in zip(done.stdout.splitlines(), starts, strict=False)
    ] == starts
    assert done.stdout.endswith("2 files could not be checked)\n")


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("b.py", "x = 1\ny = 2  # \0\n", "b.py:2:1"),
        ("b.ipynb", '{"cells": [{"cell_type": "code", "source": "if x: !ls"}]}', "b.ipynb:cell 1:1:"),
    ],
)
def test_what_python_refuses_and_the_parser_would_not(folder, name, text, place):
    write(folder, {name: text})
    done = run(folder, "casewise", "check", name)
    assert (done.returncode, done.stdout.startswith(place), done.stderr) == (2, True, "")


def test_the_pyproject_of_other_tools_may_be_a_template(folder):
    write(folder, {"pyproject.toml": "[project]\nname = {{ name }}"})
    assert run(folder, "casewise", "check").returncode == 1


def test_a_ladder_of_5000_branches(folder):
    rungs = "".join(f"    elif n == {n}:\n        o.id = 'x'\n" for n in range(5000))
    start = 'from shop_pb2 import Order\ndef f(o: Order, n):\n    if o.HasField("card"):\n        return\n'
    write(folder, {"a.py": f"{start}{rungs}    return o.card.number\n"})
    assert places(check(folder)) == [("a.py", 10005, "wrong-arm")]


@pytest.mark.parametrize(
    "expression",
    [
        "(" * 200_000 + "o" + ")" * 200_000,
        "o" + ".a" * 15_000_000,
        "o" + " + o" * 20_000,
        "not " * 500_000 + "o",
    ],
    ids=["brackets", "attributes", "sums", "negations"],
)
def test_deep_nesting_is_refused(folder, expression):
    write(folder, {"deep.py": f"{MISTAKE}    x = {expression}\n"})
    done = run(folder, "casewise", "check", ".", timeout=120)
    assert done.returncode == 2
    assert done.stdout.startswith("a.py:3:28")
    assert "deep.py:" in done.stdout
    assert "nested" in done.stdout  # we, the parser and the tokenizer each word it differently


def test_a_long_chain_at_the_top_level_costs_only_its_file(folder):
    write(folder, {"deep.py": "x = o" + ".a" * 20_000})
    for cache in (["--no-cache"], []):
        found = errors_in(run(folder, "casewise", "check", *cache).stdout)
        assert [(one.file, one.code) for one in found] == [("a.py", "invalid-lookup"), ("deep.py", "syntax")]


def test_a_closed_pipe(folder):
    process = subprocess.Popen([*COMMAND, "."], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)
