"""Tests of whether a field is set."""

import enum
import unittest
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fleet_pb2 import Batch, Command, Reply
from google.protobuf.struct_pb2 import Struct
from legacy_pb2 import Job
from media_pb2 import Clip, Playlist, Track
from modern_pb2 import Engine
from shop_pb2 import Card, Order


class Phase(enum.Enum):
    QUEUED = enum.auto()
    RUNNING = enum.auto()
    DONE = enum.auto()


class Region(str, enum.Enum):
    EAST = "east"
    WEST = "west"


@dataclass
class Task:
    command: Command
    phase: Phase
    region: Region | None = None


def load(raw: bytes) -> Command:
    return Command.FromString(raw)


def hasfield_no_presence(o: Order) -> bool:
    return o.HasField("status")  # E: presence-test


def hasfield_repeated(j: Job) -> bool:
    return j.HasField("tags")  # E: presence-test


def hasfield_editions_implicit(e: Engine) -> bool:
    return e.HasField("heat")  # E: presence-test


def message_arm_truthiness(o: Order) -> bool:
    if o.card:  # E: presence-test
        return True
    return False


def arm_is_not_none(o: Order) -> bool:
    return o.email is not None  # E: presence-test


def class_pattern_on_arm(o: Order) -> str:
    match o:
        case Order(card=Card()):  # E: presence-test
            return "card"
        case _:
            return "other"


def default_by_or(command: Command) -> object:
    return command.deploy or command.rollback  # E: presence-test


def has_timeout(task: Task) -> bool:
    return task.command.timeout_seconds is not None  # E: presence-test


def has_priority(raw: bytes) -> bool:
    return load(raw).HasField("priority")  # E: presence-test


def or_across_arms(o: Order) -> str:
    return o.email or o.phone


def editions_explicit_presence(e: Engine) -> bool:
    return e.HasField("rpm") and e.HasField("mode")


def harmless_truth(command: Command, reply: Reply) -> bool:
    if command.labels and reply.recent and reply.by_host and command.shell_line:
        return True
    return bool(command.deploy and command.deploy.image) or "team" in command.labels


def through_a_local(o: Order) -> bool:
    card = o.card
    return not card  # E: presence-test


def through_a_walrus(o: Order) -> str:
    if card := o.card:  # E: presence-test
        return card.number
    return "none"


def through_bool(o: Order) -> bool:
    return bool(o.first)  # E: presence-test


def membership_without_presence(o: Order) -> bool:
    return "id" in o  # E: presence-test


def beside_a_test_of_another_field(o: Order) -> bool:
    return bool(o.HasField("email") and o.first and o.id)  # E: presence-test


def after_a_guard_of_another_field(o: Order) -> bool:
    if o.HasField("email"):
        return o.first is None  # E: presence-test
    return False


def repeated_messages(o: Order) -> bool:
    return bool(o.lines) or o.lines is None


def map_of_messages(batch: Batch) -> bool:
    return not batch.by_id


def plain_scalar(o: Order) -> bool:
    return o.id is None  # E: presence-test


def truth_of_an_optional_scalar(o: Order) -> bool:
    return not o.note


def empty_list_value_is_false(playlist: Playlist) -> bool:
    return not playlist.ratings


def empty_struct_is_false(command: Command) -> bool:
    return not command.labels


def key_of_a_struct_named_like_its_field(labels: Struct) -> bool:
    return "fields" in labels


def message_in_only_one_of_two_types(message: Clip | Track) -> bool:
    return not message.cover


def not_a_condition(o: Order, card: Card | None) -> Card:
    return card or o.card


def compared_with_something_else(o: Order, card: Card) -> bool:
    return o.card == card


def beside_hasfield(o: Order) -> bool:
    return o.first is not None and o.HasField("first")


def after_hasfield(o: Order) -> bool:
    if o.HasField("card"):
        return o.card is not None
    return False


def failure_is_expected(o: Order) -> bool:
    try:
        return o.HasField("id")  # type: ignore[arg-type]
    except ValueError:
        return False


def pattern_looks_inside(o: Order) -> bool:
    match o:
        case Order(card=Card(number="4")):
            return True
        case Order(card=Card(), id="1"):
            return True
        case Order(first=Order.Line()):
            return True
        case _:
            return False


def pattern_with_a_name(o: Order) -> str:
    match o:
        case Order(card=Card() as card):  # E: presence-test
            return card.number
        case _:
            return ""


class Dispatcher:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    @property
    def current(self) -> Command:
        return self._batch.first

    def is_delayed(self) -> bool:
        return self.current.not_before is not None  # E: presence-test


class Tests(unittest.TestCase):
    def test_card(self) -> None:
        o = Order()
        self.assertIsNotNone(o.card)
        self.assertTrue(o.first)
        assert o.card is not None
        assert o.first
        self.assertIsNone(o.card)  # E: presence-test
        self.assertFalse(o.first)  # E: presence-test
        assert not o.bank  # E: presence-test


def pattern_with_another_kind_inside(o: Order) -> bool:
    match o:
        case Order(email="e"):
            return True
        case Order(email=str("f")):
            return True
        case Order(card=card):
            return card.number == "4"
    return False


def passed_to_a_call(o: Order, show: Callable[[Card], None]) -> None:
    show(o.card)


def attribute_that_is_no_field(o: Order) -> bool:
    return o.DESCRIPTOR is not None


def owner_of_unknown_type(o: Any) -> bool:
    return o.not_in_any_schema is None


def proto2_scalar_is_none(job: Job) -> bool:
    return job.name is None  # E: presence-test


def editions_scalar_is_none(engine: Engine) -> bool:
    return engine.rpm is None  # E: presence-test


def editions_scalar_without_presence(engine: Engine) -> bool:
    return engine.heat is None  # E: presence-test


def condition_on_its_own_line() -> None:
    # fmt: off
    if (
        load(b"").not_before  # E: presence-test
    ):
        print("is delayed")
    # fmt: on


def may_be_another_object(order: Order) -> bool:
    return getattr(order, "id", None) is None
