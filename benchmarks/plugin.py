"""mypy with the plugin against mypy without: with an empty cache, after an edit, and with nothing changed."""

import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import BYTECODE_CACHE, CACHE, Command, measure, print_heading, print_ratio
from packages import folder_of
from schemas import compile_schema, message

# Each package, and the module that is edited: one that uses messages, or else enums.
TUNED_ON = {
    "qdrant_client": "uploader/grpc_uploader.py",
    "temporalio": "client/_client.py",
    "modal": "cli/secret.py",
}
OTHERS = {"flytekit": "models/security.py"}
WITHOUT_PROTOBUF = {"django": "db/models/constants.py", "rich": "color.py"}
MESSAGES = 1500


def mypy(folder: Path, target: str, *, plugin: bool, before: Callable[[], object] | None = None) -> Command:
    """A cold run, unless there is something to do `before` it."""
    name = "with" if plugin else "without"
    config, cache = folder / f"{name}.ini", folder / f".cache-{name}"
    config.write_text(f"[mypy]\ncache_dir = {cache}\n{'plugins = casewise_mypy' if plugin else ''}\n")
    return Command(
        [sys.executable, "-m", "mypy", "--config-file", config, "--ignore-missing-imports", target],
        cwd=folder,
        env=BYTECODE_CACHE,
        before=before or partial(shutil.rmtree, cache, ignore_errors=True),
        statuses=(0, 1),
    )


def _compare(name: str, module: str, cold_goal: float, warm_goal: float) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(folder_of(name), Path(scratch, "project"))

        def edit() -> None:
            with (folder / name / module).open("a") as file:
                file.write("# edited\n")

        # Each state leaves the caches full for the next.
        states = [("cold", None, 3, cold_goal), ("unchanged", lambda: None, 15, warm_goal)]
        for state, before, rounds, goal in [*states, ("after an edit", edit, 3, warm_goal)]:
            commands = {
                "ours": mypy(folder, name, plugin=True, before=before),
                "theirs": mypy(folder, name, plugin=False, before=before),
            }
            costs = measure(commands, rounds, warm_up=state == "unchanged")
            print_ratio(f"{name}, {state}", costs["ours"].cpu, costs["theirs"].cpu, "s", goal)


def _against_other_stubs() -> None:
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


def main() -> None:
    _against_other_stubs()  # first, since its warm-up compiles the bytecode for all
    for title, packages, goals in (
        ("tuned on", TUNED_ON, (1.10, 1.05)),
        ("not tuned on", OTHERS, (1.10, 1.05)),
        ("without protobuf", WITHOUT_PROTOBUF, (1.03, 1.03)),
    ):
        print_heading(f"mypy with the plugin against mypy without, CPU: packages {title}")
        for name, module in packages.items():
            _compare(name, module, *goals)


if __name__ == "__main__":
    main()
