import enum
import json

from plain_enums import Color, Mirror, Shape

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
