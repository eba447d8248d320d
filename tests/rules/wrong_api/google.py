"""mypy itself reports what is marked for `check` alone."""

import datetime
import json
from typing import Any

from depot_pb2 import Crate, Grade, Label
from google.protobuf.field_mask_pb2 import FieldMask
from google.protobuf.timestamp_pb2 import Timestamp
from shop_pb2 import Order


def enum_called(number: int) -> object:
    return Grade(number)  # E: wrong-api


def enum_subscripted() -> object:
    return Grade["GRADE_FRESH"]  # E(check): wrong-api


def enum_looped_over() -> object:
    return [str(grade) for grade in Grade]  # E(check): wrong-api


def enum_as_a_class(value: object) -> object:
    return isinstance(value, Grade)  # E(check): wrong-api


def name_of_a_name() -> object:
    return Grade.Name("GRADE_FRESH")  # E(check): wrong-api


def name_of_an_int(crate: Crate) -> object:
    return crate.grade.name  # E(check): wrong-api


def get_on_a_struct(crate: Crate) -> object:
    return crate.extras.get("a")  # E(check): wrong-api


def message_as_a_dict(crate: Crate) -> object:
    return crate.label["text"]  # E(check): wrong-api


def message_as_json(crate: Crate) -> object:
    return json.dumps(crate.label)  # E: wrong-api


def container_as_json(crate: Crate) -> object:
    return json.dumps({"marks": crate.marks})  # E: wrong-api


def positional_argument() -> object:
    return Label("a")  # E: wrong-api


def method_of_the_class() -> object:
    return Timestamp.FromDatetime(datetime.datetime.now())  # E(check): wrong-api


def wrapper_compared(crate: Crate) -> object:
    return crate.limit == 1  # E: wrong-api


def wrapper_in_a_sum(crate: Crate) -> object:
    return crate.limit + 1  # E(check): wrong-api


def value_tested_for_its_content(crate: Crate) -> object:
    return isinstance(crate.extras.fields["a"], float)  # E: wrong-api


def timestamp_as_a_datetime(crate: Crate) -> object:
    return crate.packed_at == datetime.datetime.now()  # E: wrong-api


def class_for_a_descriptor(crate: Crate) -> object:
    return crate.payload.Is(Label)  # E(check): wrong-api


def descriptor_as_a_message() -> object:
    return Crate.DESCRIPTOR.slots  # E(check): wrong-api


def container_as_its_element(crate: Crate) -> object:
    return crate.stickers.text  # E(check): wrong-api


def add_on_scalars(crate: Crate) -> object:
    return crate.marks.add()  # E(check): wrong-api


def scalar_as_a_wrapper(crate: Crate) -> object:
    return crate.slots.value  # E(check): wrong-api


def right_ways(crate: Crate) -> object:
    enums = Grade.Name(crate.grade), list(Grade.keys()), crate.grade.real, Crate.DESCRIPTOR.fields
    containers = crate.extras["a"], len(crate.extras), crate.extras.keys(), crate.stock.get("a")
    return enums, containers, crate.limit.value == 1, crate.crate_id.upper(), Crate.SerializeToString(crate)


def behind_a_test(crate: Crate) -> object:
    made = crate() if callable(crate) else crate
    return made, crate.grade.name if hasattr(crate.grade, "name") else None


def failure_is_expected(number: int) -> object:
    try:
        return Grade(number)
    except TypeError:
        return number


def asserted_to_differ(crate: Crate) -> None:
    assert crate.limit != 1


def message_as_a_key(crates: list[Crate]) -> object:
    seen, counts = set(), {}
    for crate in crates:
        if crate not in seen:  # E: wrong-api
            seen.add(crate)  # E(check): wrong-api
        counts[crate] = 1  # E(check): wrong-api
    return seen, counts


def message_in_a_list(crate: Crate, table: dict[object, int]) -> object:
    seen = [Crate()]
    return crate in seen, table[crate]


def message_in_a_local_for_json(crate: Crate) -> str:
    body: dict[str, object] = {"slots": crate.slots}
    body["more"] = {"crate": crate}  # E: wrong-api
    return json.dumps(body)


def message_replaced_before_json(crate: Crate) -> str:
    body: dict[str, object] = {"crate": crate}
    body["crate"] = str(crate)
    return json.dumps(body)


def messages_listed_for_json(crate: Crate) -> str:
    return json.dumps([one for one in (crate, crate) if one.slots])  # E(check): wrong-api


def list_methods_that_only_the_stubs_have(mask: FieldMask) -> object:
    first = mask.paths.index("a")  # E: wrong-api
    return first, list(mask.paths).index("a"), mask.paths.count("a")  # E: wrong-api


def class_without_parentheses(data: Any) -> None:
    order = Order
    order.ParseFromString(data)  # E(check): wrong-api


def message_given_to_add(order: Order) -> None:
    order.lines.add(Order.Line())  # E(check): wrong-api


def pairs_of_a_map(order: Order) -> object:
    for depot, status in order.by_depot:  # E: wrong-api
        print(depot, status)
    return [depot.upper() for depot in order.by_depot], [status for _, status in order.by_depot.items()]


def class_written_for_a_message(order: type[Order], data: Any) -> None:
    order.ParseFromString(data)
