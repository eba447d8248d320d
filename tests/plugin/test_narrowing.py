import re

from support import mypy, run, write

PROGRAM = """
from typing import Final, Literal, assert_never
from casewise.enums.pytorch import WorkResult
from casewise.enums.tensorflow import WhatCase
from casewise.runtime import JavaEnum

class Own(str, JavaEnum):
    A = "a"
    None_ = "none"

NAME: Final = "TIMEOUT"

def narrowed(either: Literal["SUCCESS", "UNKNOWN"], text: str, number: int) -> None:
    reveal_type(WorkResult.valueOf("TIMEOUT"))  # TIMEOUT
    reveal_type(WorkResult.valueOf(NAME))  # TIMEOUT
    reveal_type(WorkResult.valueOf(either))  # SUCCESS UNKNOWN
    reveal_type(WorkResult.valueOf(text))  #
    reveal_type(WhatCase.forNumber(9))  # EXECUTION
    reveal_type(WhatCase.forNumber(number))  # None
    reveal_type(WhatCase.forNumber(99))  # None
    reveal_type(Own.valueOf("None"))  # None_

def as_literal() -> Literal[WorkResult.TIMEOUT]:
    return WorkResult.valueOf("TIMEOUT")

def reassigned(number: int) -> int:
    result = WorkResult.valueOf("TIMEOUT")
    result = WorkResult.SUCCESS
    case = WhatCase.forNumber(9)
    case = WhatCase.forNumber(number)
    cases = [WhatCase.forNumber(9)]
    cases.append(WhatCase.forNumber(number))
    sure = WhatCase.forNumber(9)
    return sure.getNumber() + result.value + (case.value if case else 0)
"""


def test_lookups_narrow_and_may_be_reassigned(tmp_path):
    write(tmp_path, {"program.py": PROGRAM})
    assert mypy(tmp_path, "--strict", "program.py") == []
    revealed = re.findall(r'Revealed type is "(.*)"', run(tmp_path, "mypy", "--strict", "program.py").stdout)
    found = [re.findall(r"(?<=\.)\w+(?=\]\?)|(?<=\| )None", text) for text in revealed]
    assert found == [wanted.split() for wanted in re.findall(r"reveal_type.*#(.*)", PROGRAM)]
