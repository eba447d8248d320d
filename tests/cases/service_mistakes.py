"""Mistakes as they stand in a service. The marks are model-labelled."""

import asyncio
import enum
import logging
import sys
import unittest
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Final, Literal, NoReturn, TypeVar

import fleet_pb2
from fleet_pb2 import Batch, Command, Deploy, Health, Reply
from plain_enums import Size

from casewise.enums.onnx import ValueCase
from casewise.enums.pytorch import WorkResult
from casewise.enums.systemds import PResultMerge

log = logging.getLogger(__name__)

ACTION = "action"
RISKY = frozenset({"deploy", "rolback"})
COSTS = {"deploy": 3, "rollback": 2, "scaling": 1}
OPTIONAL_FIELDS = ("timeout_seconds", "not_befor")
SHELL: Final = "shell"
M = TypeVar("M", Command, Reply)


class Phase(enum.Enum):
    QUEUED = enum.auto()
    RUNNING = enum.auto()
    DONE = enum.auto()

    def is_over(self) -> bool:
        return self.name == "FINISHED"  # E: impossible-case


class Region(str, enum.Enum):
    EAST = "east"
    WEST = "west"


@dataclass
class Task:
    command: Command
    phase: Phase
    region: Region | None = None


def fail(reason: str) -> NoReturn:
    raise RuntimeError(reason)


def load(raw: bytes) -> Command:
    return Command.FromString(raw)


def describe(deploy: object) -> str:
    return str(deploy)


class Dispatcher:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self.phase = Phase.QUEUED
        self.count = 0

    @property
    def current(self) -> Command:
        return self._batch.first

    def image(self) -> str:
        if self._batch.first.HasField("rollback"):
            self.count += 1
            log.info("rolling back %s", self._batch.first.id)
            return self._batch.first.deploy.image  # E: wrong-arm
        return ""

    def is_delayed(self) -> bool:
        return self.current.not_before is not None  # E: presence-test

    def is_running(self) -> bool:
        return self.phase == "RUNNING"  # E: impossible-case

    def replicas(self, i: int) -> int:
        if self._batch.commands[i].WhichOneof(ACTION) != "deploy":
            raise ValueError(i)
        return self._batch.commands[i].scale.replicas  # E: wrong-arm

    def _refuse(self) -> NoReturn:
        raise ValueError

    def host(self, command: Command) -> str:
        if not command.HasField("pool_name"):
            self._refuse()
        return command.host_name  # E: wrong-arm

    async def run(self, commands: AsyncIterator[Command]) -> None:
        async for command in commands:
            kind = command.WhichOneof("action")
            if kind == "deploy":
                await asyncio.sleep(len(command.deploy.flags))
            elif kind == "scale":
                await asyncio.sleep(command.rollback.revision)  # E: wrong-arm
            elif kind == "shellLine":  # E: impossible-case
                return


def is_risky(command: Command) -> bool:
    return command.WhichOneof(ACTION) in RISKY  # E: impossible-case


def cost(command: Command) -> int:
    return COSTS.get(command.WhichOneof("action") or "", 0)  # E: impossible-case


def is_shell(command: Command | None) -> bool:
    return command is not None and command.WhichOneof("action") == SHELL  # E: impossible-case


def set_fields(command: Command) -> list[str]:
    return [name for name in OPTIONAL_FIELDS if command.HasField(name)]  # E: invalid-lookup


def clear(command: Command, name: Literal["deploy", "scal"]) -> None:
    command.ClearField(name)  # E: invalid-lookup


def wrong_handler(command: Command) -> bool:
    try:
        return command.HasField("timeout")  # E: invalid-lookup
    except KeyError:
        return False


def wrong_suppression(text: str) -> int:
    with suppress(KeyError):
        return Health.Value("HEALTH_OK")  # E: invalid-lookup
    return len(text)


def after_no_return(command: Command) -> int:
    if command.WhichOneof("action") != "scale":
        fail("not a scale")
    return command.rollback.revision  # E: wrong-arm


def after_exit(command: Command) -> str:
    if command.HasField("host_name"):
        sys.exit(2)
    return command.host_name  # E: wrong-arm


def after_continue(batch: Batch) -> Iterator[str]:
    for command in batch.by_id.values():
        if not command.HasField("deploy"):
            continue
        yield command.rollback.image  # E: wrong-arm


