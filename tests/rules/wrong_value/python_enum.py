import enum
import json
import os
import struct
from typing import Any

from plain_enums import Color, Mirror, Perm, Shape

FEES = {"red": 1, "green": 2}


class Ranked(enum.Enum):
    LOW = 1

    def __lt__(self, other: object) -> bool:
        return True


def as_json(color: Color) -> str:
    return json.dumps({"color": Color.RED})  # E: wrong-value


def as_a_number() -> object:
    return int(Color.RED)  # E(check): wrong-value


def fee(name: str) -> int:
    return FEES[name]


def as_a_key() -> int:
    return fee(Color.RED)  # E(check): wrong-value


def lenient_fee(name: str) -> int:
    return FEES[name] if isinstance(name, str) else 0


def members_that_will_do() -> object:
    plain = json.dumps(Color.RED, default=str), lenient_fee(Color.RED), Ranked.LOW < 2
    return plain, json.dumps([Shape.ROUND, Mirror.OPEN, Color.RED.value]), fee(Shape.ROUND)


class Aisle(str, enum.Enum):
    COLD = "cold"


class Dock(enum.StrEnum):
    NORTH = "north"


class Gate(enum.Enum):
    MAIN = "main"

    def __str__(self) -> str:
        return self.value


def in_a_path(aisle: Aisle, color: Color) -> list[str]:
    return [
        f"/aisles/{aisle}/list",  # E(check): wrong-value
        f"paint/{color}.png",  # E(check): wrong-value
    ]


def in_a_path_as_its_value(aisle: Aisle, dock: Dock, gate: Gate) -> list[str]:
    return [f"/aisles/{aisle.value}", f"/docks/{dock}", f"/gates/{gate}"]


def only_shown(aisle: Aisle, color: Color) -> list[str]:
    print(f"aisles/{aisle}")
    return [f"{aisle}/{color}", f"left/right of {aisle}"]


def after_every_member(color: Color) -> str:
    if color == Color.RED:
        return "stop"
    if color == Color.GREEN:
        return "go"
    raise ValueError("Unknown color: " + color)


def after_one_member(color: Color) -> str:
    if color == Color.RED:
        return "stop"
    raise ValueError("Unknown color: " + color)  # E(check): wrong-value


def with_operators(color: Color, table: list[str]) -> None:
    print(color < Color.GREEN)  # E(check): wrong-value
    print(color & 1)  # E(check): wrong-value
    print(Color.RED | Color.GREEN)  # E(check): wrong-value
    print(table[color])  # E(check): wrong-value
    print(struct.pack("B", color))  # E(check): wrong-value
    print(os.path.join("paint", color))  # E(check): wrong-value


def with_operators_that_it_has(
    mirror: Mirror, table: list[str], names: dict[Color, str], column: Any
) -> object:
    ordered = mirror < Mirror.PAID, Ranked.LOW < Ranked.LOW, column < Color.RED
    return (
        ordered,
        Perm.R | Perm.W,
        mirror & 1,
        table[mirror],
        names[Color.RED],
        os.path.join("a", Shape.ROUND),
    )


threshold = Color.RED


def set_threshold(new):
    global threshold
    threshold = new


def above_a_global() -> bool:
    return threshold > Color.RED  # E(check): wrong-value


def number_of(color: Color) -> int:
    return color.value


def is_red(color):
    return color == Color.RED


def lenient_number(color: Color | int) -> int:
    return color.value if isinstance(color, Color) else color


def either_form(color):
    return color in (Color.RED, 1)


def value_for_a_member(color: Color) -> None:
    number_of(color.value)  # E(check): wrong-value
    is_red(Color.RED.name)  # E: wrong-value
    print(number_of(color), lenient_number(color.value), either_form(color.value), fee(color.name))
