"""Presence and closedness, which proto2, proto3 and editions each decide in their own way."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import (
        EnumDescriptorProto,
        FieldDescriptorProto,
        FileDescriptorProto,
    )

# Both features can be set on the file and on the element itself, but not on a message between them.


def is_closed(file: FileDescriptorProto, enum: EnumDescriptorProto) -> bool:
    """Whether fields of this enum refuse numbers that it does not name."""
    if file.syntax != "editions":
        return file.syntax != "proto3"
    features = enum.options.features
    return (features.enum_type or file.options.features.enum_type) == features.CLOSED


def has_presence(file: FileDescriptorProto, field: FieldDescriptorProto) -> bool:
    """Whether a message remembers that this field was set."""
    if field.label == field.LABEL_REPEATED:
        return False
    if field.type in (field.TYPE_MESSAGE, field.TYPE_GROUP) or field.HasField("oneof_index"):
        return True
    if file.syntax != "editions":
        return file.syntax != "proto3"
    features = field.options.features
    return (features.field_presence or file.options.features.field_presence) != features.IMPLICIT


def is_required(field: FieldDescriptorProto) -> bool:
    features = field.options.features
    return field.label == field.LABEL_REQUIRED or features.field_presence == features.LEGACY_REQUIRED
