"""What the conversions of messages are given."""

import json
import time
from datetime import datetime, timedelta

from google.protobuf import json_format, text_format
from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp
from shop_pb2 import Order


def times(moment: Timestamp, span: Duration) -> None:
    moment.FromDatetime(time.time())  # E(check): wrong-value
    moment.FromSeconds(time.time())  # E(check): wrong-value
    moment.FromJsonString(datetime.now())  # E(check): wrong-value
    span.FromTimedelta(5)  # E(check): wrong-value


def times_as_they_are_taken(moment: Timestamp, span: Duration) -> None:
    moment.FromDatetime(datetime.now())
    moment.FromSeconds(int(time.time()))
    span.FromTimedelta(timedelta(seconds=5))


def from_a_text_file(path: str, order: Order) -> None:
    with open(path) as file:
        order.ParseFromString(file.read())  # E(check): wrong-value


def from_files_of_the_right_mode(path: str, mode: str, order: Order) -> None:
    with open(path, "rb") as binary, open(path, mode) as either, open(path, encoding="utf-8") as text:
        order.ParseFromString(binary.read())
        order.MergeFromString(either.read())
        text_format.Merge(text.read(), order)


def formats(order: Order) -> None:
    json_format.Parse({"id": "a"}, order)  # E(check): wrong-value
    json_format.ParseDict(json.dumps({"id": "a"}), order)  # E(check): wrong-value
    json_format.Parse("{}", Order)  # E: wrong-value
    json_format.MessageToDict(order.lines)  # E(check): wrong-value


def formats_as_they_are_taken(order: Order, data: bytes) -> None:
    json_format.Parse(data, order)
    json_format.ParseDict(json.loads(data), order)
    json_format.ParseDict("1970-01-01T00:00:00Z", Timestamp())
    Order.ParseFromString(order, data)


def method_not_called(order: Order, moment: Timestamp) -> None:
    order.id = moment.ToJsonString  # E(check): wrong-value


def enum_field_as_text(order: Order) -> str:
    return "status " + order.status  # E(check): wrong-value
