"""Annotations that name a neighbour of the real type: its holder's field, its element, or the request."""

from collections.abc import Iterator
from typing import Any

from depot_pb2 import Crate, Label
from google.protobuf import any_pb2


def fetched(client: Any) -> Label:
    return client.fetch()  # type: ignore[no-any-return]


def built() -> Label:
    return Label()


def reply_around_it(client: Any) -> object:
    reply = fetched(client)
    return reply.label, fetched(client)[0], list(reply)


def slip(client: Any) -> object:
    return fetched(client).txet  # E(check): unknown-field


def seen_to_be_what_it_says() -> object:
    return built().label  # E(check): unknown-field


def local(stream: Any) -> object:
    reply: Label = stream.receive()
    return reply.slots


def one_for_many(labels: Label) -> None:
    for label in labels:
        print(label.text)


def one_or_many(batches: Iterator[list[Label]], crate: Crate) -> None:
    for batch in batches:
        if not isinstance(batch, list):
            crate.stickers.append(batch)


class Reader:
    def read(self, message: Any) -> object:
        return message


class SlotReader(Reader):
    def read(self, message: Label) -> object:
        return message.slots


def any_written_for_any_message(message: any_pb2.Any) -> object:
    return message.slots, message.tpye_url  # E(check): unknown-field


def any_that_is_one() -> object:
    return any_pb2.Any().slots  # E(check): unknown-field


class Query:
    def reply(self) -> Label:
        raise NotImplementedError

    def cost(self) -> object:
        return self.reply().slots


class CrateQuery(Query):
    def reply(self) -> Crate:  # type: ignore[override]
        return Crate()


def asked_for_with_a_default(label: Label) -> None:
    if getattr(label, "legacy", None) is not None:
        label.legacy = False
