"""Values that are wrong only if their annotation is right."""

from typing import Any, cast

import attr
from depot_pb2 import Crate, Label
from google.protobuf import text_format


def fetched(store: Any) -> tuple[str, int]:
    return store.fetch()  # type: ignore[no-any-return]


def built() -> tuple[str, int]:
    return "a", 1


def unseen_result(store: Any) -> Label:
    text = fetched(store)
    return Label(text=text)


def seen_result() -> Label:
    text = built()
    return Label(text=text)  # E(check): wrong-value


def wrong_cast(crate: Crate, labels: Any) -> None:
    crate.stickers.extend(cast(str, labels))


def int_or_float(crate: Crate, size: float, is_whole: bool) -> None:
    if is_whole:
        crate.slots = size


def only_float(crate: Crate, size: float) -> None:
    if size > 0:
        crate.slots = size  # E(check): wrong-value


@attr.s
class Converted:
    slots: float = attr.ib(converter=int)


def converted(crate: Crate, source: Converted) -> None:
    crate.slots = source.slots


def annotated_as_what_it_becomes(labels: list[Label]) -> list[Label]:
    labels = [text_format.Parse(text, Label()) for text in labels]
    return labels


def labelled(source):
    return Label(text=source if isinstance(source, str) else source.__name__)


labelled(built)
