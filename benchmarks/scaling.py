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
    print_heading(f"{SIZE * 10} against {SIZE}, CPU beyond that for an empty file")
    folder = compile_schema(CACHE / "scaling", message("Wide", arms=SIZE * 10))
    for name, shape in SHAPES.items():
        files = {size: f"{name}{size}.py" for size in (1, SIZE, SIZE * 10)}
        for size, file in files.items():
            (folder / file).write_text(f"from big_pb2 import Wide\n{shape(size)}\n")
        drivers = {
            "check": lambda file: casewise(folder, file),
            "mypy with the plugin": lambda file: mypy(folder, file, plugin=True),
            "mypy alone": lambda file: mypy(folder, file, plugin=False),
        }
        for driver, command in drivers.items():
            costs = measure({file: command(file) for file in files.values()}, rounds=3)
            empty, small, large = (costs[file].cpu for file in files.values())
            print_ratio(f"{name}, {driver}", large - empty, max(small - empty, 0.01), "s")


if __name__ == "__main__":
    main()
