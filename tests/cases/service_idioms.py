"""Correct code that looks like a mistake."""

import asyncio
import enum
import threading
import unittest
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, assert_never

import fleet_pb2
import pytest
from fleet_pb2 import Batch, Command, Deploy, Health, Reply
from google.protobuf.json_format import ParseDict

from casewise.enums.onnx import ValueCase
from casewise.enums.pytorch import WorkResult

AUDITED = ("deploy", "shell_line", "pool_name", "refused")
PRIMARY = "host_name"
HAS_DRAIN = "drain" in Command.DESCRIPTOR.fields_by_name
KNOWN = ["deploy", "plugin"]
KNOWN.remove("plugin")
M = TypeVar("M", Command, Reply)
wanted = "unset"
shared = Command()


def choose(name: str) -> None:
    global wanted
    wanted = name


def rebound_global(command: Command) -> bool:
    return command.WhichOneof("action") == wanted


def mutated_table(command: Command) -> bool:
    return command.WhichOneof("action") in KNOWN


def audited_action(command: Command) -> bool:
    return command.WhichOneof("action") in AUDITED


def audited_reply(reply: Reply) -> bool:
    return reply.WhichOneof("action") in AUDITED


def shared_constant(command: Command) -> bool:
    return command.WhichOneof("action") == PRIMARY or command.WhichOneof("target") == PRIMARY


def loop_over_both(command: Command) -> int:
    names = ("deploy", "host_name")
    return sum(command.WhichOneof("action") == n or command.WhichOneof("target") == n for n in names)


def newer_schema(command: Any, typed: Command) -> bool:
    if HAS_DRAIN and typed.HasField("drain"):  # type: ignore[arg-type]
        return True
    if "pause" not in typed.DESCRIPTOR.fields_by_name:
        return bool(command)
    return typed.WhichOneof("action") == "pause"


def known_name() -> int:
    return Health.Value("HEALTH_NEW") if "HEALTH_NEW" in Health.keys() else 0


def tolerated(command: Command) -> bool:
    with suppress(ValueError):
        return command.HasField("id")  # type: ignore[arg-type]
    try:
        return "legacy" in command
    except Exception:
        return False


def skipped_name(command: Command) -> bool:
    for name in ("deploy", "all"):
        if name != "all" and command.HasField(name):  # type: ignore[arg-type]
            return True
    return False


def constrained(message: M) -> bool:
    return message.WhichOneof("action") in ("deploy", "accepted")


def either(message: Command | Reply) -> bool:
    return message.WhichOneof("action") == "refused"


def two_types_in_turn(command: Command, reply: Reply) -> int:
    message: Command | Reply = command
    found = 0
    for _ in range(2):
        found += message.WhichOneof("action") == "accepted"
        message = reply
    return found


def handle_written_later(command: Command) -> None:
    if command.HasField("rollback"):
        deploy = command.deploy
        image = command.rollback.image
        deploy.image = image


def out_parameter(command: Command, spec: dict[str, str]) -> None:
    if command.HasField("shell_line"):
        ParseDict(spec, command.deploy)


def moved_by_helper(command: Command, convert: Callable[[str, Deploy], None]) -> None:
    if command.WhichOneof("action") == "shell_line":
        convert(command.shell_line, command.deploy)


def _store(deploy: Deploy, image: str) -> None:
    deploy.image = image


def filled_by_helpers(command: Command, config: Any) -> None:
    if command.HasField("scale"):
        _store(command.deploy, "a")
    elif command.HasField("rollback"):
        config.toProto(command.deploy)
    elif command.HasField("shell_line"):
        for step in (command.deploy, command.rollback):
            step.image = "a"


def moved_from_above(command: Command, convert: Callable[[str, Deploy], None]) -> None:
    line = command.shell_line
    if command.HasField("shell_line"):
        convert(line, command.deploy)


def changed_by_a_namesake(command: Command, codec: Any, catalog: Any) -> str:
    if command.HasField("scale"):
        codec.decode(command)
        return command.shell_line
    if command.HasField("deploy"):
        catalog.info(command)
        return command.shell_line
    return ""


def name_tied_to_a_flag(command: Command) -> bool:
    for name, has_presence in (("deploy", True), ("id", False)):
        if has_presence and command.HasField(name):  # type: ignore[arg-type]
            return True
    return False


