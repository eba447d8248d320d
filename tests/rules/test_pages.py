"""A rule's docstring is its help, its page in the docs, and an example that is run here."""

import re

import pytest

from casewise.rules import ALL_CODES, CHECK_CODES, CODES, INCOMPLETE
from casewise.rules.explain import page
from casewise_mypy.duplicates import CAUGHT_BY_TYPES
from support import ROOT, errors_in, mypy, ours, protoc, run, write

DOCS = ROOT / "docs" / "rules.md"
HEAD = "from shop_pb2 import Order, Status\n"


def rules_page():
    """To rewrite the file: PYTHONPATH=tests python tests/rules/test_pages.py"""
    introduction = DOCS.read_text().partition("\n## ")[0]
    return introduction + "".join(f"\n## {code}\n\n{page(code)}\n" for code in CHECK_CODES)


def test_the_docs_hold_each_page():
    assert DOCS.read_text() == rules_page()


@pytest.mark.parametrize("driver", ["check", "plugin"])
def test_each_example_gives_its_error_and_its_mend_none(project, driver):
    folder, expected = project(), []
    write(folder, {"old.proto": 'syntax = "proto3"; message Order { int32 size = 1; }'})
    protoc(folder, "old.proto")
    write(folder, {"old.proto": 'syntax = "proto3"; message Order { int32 count = 1; }'})
    codes = list(CHECK_CODES) if driver == "check" else CODES.keys() - INCOMPLETE
    for code in codes:
        wrong, mended = re.findall(r"```python\n(.*?)```", page(code), re.DOTALL)
        name = code.replace("-", "_")
        (folder / f"{name}.py").write_text(wrong + HEAD)  # last, to keep the page's line numbers
        (folder / f"{name}_mended.py").write_text(mended + HEAD)
        expected += [
            (f"{name}.py", number, line.partition("# error: ")[2], code)
            for number, line in enumerate(wrong.splitlines(), start=1)
            if "# error: " in line
        ]
    if driver == "check":
        errors = errors_in(run(folder, "casewise", "check", "--enable", ",".join(codes)).stdout)
    else:
        everyones = mypy(folder, "--enable-error-code", "missing-case", "--exclude", "_pb2", ".")
        errors = ours(everyones)
    assert len(expected) == len(codes)
    if driver == "plugin":  # it leaves to mypy what mypy finds
        left = {(error.file, error.line) for error in everyones if error not in errors}
        expected = [one for one in expected if one[:2] not in left or one[3] not in CAUGHT_BY_TYPES]
    for error, (file, line, start, code) in zip(sorted(errors), sorted(expected), strict=True):
        assert (error.file, error.line, error.message[: len(start)], error.code) == (file, line, start, code)


def test_explain_prints_a_page_or_lists_the_codes(tmp_path):
    assert page("wrong-arm") in run(tmp_path, "casewise", "explain", "wrong-arm").stdout
    assert [line.split()[0] for line in run(tmp_path, "casewise", "explain").stdout.splitlines()] == list(
        ALL_CODES
    )
    assert "cannot be read or parsed" in run(tmp_path, "casewise", "explain", "syntax").stdout
    assert run(tmp_path, "casewise", "explain", "wrong").returncode == 2


if __name__ == "__main__":
    DOCS.write_text(rules_page())
