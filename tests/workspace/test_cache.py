"""Whatever has changed, and whatever state the cache is in, the findings are those of a fresh run."""

import ast
import os
import random
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from casewise.model.values import Constant, Items, Ref
from casewise.project.checker import Checker
from casewise.rules import CHECK_CODES
from casewise.schema.protoc import Outcome
from casewise.workspace.batches.plain import NotPlain, as_text, from_text
from casewise.workspace.cache.cached import CachedWorkspace
from casewise.workspace.config import Config
from casewise.workspace.texts import Texts
from casewise.workspace.workspace import Workspace
from rules.folders import FOLDERS, copy_cases
from support import ROOT, errors_in, protoc, run, write
from workspace.test_edits import CALLS, EDITS, PROGRAMS, edited

SCHEMA = 'syntax = "proto3"; message M {{ oneof kind {{ int32 a = 1; int32 {} = 2; }} }}'
USER = 'from m_pb2 import M\ndef f(m: M):\n    return m.WhichOneof("kind") == "b"\n'
ENUM = "import enum\nclass Colour(enum.Enum):\n    {} = 1\n"
PAINTER = 'from colours import Colour\nColour["RED"]\n'
PAINTING = {"colours.py": ENUM.format("BLUE"), "a.py": PAINTER}
USUAL_PLACE = {"CASEWISE_CACHE_DIR": ""}


def cached(folder, **settings):
    config = Config([str(folder)], list(CHECK_CODES), **settings)
    workspace = CachedWorkspace(config, "")
    return workspace.findings(), workspace.schemas()


def codes(folder, **settings):
    """From the cache, once they are shown to be those of a fresh run."""
    fresh = Workspace(Config([str(folder)], list(CHECK_CODES), **settings))
    findings, schemas = cached(folder, **settings)
    assert (findings, schemas) == (fresh.findings(), fresh.schemas())
    assert not any("internal error" in finding.message for finding in findings)
    return [finding.code for finding in findings]


def printed(folder, *options, **variables):
    done = run(folder, "casewise", "check", *options, env=USUAL_PLACE | variables)
    return done.returncode, done.stdout, done.stderr


@pytest.fixture(autouse=True)
def own_root(tmp_path):
    (tmp_path / "pyproject.toml").touch()


@pytest.fixture
def analysed(monkeypatch):
    """The names of the files whose functions have been run through."""
    names, run_unit = set(), Checker._run_unit
    monkeypatch.setattr(
        Checker, "_run_unit", lambda *given: names.add(os.path.basename(given[1][0])) or run_unit(*given)
    )
    return names


@pytest.mark.parametrize("program", PROGRAMS)
def test_random_edits_deletions_and_schema_changes(project, program):
    folder = project(None)
    shutil.copytree(CALLS / program, folder, dirs_exist_ok=True)
    paths = [folder / path.relative_to(CALLS / program) for path in sorted((CALLS / program).rglob("*.py"))]
    originals = {path: path.read_text() for path in paths}
    texts, schema = dict(originals), (folder / "shop.proto").read_text()
    dice, seen = random.Random(program), {tuple(codes(folder))}
    for _ in range(EDITS):
        path = dice.choice(paths)
        (action,) = dice.choices(["edit", "undo", "break", "delete", "schema"], [10, 2, 1, 1, 1])
        texts[path] = originals[path] if action == "undo" else edited(edited(texts[path], dice), dice)
        if action == "delete":
            path.unlink(missing_ok=True)
        elif action == "schema":
            field = dice.choice(["card", "email", "first"])
            (folder / "shop.proto").write_text(schema.replace(f" {field} =", f" {field}_2 ="))
            if dice.random() < 0.7:
                protoc(folder, "shop.proto", stubs=None)
        else:
            path.write_text(texts[path] + "\ndef broken(:" * (action == "break"))
        seen.add(tuple(codes(folder)))
    assert len(seen) > 1