def default_if_unparsed(command: Command, text: str) -> None:
    with suppress(ValueError):
        command.shell_line = text
        command.scale.replicas = int(text)


def implicitly_optional(host: str = None, pool: str = None) -> Command:  # type: ignore[assignment]  # noqa: RUF013
    return Command(host_name=host, pool_name=pool)


def filled_through_getattr(command: Command, name: str) -> str:
    if command.HasField("scale"):
        getattr(command, name).SetInParent()
        return command.deploy.image
    return ""


def get_or_create(command: Command) -> Deploy:
    if not command.HasField("deploy"):
        return command.deploy
    return Deploy()


def owner_changes(batch: Batch, other: Batch) -> str:
    if batch.first.HasField("scale"):
        batch.CopyFrom(other)
        return batch.first.shell_line
    return ""


def owner_of_alias_changes(batch: Batch, edit: Callable[[Batch], None]) -> str:
    for command in batch.commands:
        if command.HasField("scale"):
            edit(batch)
            return command.shell_line
    return ""


def written_after_alias(batch: Batch) -> str:
    if batch.first.HasField("scale"):
        command = batch.first
        command.shell_line = "ls"
        return command.shell_line
    return ""


def index_moves(batch: Batch, i: int) -> str:
    if batch.commands[i].HasField("scale"):
        i += 1
        return batch.commands[i].shell_line
    return ""


def other_index_written(batch: Batch, i: int, j: int) -> str:
    if batch.commands[i].HasField("scale"):
        batch.commands[j].shell_line = "ls"
        return batch.commands[i].shell_line
    return ""


def held_in_list(command: Command, edit: Callable[[list[Command]], None]) -> str:
    queue = []
    queue.append(command)
    if command.HasField("scale"):
        edit(queue)
        return command.shell_line
    return ""


def closure_changes(command: Command) -> str:
    def switch() -> None:
        command.shell_line = "ls"

    if command.HasField("scale"):
        switch()
        return command.shell_line
    return ""


def global_changes(refresh: Callable[[], None]) -> str:
    if shared.HasField("scale"):
        refresh()
        return shared.shell_line
    return ""


def lazy_generator(command: Command) -> Iterator[str]:
    assert command.HasField("scale")
    lines = (command.shell_line for _ in range(2))
    command.shell_line = "ls"
    return lines


async def awaited(command: Command) -> str:
    if command.HasField("scale"):
        await asyncio.sleep(0)
        return command.shell_line
    return ""


def changed_before_raise(command: Command, risky: Callable[[], None]) -> str:
    assert command.HasField("scale")
    try:
        command.shell_line = "ls"
        risky()
        command.scale.replicas = 1
    except OSError:
        return command.shell_line
    return ""


def guard_is_swallowed(command: Command) -> str:
    with suppress(AssertionError):
        assert command.HasField("scale")
    return command.shell_line


def previous_turn(batch: Batch) -> int:
    count = 0
    for position, command in enumerate(batch.commands):
        if position and kind == "scale":  # type: ignore[has-type, used-before-def]
            count += len(command.shell_line)
        kind = command.WhichOneof("action")
    return count


def sibling_clears_child(command: Command) -> bool:
    if command.deploy.HasField("canary_percent"):
        command.scale.replicas = 1
        if not command.deploy.HasField("canary_percent"):
            return True
    return False


def checked_again_for_mypy(command: Command) -> object:
    if not command.HasField("target"):
        return None
    kind = command.WhichOneof("target")
    if kind is None:
        return None
    return getattr(command, kind)


def validated_elsewhere(command: Command, is_valid: Callable[[object], bool]) -> object:
    kind = command.WhichOneof("target")
    return getattr(command, kind) if is_valid(kind) else None  # type: ignore[arg-type]


def keyed_after_membership(command: Command) -> int:
    costs = {"deploy": 3, "scale": 1}
    kind = command.WhichOneof("action")
    return costs[kind] if kind in costs else 0


def substring(command: Command) -> bool:
    kind = command.WhichOneof("target") or ""
    return "_name" in kind or kind in "host_name"


def one_or_other(name: str, is_pool: bool) -> Command:
    return Command(host_name=None if is_pool else name, pool_name=name if is_pool else None)


