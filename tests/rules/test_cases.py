"""With every rule on, both drivers give exactly the findings that the rules' folders are marked with."""

import pytest

from casewise.rules import CODES, INCOMPLETE
from rules.folders import FOLDERS, HERE, check_cases, copy_cases, mypy_cases
from support import assert_marked, errors_in, marks, mypy, ours, places, run, write


@pytest.fixture
def cases(project):
    def folder_with(stubs="protoc", folders=FOLDERS):
        folder = project(stubs)
        copy_cases(folder, folders)
        return folder

    return folder_with


@pytest.mark.parametrize("code", sorted(CODES.keys() - INCOMPLETE))  # those need a broken project
@pytest.mark.parametrize("driver", ["check", "plugin"])
def test_each_rule_has_a_folder_with_its_mistakes(code, driver):
    assert code in {marked for _, _, marked in marks(HERE / code.replace("-", "_"), driver)}


@pytest.mark.parametrize("rule", FOLDERS)
def test_check(cases, rule):
    folder = cases(None, [rule])
    assert_marked(folder, check_cases(folder), "check")


@pytest.mark.parametrize(
    "flags", [[], ["--native-parser"], ["--no-native-parser"], ["-n", "2"]], ids=" ".join
)
def test_plugin(cases, flags):
    folder = cases()
    assert_marked(folder, ours(mypy_cases(folder, *flags)), "plugin")


def test_no_false_alarm_where_mypy_hides_none(cases):
    folder = cases()
    found = places(ours(mypy_cases(folder, "--no-strict-optional")))
    assert found
    assert set(found) - {*marks(folder, "plugin"), *marks(folder, "check")} == set()


def test_dmypy_as_what_the_cases_import_changes(cases):
    """Started apart, since `dmypy run` reads the error codes before it loads the plugin that has them."""
    folder = cases()
    write(folder, {"mypy.ini": f"[mypy]\nplugins = casewise_mypy\nenable_error_code = {', '.join(CODES)}"})
    try:
        run(folder, "mypy.dmypy", "start")
        for edited in "nothing", "*_pb2.pyi", "*/google.py":
            for path in folder.glob(edited):
                path.write_text(f"{path.read_text()}\nclass Added: ...\n")
            assert_marked(
                folder, ours(errors_in(run(folder, "mypy.dmypy", "check", *FOLDERS).stdout)), "plugin"
            )
    finally:
        run(folder, "mypy.dmypy", "kill")


@pytest.mark.parametrize("stubs", ["protoc", "mypy-protobuf"])
def test_plugin_leaves_the_errors_of_mypy_alone(cases, stubs):
    folder = cases(stubs)
    settings = "strict = True\nwarn_unreachable = True\nwarn_unused_ignores = False"
    alone = mypy(folder, *FOLDERS, config=settings, plugins="")
    together = mypy_cases(folder, config=settings)
    assert alone
    assert sorted(set(together) - set(ours(together))) == sorted(set(alone))


@pytest.mark.parametrize("strict_equality", [False, True])
def test_with_mypy_protobuf_each_mistake_gets_one_error(cases, strict_equality):
    folder = cases("mypy-protobuf")
    errors = mypy_cases(folder, config=f"strict_equality = {strict_equality}")
    expected = marks(folder, "plugin")
    assert set(places(ours(errors))) - set(expected) == set()
    assert {place[:2] for place in expected} - {error[:2] for error in errors} == set()
    theirs = {error[:2]: error.message for error in errors if error not in ours(errors)}
    repeated = [error for error in ours(errors) if "Literal[" in theirs.get(error[:2], "")]
    on_oneofs = [error for error in repeated if error.file.endswith("/google.py")]
    assert [error for error in on_oneofs if error.code not in ("redundant-case", "invalid-lookup")] == []