@pytest.mark.parametrize("cases", FOLDERS)
def test_the_cases_of_each_rule_are_stored_and_resumed(project, cases, analysed):
    folder = project(None)
    copy_cases(folder, [cases])
    write(folder, {"aside.py": "x = 1"})
    first = cached(folder)
    analysed.clear()
    write(folder, {"aside.py": "x = 2"})
    assert cached(folder) == first
    assert analysed == {"aside.py"}
    dice = random.Random(cases)
    paths = sorted(map(Path, Workspace(Config([str(folder)], [])).files))
    for _ in range(max(1, EDITS // 12)):
        for path in dice.choices(paths, k=2):
            path.write_text(edited(path.read_bytes(), dice), encoding="utf-8")
        codes(folder)


def test_an_edit_redoes_only_what_it_reaches(project, analysed):
    folder = project(None)
    helper = "def size(order):\n    return order.first is None\ndef unit():\n    return 1\n"
    caller = "from shop_pb2 import Order\nfrom helper import size\ndef f():\n    return size(Order())\n"
    write(folder, {"helper.py": helper, "caller.py": caller, "other.py": "from helper import unit\nunit()"})
    assert codes(folder) == ["presence-test"]
    for name, text, redone, found in [
        ("helper.py", f"# A comment\n{helper}", {"helper.py"}, ["presence-test"]),
        ("caller.py", caller.replace("Order()", "1"), {"caller.py", "helper.py"}, []),
        ("caller.py", caller, {"caller.py", "helper.py"}, ["presence-test"]),
    ]:
        write(folder, {name: text})
        analysed.clear()
        cached(folder)
        assert name in analysed and analysed <= redone
        assert codes(folder) == found


def test_a_file_that_comes_or_goes_redoes_only_what_it_reaches(tmp_path, compiled, analysed):
    folder = tmp_path
    # Only this one: beside a schema that cannot be read, as for want of protoc, a deletion starts a cold run.
    write(folder, {"shop_pb2.py": (compiled(None) / "shop_pb2.py").read_bytes()})
    caller = "from shop_pb2 import Order\nfrom helper import size\nsize(Order())\n"
    write(folder, {"helper.py": "def size(order):\n    return order.crad\n", "other.py": "import helper"})
    assert codes(folder) == []
    for change, found in [
        (lambda: write(folder, {"caller.py": caller}), ["unknown-field"]),
        ((folder / "caller.py").unlink, []),
    ]:
        change()
        analysed.clear()
        cached(folder)
        assert analysed - {"caller.py"} == {"helper.py"}
        assert codes(folder) == found


def test_a_namesake_of_a_module_that_shadows_nothing(tmp_path, analysed):
    files = {
        "app/colours.py": ENUM.format("BLUE"),
        "app/a.py": 'from app.colours import Colour\nColour["RED"]',
    }
    write(tmp_path, files)
    assert codes(tmp_path) == ["invalid-lookup"]
    write(tmp_path, {"colours.py": ""})
    analysed.clear()
    cached(tmp_path)
    assert analysed == {"colours.py"}
    write(tmp_path, {"app/colours/__init__.py": ENUM.format("RED")})
    assert codes(tmp_path) == []


def test_a_question_about_all_files_does_not_parse_them_again(tmp_path, compiled, monkeypatch):
    folder = tmp_path
    write(folder, {"shop_pb2.py": (compiled(None) / "shop_pb2.py").read_bytes()})
    guessing = "def f(order):\n    return order.WhichOneof('payment') == '{}'\n"
    write(folder, {f"other{n}.py": "import shop_pb2" for n in range(120)} | {"a.py": guessing.format("cadr")})
    assert codes(folder) == ["impossible-case"]
    write(folder, {"a.py": guessing.format("crad")})
    read, text = set(), Texts.read
    monkeypatch.setattr(Texts, "read", lambda *given: read.add(given[1]) or text(*given))
    cached(folder)
    assert read == {str(folder / "a.py")}
    assert codes(folder) == ["impossible-case"]


def test_a_circle_of_imports_means_the_same_wherever_it_was_entered_first(tmp_path):
    write(
        tmp_path,
        {
            "red.py": ENUM.format("RED"),
            "tan.py": ENUM.format("TAN"),
            "left.py": "from red import *\nfrom right import *",
            "right.py": "from tan import *\nfrom left import *",
            "b.py": PAINTER.replace("colours", "right"),
        },
    )
    for source in "red", "left", "right", "left", "red":
        write(tmp_path, {"a.py": PAINTER.replace("colours", source)})
        assert codes(tmp_path) == ["invalid-lookup"] * (source == "left")  # as when Python runs each


def test_an_edit_that_keeps_the_size_and_the_time(tmp_path):
    write(tmp_path, {"colours.py": ENUM.format("RED"), "a.py": PAINTER})
    assert codes(tmp_path) == []
    status = (tmp_path / "colours.py").stat()
    write(tmp_path, {"colours.py": ENUM.format("TAN")})
    os.utime(tmp_path / "colours.py", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert codes(tmp_path) == ["invalid-lookup"]


@pytest.mark.parametrize("place", ["app", "protos", "app/deep/down"])
def test_a_schema_that_appears_changes_and_goes(tmp_path, place):
    write(tmp_path, {"app/a.py": USER})
    app, proto = tmp_path / "app", f"{place}/m.proto"
    assert codes(app) == ["missing-schema"]
    for arm, found in ("b", []), ("c", ["impossible-case"]), ("", ["missing-schema"]), ("b", []):
        write(tmp_path, {proto: SCHEMA.format(arm)})
        assert codes(app) == found
    (tmp_path / proto).unlink()
    assert codes(app) == ["missing-schema"]


def test_a_proto_that_does_not_compile_is_stored_unless_protoc_had_a_mishap(tmp_path, monkeypatch, analysed):
    write(tmp_path, {"a.py": USER, "m.proto": SCHEMA.format("b")})
    with monkeypatch.context() as patch:
        patch.setattr("casewise.schema.staging.run_protoc", lambda jobs: [Outcome(-9, "killed")] * len(jobs))
        assert [finding.code for finding in cached(tmp_path)[0]] == ["missing-schema"]
    assert codes(tmp_path) == []
    write(tmp_path, {"m.proto": SCHEMA.format(""), "b.py": ""})
    assert codes(tmp_path) == ["missing-schema"]
    write(tmp_path, {"b.py": "x = 1"})
    analysed.clear()
    cached(tmp_path)
    assert analysed == {"b.py"}


def test_an_import_of_a_schema_that_goes(project):
    folder = project(None)
    for text in "import shop_pb2", "", "import lost_pb2", "import shop_pb2":
        write(folder, {"a.py": text})
        assert codes(folder) == ["missing-schema"] * ("lost" in text)


def test_a_broken_schema_behind_an_unchecked_module(tmp_path):
    write(tmp_path, {".gitignore": "helper.py", "helper.py": "M = 1", "bad_pb2.py": "AddSerializedFile(b'"})
    for name, text, not_read in [
        ("a.py", "import helper\nhelper.M()", 0),
        ("helper.py", "from bad_pb2 import M", 1),
        ("a.py", "import helper", 0),
        ("helper.py", "M = 1", 0),
        ("a.py", "import helper\nhelper.M()", 0),
        ("a.py", "import helper", 0),
        ("helper.py", "from bad_pb2 import M", 0),
    ]:
        write(tmp_path, {name: text})
        codes(tmp_path)
        assert len(cached(tmp_path)[1].not_read) == not_read


def test_a_module_with_a_generated_name_that_enters_the_checked_files(tmp_path):
    write(tmp_path, {"a.py": PAINTER.replace("colours", "colours_pb2"), "colours_pb2.py": ENUM.format("TAN")})
    for ignored, found in ("colours_pb2.py", "missing-schema"), ("", "invalid-lookup"):
        write(tmp_path, {".gitignore": ignored})
        assert codes(tmp_path) == [found]


def test_a_package_that_is_installed_upgraded_and_shadowed(tmp_path, monkeypatch):
    app, site = tmp_path / "app", tmp_path / "lib" / "site-packages"
    write(tmp_path, {"app/a.py": PAINTER, "lib/site-packages/other.py": ""})
    monkeypatch.setenv("PYTHONPATH", str(site))
    assert codes(app) == []
    for folder, member, found in (site, "BLUE", 1), (site, "RED", 0), (tmp_path, "BLUE", 1):
        write(folder, {"colours/__init__.py": ENUM.format(member)})
        assert codes(app) == ["invalid-lookup"] * found


def test_settings_and_ignored_files(tmp_path):
    write(tmp_path, PAINTING)
    override = '[[tool.casewise.overrides]]\npaths = ["{}"]\ndisable = ["invalid-lookup"]'
    assert printed(tmp_path)[0] == 1
    assert printed(tmp_path, "--disable", "invalid-lookup")[0] == 0
    for name, status in ("a.py", 0), ("b.py", 1):
        write(tmp_path, {"pyproject.toml": override.format(name)})
        assert printed(tmp_path)[0] == status
    write(tmp_path, {".gitignore": "a.py"})
    assert printed(tmp_path)[0] == 0


def test_another_version_starts_afresh(tmp_path, monkeypatch, analysed):
    write(tmp_path, PAINTING)
    monkeypatch.syspath_prepend(tmp_path / "tools")
    cached(tmp_path)
    analysed.clear()
    (tmp_path / "tools" / "mypy-99.dist-info").mkdir(parents=True)
    cached(tmp_path)
    assert analysed == set(PAINTING)


def test_a_file_that_is_saved_during_a_run(tmp_path, monkeypatch):
    write(tmp_path, {"colours.py": ENUM.format("RED"), "a.py": PAINTER})
    run_rules = Checker._run_rules
    with monkeypatch.context() as patch:
        patch.setattr(Checker, "_run_rules", lambda *given: write(tmp_path, PAINTING) or run_rules(*given))
        cached(tmp_path)
    assert codes(tmp_path) == ["invalid-lookup"]


def test_with_nothing_changed_mypy_is_not_imported_and_git_sees_nothing(project):
    folder = project(None)
    write(
        folder,
        {**PAINTING, "broken.py": "def (", "b.py": "import shop_pb2\nshop_pb2.Order().HasField('crad')"},
    )
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    status, output, _ = printed(folder, "--output", "json")
    again = printed(folder, "--output", "json", PYTHONPROFILEIMPORTTIME="1")
    assert again[:2] == (status, output)
    imported = {line.rpartition("|")[2].strip() for line in again[2].splitlines()}
    assert "casewise.check.run" in imported and "mypy" not in imported
    untracked = subprocess.run(
        ["git", "status", "--short"], cwd=folder, capture_output=True, text=True
    ).stdout
    assert (folder / ".casewise_cache").is_dir() and "a.py" in untracked and "cache" not in untracked


def test_where_the_cache_goes(tmp_path):
    write(tmp_path, PAINTING)
    expected = printed(tmp_path, "--no-cache")
    assert len(errors_in(expected[1])) == 1
    assert printed(tmp_path, "--cache-dir", "a.py") == expected  # no folder can be made there
    assert not list(tmp_path.rglob("*.run"))
    assert printed(tmp_path, "--cache-dir", "mine", CASEWISE_CACHE_DIR="other") == expected
    assert [path.parts[-3] for path in tmp_path.rglob("*.run")] == ["mine"]


def test_a_damaged_cache(tmp_path):
    write(tmp_path, PAINTING)
    expected, dice = cached(tmp_path), random.Random(0)
    (entry,) = tmp_path.rglob("*.run")
    whole, time = entry.read_bytes(), entry.stat().st_mtime
    for _ in range(EDITS):
        at = dice.randrange(len(whole))
        entry.write_bytes(dice.choice([b"", whole[:at], whole[:at] + dice.randbytes(3) + whole[at + 3 :]]))
        os.utime(entry, (time, time))
        assert cached(tmp_path) == expected
    entry.unlink()
    entry.mkdir()
    assert cached(tmp_path) == expected


def test_an_entry_that_came_with_a_checkout_is_not_believed(tmp_path, analysed):
    write(tmp_path, PAINTING)
    cached(tmp_path)
    (entry,) = tmp_path.rglob("*.run")
    later = entry.stat().st_mtime + 60  # git gives a file the time of the checkout
    os.utime(entry, (later, later))
    analysed.clear()
    cached(tmp_path)
    assert analysed == set(PAINTING)


@pytest.mark.skipif(os.name == "nt", reason="it makes a link")
def test_a_link_in_the_cache_does_not_lead_it_to_write_elsewhere(tmp_path):
    write(tmp_path / "app", PAINTING)
    (tmp_path / ".casewise_cache").mkdir()
    (tmp_path / ".casewise_cache" / "casewise-runs").symlink_to(tmp_path / "app")
    assert codes(tmp_path) == codes(tmp_path) == ["invalid-lookup"]
    assert set(os.listdir(tmp_path / "app")) == set(PAINTING)


@pytest.mark.skipif(os.name == "nt", reason="it limits the size of files")
def test_a_full_disk(tmp_path):
    import resource

    write(tmp_path, PAINTING)
    limit = (resource.RLIMIT_FSIZE, (100, 100))
    variables = USUAL_PLACE | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = run(tmp_path, "casewise", "check", env=variables, preexec_fn=lambda: resource.setrlimit(*limit))
    assert not list(tmp_path.rglob("*.run"))
    assert (done.returncode, done.stdout, done.stderr) == printed(tmp_path)


def test_runs_that_share_a_cache(tmp_path):
    write(tmp_path, PAINTING)
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(printed, [tmp_path] * 4)) == {printed(tmp_path, "--no-cache")}


def test_plain_text_keeps_types_apart_and_calls_only_records():
    data = [1, 1.0, True, "1", b"1", None, 2**99, 1j, ("a", "b"), Ref("a", "b"), {"\udc80\n": frozenset({1})}]
    data.append(Items((Constant(1), Constant(True))))
    assert repr(from_text(as_text(data))) == repr(data)
    with pytest.raises(NotPlain):
        as_text(print)
    with pytest.raises(NotPlain):
        from_text('["project.memo:Memo"]')


def test_a_check_looks_at_the_disk_only_in_ways_that_the_cache_notes():
    """Else a change could go unnoticed. Use `schema/disk.py`, or `read_bytes`."""
    looks = {"open", "glob.glob", "os.stat", "os.listdir", "os.scandir", "os.walk", "os.access", "os.getenv"}
    looks |= {f"os.path.{name}" for name in ("exists", "lexists", "isfile", "isdir", "islink", "realpath")}
    source = ROOT / "src" / "casewise"
    layers = ("project", "rules", "analysis", "libraries", "model", "flow", "syntax", "schema")
    found = {
        path.relative_to(source).as_posix()
        for layer in layers
        for path in (source / layer).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Name | ast.Attribute) and ast.unparse(node) in {*looks, "os.environ"}
    }
    assert found == {f"schema/{name}.py" for name in ("descriptors", "disk", "finder", "staging")}
