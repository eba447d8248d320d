"""mypy with the plugin against mypy without, with an empty cache and with a full one."""

import shutil
import sys
from pathlib import Path

from harness import BYTECODE_CACHE, CACHE, Command, measure, print_heading, print_ratio
from packages import folder_of
from schemas import compile_schema, message

PACKAGES = ("qdrant_client", "temporalio", "onnx", "weaviate", "rich", "django")
MESSAGES = 1500


def mypy(folder: Path, target: str, *, plugin: bool, cold: bool = True) -> Command:
    name = "with" if plugin else "without"
    config, cache = folder / f"{name}.ini", folder / f".cache-{name}"
    config.write_text(f"[mypy]\ncache_dir = {cache}\n{'plugins = casewise_mypy' if plugin else ''}\n")
    return Command(
        [sys.executable, "-m", "mypy", "--config-file", config, "--ignore-missing-imports", target],
        cwd=folder,
        env=BYTECODE_CACHE,
        before=(lambda: shutil.rmtree(cache, ignore_errors=True)) if cold else None,
        statuses=(0, 1),
    )


def main() -> None:
    print_heading("mypy with the plugin against mypy without, CPU")
    for name in PACKAGES:
        for state, rounds, target in ("cold", 3, 1.03), ("warm", 11, 1.05):
            commands = {
                str(plugin): mypy(folder_of(name), name, plugin=plugin, cold=state == "cold")
                for plugin in (True, False)
            }
            costs = measure(commands, rounds)
            print_ratio(f"{name}, {state}", costs["True"].cpu, costs["False"].cpu, "s", target)

    print_heading(f"{MESSAGES} messages: protoc's stubs and the plugin against mypy-protobuf's stubs")
    schema = "\n".join(message(f"M{number}", arms=3) for number in range(MESSAGES))
    uses = "".join(
        f'def f{n}(m: pb.M{n}) -> bool:\n    return bool(m.WhichOneof("kind") == "text" and m.text)\n'
        for n in range(0, MESSAGES, 10)
    )
    commands = {}
    for name, option in ("protoc", "--pyi_out=."), ("mypy-protobuf", "--mypy_out=quiet:."):
        folder = compile_schema(CACHE / f"stubs-{name}", schema, option)
        (folder / "user.py").write_text(f"import big_pb2 as pb\n{uses}")
        commands[name] = mypy(folder, "user.py", plugin=name == "protoc")
    costs = measure(commands, rounds=3)
    print_ratio("cold, CPU", costs["protoc"].cpu, costs["mypy-protobuf"].cpu, "s", 0.5)


if __name__ == "__main__":
    main()
