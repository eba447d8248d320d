"""Runs commands side by side, prints ratios, and fetches the pinned packages that serve as input."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(__file__).resolve().parents[1] / "build" / "benchmarks"
# As a Command's `env`: a checkout then runs from compiled bytecode, as an installed package does.
BYTECODE_CACHE = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(CACHE / "bytecode")}

_RSS_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str | Path]
    cwd: Path | None = None
    env: Mapping[str, str] | None = None  # added to this process's own
    before: Callable[[], object] | None = None  # runs untimed before each run, say to empty a cache
    statuses: tuple[int, ...] = (0,)  # any other exit status stops the benchmark
    has_workers: bool = False  # then its memory is sampled, to add theirs


@dataclass(frozen=True)
class Cost:
    cpu: float  # seconds, user and system, children included
    wall: float  # seconds
    memory: float  # peak resident MB


def measure(commands: Mapping[str, Command], rounds: int = 5, warm_up: bool = True) -> dict[str, Cost]:
    """The median cost of each command. They take turns, so a change in the machine's load hits all alike."""
    if warm_up:
        for command in commands.values():
            run(command)
    runs = [{name: run(command) for name, command in commands.items()} for _ in range(rounds)]
    return {
        name: Cost(
            statistics.median(costs[name].cpu for costs in runs),
            statistics.median(costs[name].wall for costs in runs),
            statistics.median(costs[name].memory for costs in runs),
        )
        for name in commands
    }


def run(command: Command) -> Cost:
    if command.before:
        command.before()
    environment = {**os.environ, **(command.env or {})}
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command.arguments, cwd=command.cwd, env=environment, stdout=output, stderr=output
        )
        sizes, ended = [0], threading.Event()
        if command.has_workers:
            threading.Thread(target=_sample, args=(process.pid, sizes, ended)).start()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in command.statuses:
            output.seek(0)
            tail = output.read()[-2000:].decode(errors="replace")
            raise SystemExit(f"{command.arguments} ended with status {process.returncode}:\n{tail}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, max(*sizes, usage.ru_maxrss * _RSS_BYTES) / 1e6)


def _sample(pid: int, sizes: list[int], ended: threading.Event) -> None:
    """The memory of a process and its children together."""
    while not ended.wait(0.5):
        table = subprocess.run(["ps", "-Ao", "pid=,ppid=,rss="], capture_output=True, text=True).stdout
        rows = (map(int, line.split()) for line in table.splitlines())
        sizes.append(sum(size * 1024 for own, parent, size in rows if pid in (own, parent)))


def print_heading(title: str) -> None:
    print(f"\n{title}\n{'':<52}{'ours':>12}{'theirs':>12}{'ratio':>8}", flush=True)


def print_ratio(label: str, ours: float, theirs: float, unit: str, target: float | None = None) -> None:
    """One row. `target` is the highest ratio of ours to theirs that is good enough."""
    ratio = ours / theirs
    verdict = "" if target is None else f"  {'within' if ratio <= target else 'OVER'} {target:g}"
    figures = "".join(f"{f'{figure:.3g} {unit}':>12}" for figure in (ours, theirs))
    print(f"{label:<52}{figures}{ratio:>8.3f}{verdict}", flush=True)


def print_costs(label: str, ours: Cost, theirs: Cost, target: float | None = None) -> None:
    """Rows for CPU time and wall time, which `target` applies to, and for memory."""
    print_ratio(f"{label}, CPU", ours.cpu, theirs.cpu, "s", target)
    print_ratio(f"{label}, wall", ours.wall, theirs.wall, "s", target)
    print_ratio(f"{label}, memory", ours.memory, theirs.memory, "MB")


def fetch(*requirements: str) -> Path:
    """A folder with these pinned packages (`name==version`) installed in it, without their dependencies."""
    folder = CACHE / "+".join(requirements).replace("==", "-")
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            target = Path(scratch, "packages")
            install = ["install", "--quiet", "--no-deps", "--no-compile", "--use-pep517", "--target", target]
            subprocess.run([sys.executable, "-m", "pip", *install, *requirements], check=True)
            (target / ".git").mkdir()  # or the checkout, with every other package, would count as its project
            target.rename(folder)
    return folder
