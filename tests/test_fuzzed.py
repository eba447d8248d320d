"""A short run of each fuzzer. Class files, jars and Javadoc have theirs in `generate/test_bad_input.py`."""

import os
from pathlib import Path

import pytest

from support import run

ROUNDS = {"settings": 60, "baseline": 30, "notebook": 40, "gitignore": 20, "buf": 15, "cache": 4}
ROUNDS |= {"module": 30, "descriptor_set": 40, "stub": 10}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="each round is forked")
@pytest.mark.parametrize("kind", ROUNDS)
def test_damaged_input_gives_a_result_or_a_clear_error(kind):
    done = run(Path(__file__).parent, "fuzzing", kind, 1, os.environ.get("CASEWISE_EXAMPLES", ROUNDS[kind]))
    assert done.returncode == 0, done.stdout + done.stderr
