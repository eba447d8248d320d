import doctest
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "enums.md"


def test_the_examples_run():
    pytest.importorskip("onnx")
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
