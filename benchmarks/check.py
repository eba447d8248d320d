"""`casewise check` against type checkers on the same package, and against importing mypy's parser."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path

from harness import BYTECODE_CACHE, CACHE, Command, measure, print_heading, print_ratio, run
from packages import folder_of
from schemas import compile_schema, message

TOOLS = Path(sys.executable).parent
PROFILED = ("modal", "django", "mlflow")
NOT_PROFILED = ("substrait", "flytekit", "streamlit", "coremltools")
EDITS = 9
LARGE = 300  # files


def casewise(folder: Path, *paths: str, cache: Path = CACHE / "check-cache") -> Command:
    """A cold run, which has its cache to write."""
    return _cached(folder, cache, paths, lambda: shutil.rmtree(cache, ignore_errors=True), has_workers=True)


def _cached(
    folder: Path,
    cache: Path,
    paths: tuple[str, ...],
    before: Callable[[], object] | None,
    has_workers: bool = False,
) -> Command:
    arguments: list[str | Path] = [TOOLS / "casewise", "check", "--cache-dir", cache, *paths]
    # The status is 2 where a package imports the schemas of another, which is not installed.
    return Command(arguments, folder, BYTECODE_CACHE, before, statuses=(0, 1, 2), has_workers=has_workers)


def _against_peers(name: str, folder: Path, cache: Path) -> None:
    options = ["--project", folder, "--python", sys.prefix, "--no-respect-ignore-files"]
    (folder / "ty.toml").touch()  # else ty takes the checkout for the project
    ty = Command([TOOLS / "ty", "check", *options, name], cwd=folder, statuses=(0, 1))
    by_size = sorted((folder / name).rglob("*.py"), key=lambda path: (path.stat().st_size, path))
    modules = [path for path in by_size if "_pb2" not in path.name]
    edits = count(1)

    def edit() -> None:
        """Of the file at each tenth by size."""
        with modules[len(modules) * next(edits) // (EDITS + 1)].open("a") as file:
            file.write("\n\ndef _added(value):\n    return value\n")

    costs = measure({"ours": casewise(folder, name, cache=cache), "ty": ty}, rounds=3, warm_up=False)
    title = f"{name} ({len(modules)} files)"
    print_ratio(f"{title}, cold", costs["ours"].wall, costs["ty"].wall, "s", 1)
    print_ratio("  CPU", costs["ours"].cpu, costs["ty"].cpu, "s")
    print_ratio("  memory", costs["ours"].memory, costs["ty"].memory, "MB")
    walls = sorted(run(_cached(folder, cache, (name,), edit)).wall for _ in range(EDITS))
    print_ratio("  after an edit, median", walls[EDITS // 2], costs["ty"].wall, "s", 0.33)
    print_ratio("  after an edit, slowest", walls[-1], costs["ty"].wall, "s")
    print_ratio("  unchanged", run(_cached(folder, cache, (name,), None)).wall, costs["ty"].wall, "s")
    mypy = ["--cache-dir", os.devnull, "--ignore-missing-imports", "--check-untyped-defs", name]
    peers = {"mypy": mypy}
    if name != "mlflow":  # which takes it seven minutes
        peers["basedpyright"] = ["--pythonpath", sys.executable, name]
    for peer, arguments in peers.items() if len(modules) >= LARGE else ():
        cost = run(Command([TOOLS / peer, *arguments], cwd=folder, statuses=(0, 1)))
        print_ratio(f"  cold, against one run of {peer}", costs["ours"].wall, cost.wall, "s", 0.5)


def main() -> None:
    print_heading("One small file against importing mypy's parser")
    folder = compile_schema(CACHE / "small", message("Order"))
    code = (
        'from big_pb2 import Order\n\ndef f(order: Order):\n    return order.WhichOneof("kind") == "txet"\n'
    )
    (folder / "small.py").write_text(code)
    (folder / ".git").mkdir(exist_ok=True)  # or the whole checkout would be searched for schemas
    parser = Command([sys.executable, "-c", "import mypy.parse, mypy.nativeparse"], env=BYTECODE_CACHE)
    costs = measure({"ours": casewise(folder, "small.py"), "parser": parser}, rounds=15)
    print_ratio("wall", costs["ours"].wall, costs["parser"].wall, "s", target=2)

    for title, names in ("profiled", PROFILED), ("never profiled", NOT_PROFILED):
        print_heading(f"casewise check against ty check, wall: packages {title}")
        for name in names:
            with tempfile.TemporaryDirectory() as scratch:
                copy = shutil.copytree(folder_of(name), Path(scratch, "project"))
                _against_peers(name, copy, Path(scratch, "cache"))


if __name__ == "__main__":
    main()
