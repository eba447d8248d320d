"""mypy itself reports what is marked for `check` alone."""

import os
import time
from dataclasses import dataclass
from typing import Any

import pytest
from depot_pb2 import Crate, FindRequest, Label
from google.protobuf.json_format import MessageToDict
from plain_enums import Color, Mirror, Shape


def float_for_an_integer() -> Crate:
    return Crate(grams=time.time() * 1000)  # E(check): wrong-value


def as_a_fallback(grams: Any) -> Crate:
    return Crate(grams=grams or time.time())  # E(check): wrong-value


def quotient(crate: Crate, count: int) -> None:
    crate.slots = count / 2  # E(check): wrong-value


def text_for_bytes(crate: Crate, seal: str) -> None:
    crate.seal = seal  # E(check): wrong-value


def from_the_environment() -> Crate:
    return Crate(slots=os.environ["SLOTS"])  # E(check): wrong-value


def out_of_range(crate: Crate) -> None:
    crate.grams = -1  # E: wrong-value


def another_message() -> Crate:
    return Crate(label=FindRequest())  # E(check): wrong-value


def copied_from_another(crate: Crate, request: FindRequest) -> None:
    crate.label.CopyFrom(request)  # E(check): wrong-value


def content_for_a_wrapper() -> Crate:
    return Crate(limit=1)  # E(check): wrong-value


def dict_appended(crate: Crate) -> None:
    crate.stickers.append({"text": "a"})  # E(check): wrong-value


def one_for_many(crate: Crate, label: Label) -> None:
    crate.stickers.extend(label)  # E(check): wrong-value


def one_string_for_many(mark: str) -> Crate:
    return Crate(marks=mark)  # E: wrong-value


def key_of_a_map(crate: Crate) -> object:
    return crate.stock[1]  # E(check): wrong-value


def another_enum(crate: Crate) -> None:
    crate.grade = crate.dock  # E(check): wrong-value


def plain_member(crate: Crate) -> None:
    crate.slots = Color.RED  # E(check): wrong-value


def none_by_default(crate, slots=None):  # type: ignore[no-untyped-def]
    Crate().slots = slots  # E(check): wrong-value


@dataclass
class Parcel:
    name: str | None = None

    def none_by_annotation(self, crate: Crate) -> None:
        crate.crate_id = self.name  # E(check): wrong-value

    def tested(self, crate: Crate) -> None:
        if self.name:
            crate.crate_id = self.name


class SetLater:
    def __init__(self) -> None:
        self.name = None

    def start(self) -> None:
        self.name = "a"

    def label(self, crate: Crate) -> None:
        crate.crate_id = self.name


def none_that_something_may_rule_out(crate: Crate, slots: int | None, is_full: bool, check: Any) -> None:
    if is_full:
        crate.slots = slots


def none_that_a_call_checks(crate: Crate, slots: int | None, check: Any) -> None:
    check(slots)
    crate.slots = slots


def what_some_release_takes(crate: Crate, name: str | None, either: int | str) -> Crate:
    crate.price = 1
    crate.crate_id = b"a"
    crate.slots = Mirror.OPEN
    crate.crate_id = Shape.ROUND
    crate.grade = "GRADE_FRESH"
    crate.rating = crate.grade
    crate.slots = either
    return Crate(crate_id=name, label={"text": "a"}, marks=("a",), slots=int(time.time()))


def converted_on_one_way(crate: Crate, slots: Any) -> None:
    count = 1.5 if slots is None else slots
    if isinstance(count, int):
        crate.slots = count


def failure_is_expected() -> None:
    with pytest.raises(TypeError):
        Crate(slots="1")


class Sticker:
    def wire(self) -> Label:
        return Label()


class Box:
    def wire(self) -> Crate:
        return Crate()


class MisdeclaredModel:
    def __init__(self, text: str, sticker: Sticker) -> None:
        self._text, self._sticker = text, sticker

    @property
    def text(self) -> int:
        return self._text  # type: ignore[return-value]

    @property
    def sticker(self) -> Box:
        return self._sticker  # type: ignore[return-value]

    def wire(self) -> object:
        return Label(text=self.text), Crate(label=self.sticker.wire())


def misdeclared_parameter(sticker: Box, crate: Crate) -> None:
    crate.label.CopyFrom(sticker.wire())


def wide_numbers_in_a_dict(crate: Crate) -> None:
    crate.grams = MessageToDict(crate)["grams"]  # E: wrong-value
    crate.grams = MessageToDict(crate, unquote_int64_if_possible=True)["grams"]


class Tag:
    def wire(self) -> FindRequest:
        return FindRequest()


class PrintedBox(Box):
    def wire(self) -> Any:
        return Label()


def overridden_in_a_subclass(thing: Box | Tag, is_printed: bool) -> Crate:
    return Crate(label=thing.wire() if is_printed else None)