def with_boolean_local(command: Command) -> str:
    is_pool = command.WhichOneof("target") == "pool_name"
    urgent = is_pool and command.priority == fleet_pb2.PRIORITY_HIGH
    if urgent:
        return command.host_name  # E: wrong-arm
    return ""


def in_comprehension(batch: Batch) -> list[int]:
    return [c.scale.replicas for c in batch.commands if c.HasField("rollback")]  # E: wrong-arm


def in_generator(batch: Batch) -> int:
    return sum(c.scale.replicas for _, c in enumerate(batch.commands) if "deploy" in c)  # E: wrong-arm


def through_alias(batch: Batch) -> str:
    command = batch.first
    if batch.first.HasField("scale"):
        return command.shell_line  # E: wrong-arm
    return ""


def through_handle(command: Command) -> str:
    if command.HasField("rollback"):
        step = command.deploy  # E: wrong-arm
        return f"{step.image} ({len(step.flags)})"
    return ""


def passed_on(command: Command) -> str:
    if command.HasField("rollback"):
        log.debug("revision %d", command.rollback.revision)
        return describe(command.deploy)  # E: wrong-arm
    return ""


def in_else(command: Command) -> str:
    if command.HasField("deploy"):
        return "deploy"
    else:
        return command.deploy.image  # E: wrong-arm


def in_try_and_with(raw: bytes, path: str) -> None:
    command = load(raw)
    if command.HasField("shell_line"):
        try:
            with open(path, "w") as file:
                file.write(command.deploy.image)  # E: wrong-arm
        finally:
            log.info("done")


def in_match_with_guard(command: Command, dry: bool) -> int:
    match command.WhichOneof("action"), command.WhichOneof("target"):
        case "scale", "pool_name" if not dry:
            return len(command.host_name)  # E: wrong-arm
        case "deploi", _:  # E: impossible-case
            return 1
        case _:
            return 0


def in_nested_function(batch: Batch) -> Callable[[Command], int]:
    def weigh(command: Command) -> int:
        return command.scale.replicas if command.HasField("deploy") else len(batch.commands)  # E: wrong-arm

    return weigh


def in_while(commands: list[Command]) -> int:
    total = 0
    while commands and (command := commands.pop()).HasField("scale"):
        total += command.rollback.revision  # E: wrong-arm
    return total


def of_union(message: Command | Reply) -> bool:
    return message.WhichOneof("action") == "acepted"  # E: impossible-case


def of_narrowed_union(message: Command | Reply) -> bool:
    if isinstance(message, Reply):
        return message.WhichOneof("action") == "deploy"  # E: impossible-case
    return False


def of_constrained_type(message: M) -> bool:
    return message.WhichOneof("action") == "refuse"  # E: impossible-case


def forgotten_comma(command: Command) -> bool:
    return (command.WhichOneof("action") or "none") in "deplyo"  # E: impossible-case


def after_unrelated_guards(command: Command, version: int, context: object) -> bool:
    if version < 2 or hasattr(context, "abort"):
        return False
    return str(command.WhichOneof("action")) == "deplo"  # E: impossible-case


def as_a_pair(command: Command) -> bool:
    return (command.WhichOneof("action"), command.id) == ("scal", "1")  # E: impossible-case


def _image_of(deploy: Deploy) -> str:
    return deploy.image


def read_by_helper(command: Command) -> str:
    return "" if command.HasField("deploy") else _image_of(command.deploy)  # E: wrong-arm


def merged_in_turn(command: Command, other: Command) -> None:
    command.deploy.MergeFrom(other.deploy)
    command.scale.MergeFrom(other.scale)  # E: arm-overwrite


class Router:
    RELEASES = ("deploy", "rollbak")

    def __init__(self) -> None:
        self._weights = {"host_name": 1, "poolname": 2}

    def weigh(self, command: Command) -> int:
        if command.WhichOneof("action") in self.RELEASES:  # E: impossible-case
            return 0
        return self._weights[command.WhichOneof("target") or "host_name"]  # E: impossible-case


def long_ladder(command: Command) -> int:
    kind = command.WhichOneof("action")
    if kind in ("deploy", "rollback"):
        return 1
    log.debug("not a release")
    if kind == "rollback":  # E: redundant-case
        return 2
    return 0


def both_targets(host: str, pool: str) -> Command:
    return Command(id="1", host_name=host, pool_name=pool)  # E: arm-overwrite


