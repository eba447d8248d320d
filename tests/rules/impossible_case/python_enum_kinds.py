"""Comparisons with something that is no constant, but of a kind that the case never equals."""

import asyncio
import enum
import json
import os
from typing import Any

from depot_pb2 import Crate, Grade
from google.protobuf.json_format import MessageToDict
from plain_enums import Color, Mirror, Perm, Shape


class Access(enum.Flag):
    READ = enum.auto()
    WRITE = enum.auto()
    ADMIN = 1 << 4


def from_the_environment() -> bool:
    return os.getenv("COLOR", "red") == Color.RED  # E: impossible-case


def from_json(body: str) -> bool:
    return json.loads(body)["color"] in (Color.RED, Color.GREEN)  # E: impossible-case


def a_tuple(state: Mirror) -> bool:
    return state == (Mirror.OPEN, Mirror.PAID)  # E: impossible-case


def keys_of_a_table(name: str) -> int:
    return {Color.RED: 1, Color.GREEN: 2}.get(name, 0)  # E(check): impossible-case


def number_against_a_name(crate: Crate, name: str) -> bool:
    return crate.grade == name  # E: impossible-case


def name_against_a_number(crate: Crate) -> bool:
    return MessageToDict(crate)["grade"] == Grade.GRADE_FRESH  # E: impossible-case


def flags_joined_by_and() -> object:
    first = Perm.R & Perm.W  # E: impossible-case
    return first, Access.WRITE & Access.ADMIN  # E: impossible-case


def kinds_that_may_be_equal(name: str, number: int, body: str, crate: Crate) -> object:
    numbered = MessageToDict(crate, use_integers_for_enums=True)["grade"] == Grade.GRADE_FRESH
    return name == Shape.ROUND, number == Mirror.OPEN, json.loads(body) == Mirror.OPEN, numbered


def both_forms(name: str) -> bool:
    return name == Color.RED or name == "red"


def asserted_to_differ(name: str) -> None:
    assert name != Color.RED
    assert not Perm.R & Perm.W


class Paint:
    def color(self) -> Color:
        return Color.RED


def method_not_called(paint: Paint) -> bool:
    return paint.color == Color.RED or paint.color() == Color.RED  # E: impossible-case


class Brush:
    color: str

    def is_red(self, other: str) -> bool:
        """Either may hold a member in spite of its annotation."""
        return self.color in (Color.RED, Color.GREEN) or other == Color.RED


async def result_of_a_future(job: Any) -> object:
    reply = await asyncio.get_running_loop().run_in_executor(None, job)
    return reply.result == Color.RED


def misdeclared_number(grade: str) -> bool:
    return grade == Grade.GRADE_FRESH


class Default(enum.Enum):
    VALUE = 1


class Options:
    limit: int
    tags: list[str]
    color: str


def marker_left_out_of_the_annotation(options: Options, updates: dict[str, int]) -> bool:
    return options.limit is Default.VALUE or options.tags in [Default.VALUE, None] or updates == Color.RED


def misdeclared_through_locals(options: Options, other: Options, is_own: bool) -> bool:
    if is_own:
        color = options.color
    else:
        color = other.color
    return color == Color.RED


def number_of_a_member(number: int) -> bool:
    return number == Color.RED  # E: impossible-case


SECTIONS = {"rounds": 0, "Squares": 1, Shape.ROUND: 2, Shape.SQUARE: 3}


def table_for_members_and_words(shape: Shape, word: Any) -> int:
    return SECTIONS[shape] + SECTIONS[word]


def as_text(color: Color, shape: Shape) -> object:
    wrong = str(color) == "RED"  # E(check): impossible-case
    return wrong, str(color) == "Color.RED", str(shape) == "round"


def among_the_values(color: Color) -> object:
    wrong = color in [one.value for one in Color]  # E: impossible-case
    return wrong, color.value in [one.value for one in Color], color in list(Color)


PRICES = {"RED": 1}  # E: impossible-case


def tested_and_then_looked_up(color: Color) -> int:
    if color in PRICES:
        return PRICES[color]
    raise ValueError(color)


def union_that_leaves_one_out(code: str | Color) -> bool:
    return code in (408, 503)
