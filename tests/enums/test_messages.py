"""`of(message)` on real protobuf messages."""

import pytest
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, struct_pb2

from casewise.enums.onnx import ValueCase
from casewise.enums.tensorflow import WhatCase


def debug_event_class(arms):
    """TensorFlow is too large to install, so the oneof is declared here."""
    file = descriptor_pb2.FileDescriptorProto(name="event.proto", package="tensorflow", syntax="proto3")
    message = file.message_type.add(name="DebugEvent", oneof_decl=[{"name": "what"}])
    for name, number in arms.items():
        message.field.add(name=name, number=number, type="TYPE_STRING", label="LABEL_OPTIONAL", oneof_index=0)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("tensorflow.DebugEvent"))


def test_the_case_of_an_onnx_dimension():
    dimension = pytest.importorskip("onnx").TensorShapeProto.Dimension
    assert ValueCase.of(dimension()) is ValueCase.of(dimension(denotation="N")) is ValueCase.VALUE_NOT_SET
    assert ValueCase.of(dimension(dim_value=0)) is ValueCase.DIM_VALUE
    assert ValueCase.of(dimension.FromString(b"\x12\x00")) is ValueCase.DIM_PARAM


def test_each_arm_of_a_debug_event():
    arms = {member.name.lower(): member.value for member in WhatCase if member.value}
    event = debug_event_class(arms)
    assert [WhatCase.of(event(**{arm: ""})) for arm in arms] + [WhatCase.of(event())] == list(WhatCase)


def test_an_arm_that_the_enum_does_not_know():
    with pytest.raises(ValueError, match='no member for the arm "newer" \\(field 99\\)'):
        WhatCase.of(debug_event_class({"newer": 99})(newer=""))


@pytest.mark.parametrize("other", [struct_pb2.Value(), struct_pb2.Value, None, "what"], ids=repr)
def test_another_type_is_refused(other):
    with pytest.raises(TypeError, match=r"takes a message of type tensorflow\.DebugEvent"):
        WhatCase.of(other)
