"""The enums' look-ups against Python's own, and what importing the five costs."""

import enum
import sys
import timeit

from casewise.enums.tensorflow import WhatCase
from harness import BYTECODE_CACHE, Command, measure, print_heading, print_ratio

_CALLS = 200_000
_ROUNDS = 15
_MODULES = ("onnx", "pytorch", "systemds", "tensorflow")


def main() -> None:
    print_heading("Enums against enum.Enum")
    plain = enum.Enum("plain", {member.name: member.value for member in WhatCase})  # type: ignore[misc]
    for ours, theirs, target in ('valueOf("GRAPH_ID")', '["GRAPH_ID"]', 1.0), ("forNumber(11)", "(11)", 0.5):
        timers = [
            timeit.Timer(f"E.{ours}", globals={"E": WhatCase}),
            timeit.Timer(f"E{theirs}", globals={"E": plain}),
        ]
        rounds = [[timer.timeit(_CALLS) / _CALLS * 1e9 for timer in timers] for _ in range(_ROUNDS)]
        our_time, their_time = map(min, zip(*rounds, strict=True))
        print_ratio(f"E.{ours} against E{theirs}", our_time, their_time, "ns", target)

    imports = {
        "ours": f"import {', '.join(f'casewise.enums.{name}' for name in _MODULES)}",
        "theirs": "import enum, typing",
    }
    commands = {
        name: Command([sys.executable, "-c", code], env=BYTECODE_CACHE) for name, code in imports.items()
    }
    costs = measure(commands, rounds=21)
    label = "Python importing the five, against enum and typing"
    print_ratio(label, costs["ours"].cpu * 1e3, costs["theirs"].cpu * 1e3, "ms")


if __name__ == "__main__":
    main()
