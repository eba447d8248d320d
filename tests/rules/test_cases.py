"""Both drivers give exactly the findings that the files in tests/cases are marked with."""

import shutil

import pytest

from support import CASES, check, marks, mypy, ours, places

FILES = sorted(path.name for path in CASES.glob("*.py"))
EVERY_RULE = "enable_error_code = missing-case"


def with_cases(folder):
    for name in FILES:
        shutil.copy(CASES / name, folder)
    return folder


def test_check(project):
    folder = with_cases(project(None))
    assert places(check(folder, "--enable", "missing-case", ".")) == marks(folder, "check")


@pytest.mark.parametrize(
    "flags", [[], ["--native-parser"], ["--no-native-parser"], ["-n", "2"]], ids=" ".join
)
def test_plugin(project, flags):
    folder = with_cases(project())
    errors = mypy(folder, *flags, *FILES, config=EVERY_RULE)
    assert places(ours(errors)) == marks(folder, "plugin")


@pytest.mark.parametrize("stubs", ["protoc", "mypy-protobuf"])
def test_plugin_leaves_the_errors_of_mypy_alone(project, stubs):
    folder = with_cases(project(stubs))
    settings = "strict = True\nwarn_unreachable = True\nwarn_unused_ignores = False"
    alone = mypy(folder, *FILES, config=settings, plugins="")
    together = mypy(folder, *FILES, config=f"{settings}\n{EVERY_RULE}")
    assert alone
    assert sorted(set(together) - set(ours(together))) == sorted(set(alone))


@pytest.mark.parametrize("strict_equality", [False, True])
def test_with_mypy_protobuf_each_mistake_gets_one_error(project, strict_equality):
    folder = with_cases(project("mypy-protobuf"))
    errors = mypy(folder, *FILES, config=f"{EVERY_RULE}\nstrict_equality = {strict_equality}")
    expected = marks(folder, "plugin")
    assert set(places(ours(errors))) <= set(expected)
    assert {place[:2] for place in expected} <= {(error.file, error.line) for error in errors}
    theirs = {error[:2]: error.message for error in errors if error not in ours(errors)}
    repeated = [error for error in ours(errors) if "Literal[" in theirs.get(error[:2], "")]
    on_oneofs = [error for error in repeated if error.file in ("basic_compare.py", "basic_flow.py")]
    assert [error for error in on_oneofs if error.code != "redundant-case"] == []
