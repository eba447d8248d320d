"""Attributes of a Python enum and of its members."""

import enum
from typing import Any

from plain_enums import Color, Mirror, Shape


class Mode(enum.Enum):
    FAST = "fast"
    SLOW = "slow"


class Labelled(enum.Enum):
    FAST = "fast"

    def __init__(self, text: str) -> None:
        self.title = text.title()

    @classmethod
    def values(cls) -> list[str]:
        return [one.value for one in cls]


class Forwarding(enum.Enum):
    FAST = "fast"

    def __getattr__(self, name: str) -> Any:
        return getattr(self._value_, name)


def member_for_its_value(mode: Mode) -> None:
    print(mode.lower())  # E(check): wrong-api
    print(mode.vaule)  # E(check): wrong-api


def value_for_its_member(mode: Mode) -> None:
    print(mode.value())  # E(check): wrong-api
    print(mode.value.value)  # E(check): wrong-api
    print(mode.name.value)  # E(check): wrong-api


def class_for_a_member_or_a_dict() -> None:
    print(Mode.value)  # E: wrong-api
    print(Mode.values())  # E(check): wrong-api


def attributes_that_are_there(shape: Shape, mirror: Mirror, labelled: Labelled, other: Forwarding) -> object:
    mixed_in = shape.lower(), mirror.to_bytes(), Mirror.from_bytes, Color.RED.name.lower()
    return mixed_in, labelled.title, Labelled.values(), other.upper()


def may_be_added_elsewhere(mode: Mode) -> object:
    return mode.label, Mode.describe


def may_be_a_string(mode: Mode) -> str:
    if mode in (Mode.FAST, Mode.SLOW):
        return mode.value
    return mode.lower()


class Job:
    mode: type[Mode]


def class_written_for_a_member(mode: type[Mode], job: Job) -> object:
    return mode.value, job.mode.name
