"""The names that are listed for Google's runtime, against the installed one."""

import pytest
from google.protobuf import any_pb2, duration_pb2, field_mask_pb2, struct_pb2, timestamp_pb2, type_pb2

from casewise.libraries.google import api

WELL_KNOWN = [
    any_pb2.Any,
    duration_pb2.Duration,
    field_mask_pb2.FieldMask,
    struct_pb2.ListValue,
    struct_pb2.Struct,
    struct_pb2.Value,
    timestamp_pb2.Timestamp,
]


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_") and not name.endswith("_FIELD_NUMBER")}


@pytest.mark.parametrize("kind", WELL_KNOWN)
def test_the_methods_of_a_message(kind):
    described = kind.DESCRIPTOR
    declared = {*described.fields_by_name, *described.nested_types_by_name, *api.OTHER_ATTRIBUTES}
    assert public(kind) - declared == api.METHODS.union(*api.WELL_KNOWN.get(described.full_name, ()))


def test_no_method_of_a_container_or_an_enum_is_left_out():
    assert public(type_pb2.Type().oneofs) <= api.LIST_METHODS
    assert public(type_pb2.Type().fields) <= {*api.LIST_METHODS, "add"}
    assert public(struct_pb2.Struct().fields) <= {*api.MAP_METHODS, "get_or_create"}
    assert public(type_pb2.Syntax) <= api.ENUM_ATTRIBUTES
