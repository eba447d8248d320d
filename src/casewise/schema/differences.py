"""Says how a generated module and a `.proto` disagree. Options, comments and order do not count."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from casewise.schema.features import has_presence, is_closed, is_required

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import DescriptorProto, FieldDescriptorProto, FileDescriptorProto

Declaration = tuple[str, str, str]  # its kind, its name, and the name of what holds it
Traits = tuple[str, ...]  # each completes a sentence about the declaration: "has number 3"


def differences(generated: FileDescriptorProto, source: FileDescriptorProto) -> list[str]:
    found = []
    if generated.package != source.package:
        found.append(
            f'the package is "{source.package}" in the .proto, but "{generated.package}" in the module'
        )
    old, new = dict(_declarations(generated)), dict(_declarations(source))
    lone = {name for _, name, _ in old.keys() ^ new.keys()}
    for declaration in new | old:
        kind, name, holder = declaration
        if declaration in old and declaration in new:
            pairs = zip(new[declaration], old[declaration], strict=True)
            changes = [
                f"{kind} {name} {now} in the .proto, but {was} in the module"
                for now, was in pairs
                if now != was
            ]
            found += changes[:1]
        elif holder not in lone:
            found.append(f"{kind} {name} is only in the {'.proto' if declaration in new else 'module'}")
    return found


def outline(file: FileDescriptorProto) -> frozenset[object]:
    """Equal for two files that have no differences."""
    return frozenset([file.package, *_declarations(file)])


def top_names(file: FileDescriptorProto) -> set[str]:
    """What the generated module declares."""
    return {name for _, name, holder in dict(_declarations(file)) if not holder} | {
        value.name for enum in file.enum_type for value in enum.value
    }


def _declarations(file: FileDescriptorProto) -> Iterator[tuple[Declaration, Traits]]:
    scopes: list[tuple[str, FileDescriptorProto | DescriptorProto, Iterable[DescriptorProto]]]
    scopes = [("", file, file.message_type)]
    for holder, scope, messages in scopes:
        prefix = f"{holder}." if holder else ""
        for message in messages:
            name = prefix + message.name
            scopes.append((name, message, message.nested_type))
            yield ("message", name, holder), ()
            oneofs = dict(enumerate(oneof.name for oneof in message.oneof_decl))
            for field in message.field:
                is_arm = field.HasField("oneof_index") and not field.proto3_optional
                place = f'is in oneof "{oneofs.get(field.oneof_index)}"' if is_arm else "is in no oneof"
                yield ("field", f"{name}.{field.name}", name), (place, *_traits(file, field))
        for enum in scope.enum_type:
            name = prefix + enum.name
            yield ("enum", name, holder), ("is closed" if is_closed(file, enum) else "is open",)
            for value in enum.value:
                yield ("enum value", f"{name}.{value.name}", name), (f"is {value.number}",)
        for field in scope.extension:
            yield ("extension", prefix + field.name, holder), _traits(file, field)
    for service in file.service:
        yield ("service", service.name, ""), ()
        for method in service.method:
            takes = f"takes {'a stream of ' * method.client_streaming}{_local(file, method.input_type)}"
            gives = f"returns {'a stream of ' * method.server_streaming}{_local(file, method.output_type)}"
            yield ("method", f"{service.name}.{method.name}", service.name), (takes, gives)


def _traits(file: FileDescriptorProto, field: FieldDescriptorProto) -> Traits:
    scalar = field.Type.Name(field.type).removeprefix("TYPE_").lower()
    label = "is repeated" if field.label == field.LABEL_REPEATED else "is singular"
    return (
        f"has number {field.number}",
        f"has type {_local(file, field.type_name) or scalar}",
        "is required" if is_required(field) else label,
        "has presence" if has_presence(file, field) else "has no presence",
    )


def _local(file: FileDescriptorProto, type_name: str) -> str:
    return type_name.removeprefix(f".{file.package}.").lstrip(".")