def both_in_add(batch: Batch) -> None:
    batch.commands.add(deploy=Deploy(), shell_line="")  # E: arm-overwrite


def both_in_turn(command: Command, image: str) -> None:
    command.deploy.image = image
    command.id = image.upper()
    command.deploy.flags.append("-v")
    command.scale.replicas = 3  # E: arm-overwrite


def after_constructor(image: str) -> Deploy:
    deploy = Deploy(image=image, canary_percent=5)
    deploy.all_at_once = False  # E: arm-overwrite
    return deploy


def default_by_or(command: Command) -> object:
    return command.deploy or command.rollback  # E: presence-test


def has_timeout(task: Task) -> bool:
    return task.command.timeout_seconds is not None  # E: presence-test


def has_priority(raw: bytes) -> bool:
    return load(raw).HasField("priority")  # E: presence-test


def unhealthy(reply: Reply) -> Iterator[str]:
    for host, health in reply.by_host.items():
        if health == fleet_pb2.PRIORITY_HIGH:  # E: impossible-case
            yield host


def was_down(reply: Reply) -> bool:
    return any(Health.Name(health).lower() == "down" for health in reply.recent)  # E: impossible-case


def bad_map_value() -> Reply:
    return Reply(by_host={"a": "HEALTH_BAD"})  # type: ignore[dict-item]  # E: invalid-lookup


def is_east(task: Task) -> bool:
    return task.region == "EAST"  # E: impossible-case


def is_listed(region: Region) -> bool:
    return region in ("east", "north")  # E: impossible-case


def from_the_left(region: Region) -> bool:
    return "south" == region  # E: impossible-case


def by_phase(phase: Phase) -> int:
    return {Phase.QUEUED: 0, Phase.RUNNING: 1}[phase]  # E: missing-case


def phase_twice(phase: Phase) -> int:
    if phase is Phase.QUEUED:
        return 0
    elif phase is Phase.RUNNING or phase is Phase.RUNNING:  # E: redundant-case
        return 1
    return 2


def over_several_lines(phase: Phase, command: Command) -> bool:
    # fmt: off
    match phase:  # E: missing-case
        case (
            Phase.QUEUED
            | Phase.RUNNING
        ):
            return bool(
                command.deploy  # E: presence-test
            )
    # fmt: on
    return False


def bare_member(phase: Phase) -> bool:
    return bool(phase == Phase.QUEUED or Phase.RUNNING)  # E: redundant-case


Tier = enum.IntEnum("Tier", [("FREE", 0), ("PAID", 5)])


def functional(size: Size, tier: Tier) -> bool:
    if size.name == "MEDIUM" or size.value == 2:  # E: impossible-case
        return Tier(1) is Tier(5)  # E: invalid-lookup
    return tier == 5


def by_value() -> Region:
    return Region("nort")  # E: invalid-lookup


def by_name() -> Phase:
    return Phase["RUNING"]  # E(check): invalid-lookup


def between_variables(phase: Phase) -> int:
    match phase:
        case "DONE":  # E(check): impossible-case
            return 1
        case _:
            return 0


def java_name() -> WorkResult:
    return WorkResult.valueOf("TIME_OUT")  # E: invalid-lookup


def java_union(name: Literal["LOCAL_MEM", "LOCAL_DISK"]) -> PResultMerge:
    return PResultMerge.valueOf(name)  # E: invalid-lookup


def java_other_enum(result: WorkResult) -> bool:
    return result is PResultMerge.LOCAL_MEM  # E: impossible-case


def java_number(case: ValueCase) -> bool:
    return case.getNumber() == 3  # E: impossible-case


def java_looked_up(text: str) -> bool:
    result = WorkResult.valueOf(text)
    return result != "SUCCESS"  # E: impossible-case


def java_string(result: WorkResult) -> bool:
    return result.toString() in ("SUCCESS", "Timeout")  # E: impossible-case


class CommandTest(unittest.TestCase):
    def test_kind(self) -> None:
        command = load(b"")
        self.assertEqual("roll_back", command.WhichOneof("action"))  # E: impossible-case
        self.assertIn(command.WhichOneof("target"), ["host_name", "pool"])  # E: impossible-case

    def test_phase(self) -> None:
        phase = Dispatcher(Batch()).phase
        self.assertEqual(phase, "QUEUED")  # E: impossible-case
