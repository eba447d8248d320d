"""Ten times the input against the input, after taking off the cost of starting."""

from collections.abc import Callable

from check import casewise
from harness import CACHE, measure, print_heading, print_ratio
from plugin import mypy
from schemas import compile_schema, message

SIZE = 300


def receivers(size: int) -> str:
    """Each is asked at the top of one function, and read at the bottom."""
    lines = ["def f(all: list[Wide]) -> int:", "    total = 0"]
    lines += [f'    m{n} = all[{n}]\n    k{n} = m{n}.WhichOneof("kind")' for n in range(size)]
    lines += [f'    if k{n} == "number":\n        total += m{n}.number' for n in range(size)]
    return "\n".join([*lines, "    return total"])


def ladder(size: int) -> str:
    rungs = [f'    elif kind == "arm{n}":\n        total = m.arm{n}' for n in range(size)]
    start = [
        "def f(m: Wide) -> int:",
        '    kind = m.WhichOneof("kind")',
        "    if kind is None:\n        total = 0",
    ]
    return "\n".join([*start, *rungs, "    return total"])


def functions(size: int) -> str:
    body = '(m: Wide) -> int:\n    if m.HasField("child"):\n        return m.child.number\n    return 0'
    return "\n".join(f"def f{n}{body}" for n in range(size))


SHAPES: dict[str, Callable[[int], str]] = {"receivers": receivers, "branches": ladder, "functions": functions}


def main() -> None:
    print_heading(f"{SIZE * 10} against {SIZE}, CPU beyond that for a size of 1")
    folder = compile_schema(CACHE / "scaling", message("Wide", arms=SIZE * 10))
    for name, shape in SHAPES.items():
        files = {size: f"{name}{size}.py" for size in (1, SIZE, SIZE * 10)}
        for size, file in files.items():
            (folder / file).write_text(f"from big_pb2 import Wide\n{shape(size)}\n")
        commands = {}
        for file in files.values():
            commands |= {
                f"check {file}": casewise(folder, file),
                f"with {file}": mypy(folder, file, plugin=True),
                f"without {file}": mypy(folder, file, plugin=False),
            }
        cpu = {command: cost.cpu for command, cost in measure(commands, rounds=3).items()}
        by_driver = {
            "check": [cpu[f"check {file}"] for file in files.values()],
            "added by the plugin": [cpu[f"with {file}"] - cpu[f"without {file}"] for file in files.values()],
        }
        for driver, (least, small, large) in by_driver.items():
            print_ratio(f"{name}, {driver}", large - least, max(small - least, 0.01), "s")


if __name__ == "__main__":
    main()