def sent_between(batch: Batch, send: Callable[[Batch], None]) -> None:
    command = batch.first
    command.host_name = "a"
    send(batch)
    command.pool_name = "b"


def copied_between(batch: Batch) -> None:
    command = Command()
    command.host_name = "a"
    batch.commands.append(command)
    command.pool_name = "b"
    batch.commands.append(command)


def harmless_truth(command: Command, reply: Reply) -> bool:
    if command.labels and reply.recent and reply.by_host and command.shell_line:
        return True
    return bool(command.deploy and command.deploy.image) or "team" in command.labels


@dataclass
class Scale:
    """Not a message, though it has the name of one."""

    host_name: str
    pool_name: str


def look_alike() -> Scale:
    return Scale(host_name="a", pool_name="b")


class Level(enum.IntEnum):
    GOOD = 1
    DOWN = 3


class Mode(enum.Enum):
    FAST = "fast"
    SLOW = "slow"
    LIMIT = enum.nonmember(3)


class Loose(enum.Enum):
    A = "a"

    def __eq__(self, other: object) -> bool:
        return self is other or self.value == other

    __hash__ = enum.Enum.__hash__


class Planet(enum.Enum):
    EARTH = (1, "third")

    def __new__(cls, number: int, label: str) -> "Planet":
        planet = object.__new__(cls)
        planet._value_ = label
        return planet


def mirrored(reply: Reply) -> bool:
    return reply.health in (Level.GOOD, Level.DOWN) or reply.health == fleet_pb2.HEALTH_DEGRADED


def odd_enums(loose: Loose, planet: Planet) -> bool:
    return loose == "a" or planet.value == "third" or Planet("third") is planet  # type: ignore[call-arg]


def lenient(mode: Mode) -> bool:
    return mode in (Mode.FAST, "fast")


def member_or_text(mode: Mode | str) -> bool:
    return mode == "fast"


def without_non_member(mode: Mode) -> int:
    match mode:
        case Mode.FAST:
            return 1
        case Mode.SLOW:
            return 2


def only_some(result: Literal[WorkResult.SUCCESS, WorkResult.TIMEOUT]) -> int:
    match result:
        case WorkResult.SUCCESS:
            return 0
        case WorkResult.TIMEOUT:
            return 1


def complete(case: ValueCase) -> int:
    if case is ValueCase.DIM_VALUE or case is ValueCase.DIM_PARAM:
        return 1
    if case is ValueCase.VALUE_NOT_SET:
        return 0
    assert_never(case)


class Worker:
    def __init__(self) -> None:
        self.mode = Mode.FAST
        self.lock = threading.Lock()
        self.command = Command()

    def reload(self) -> None:
        self.command.shell_line = "ls"

    def reloaded(self) -> str:
        if self.command.HasField("scale"):
            self.reload()
            return self.command.shell_line
        return ""

    def checked_twice(self) -> bool:
        if self.mode is Mode.FAST:
            return False
        with self.lock:
            if self.mode is Mode.FAST:
                return False
        return True

    def spin(self) -> None:
        if self.mode == Mode.SLOW:
            return
        while self.mode != Mode.SLOW:
            pass


class Tests(unittest.TestCase):
    def test_last_write_wins(self) -> None:
        command = Command(host_name="a")
        command.pool_name = "b"
        self.assertEqual(command.WhichOneof("target"), "pool_name")
        self.assertEqual(command.host_name, "")
        self.assertFalse(command.HasField("host_name"))

    def test_other_arm_is_blank(self) -> None:
        command = Command(host_name="a")
        assert command.HasField("host_name")
        blank = command.pool_name
        assert blank == ""
        if command.pool_name:
            self.fail()

    def test_refusals(self) -> None:
        with self.assertRaises(ValueError):
            WorkResult.valueOf("NOPE")
        with pytest.raises(ValueError, match="NOPE"):
            Health.Value("NOPE")
        self.assertRaises(KeyError, lambda: Mode["NOPE"])
        self.assertIsNone(ValueCase.forNumber(99))

    def test_members_are_not_values(self) -> None:
        self.assertNotEqual(Mode.FAST, "fast")
        self.assertNotEqual(Mode.FAST, Level.GOOD)
        assert WorkResult.SUCCESS != 0
        assert not Mode.SLOW == "slow"
