"""Messages and enums that class statements declare.

A `Declaration` is plain data about one class, and names the types of its fields without reading them. So it
can be kept from edit to edit, and one message of a large client costs the parse of one module.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from casewise.schema.ids import TypeId
from casewise.schema.protobuf import Field, Message, ProtoEnum, SchemaFile

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import (
        DescriptorProto,
        EnumDescriptorProto,
        FieldDescriptorProto,
        FileDescriptorProto,
    )

# A class of the same module, or else a dotted name as the top level of the module would spell it.
Link = TypeId | str
Follow = Callable[[Link], Message | ProtoEnum | None]


@dataclass(frozen=True)
class Unreadable:
    """A class that is a message or an enum, but whose source does not tell what it holds."""

    id: TypeId
    why: str


@dataclass(frozen=True)
class Declaration:
    id: TypeId
    file: FileDescriptorProto  # only its name, package, syntax and options count
    # The entries of maps are its only nested types. A field with a `type_name` may leave its `type` out.
    proto: DescriptorProto | EnumDescriptorProto
    links: Mapping[str, Link] = field(default_factory=dict)  # for each `type_name`
    nested: tuple[str, ...] = ()  # the classes in its body, each with a declaration of its own
    defines: frozenset[str] = frozenset()  # methods, properties and other attributes that are no fields
    proto_names: Mapping[str, str] = field(default_factory=dict)  # of the fields that Python calls otherwise
    oneofs_are_attributes: bool = False  # and their arms are not

    def bound(self, follow: Follow, library: str) -> Message | ProtoEnum:
        """With another `library` than its own, it is that library's message of the same schema."""
        file, name = DeclaredFile(self, follow, library), self.id.short_name
        if "field" in self.proto.DESCRIPTOR.fields_by_name:
            return DeclaredMessage(file, name, self.proto)  # type: ignore[arg-type]
        return ProtoEnum(file, name, self.proto)  # type: ignore[arg-type]


class DeclaredFile(SchemaFile):
    """Stands for the file around one declaration."""

    def __init__(self, declaration: Declaration, follow: Follow, library: str) -> None:
        super().__init__(declaration.file, declaration.id.path)
        self.declaration = declaration
        self.follow = follow
        self.library = library
        self.entries: dict[str, Message] = {}

    def id_of(self, name: str) -> TypeId:
        own = self.declaration.id
        return TypeId(self.library, own.path, own.name + name.removeprefix(own.short_name))

    @cached_property
    def has_required_fields(self) -> bool:
        """Whether it may: the other classes of its module are not read to find out."""
        return self.proto.syntax != "proto3"

    def resolve(self, type_name: str) -> Message | ProtoEnum | None:
        if type_name in self.declaration.links:
            return self.follow(self.declaration.links[type_name])
        return self.entries.get(type_name.rpartition(".")[2])


class DeclaredMessage(Message):
    file: DeclaredFile

    def __init__(self, file: DeclaredFile, name: str, proto: DescriptorProto) -> None:
        super().__init__(file, name, proto)
        for entry in proto.nested_type:
            file.entries[entry.name] = DeclaredMessage(file, f"{name}.{entry.name}", entry)

    @cached_property
    def types(self) -> dict[str, Message | ProtoEnum]:
        own = self.file.declaration
        names = () if self.is_map_entry else own.nested
        found = ((name, self.file.follow(own.id._replace(name=f"{own.id.name}.{name}"))) for name in names)
        return {name: schema for name, schema in found if schema}

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {one.name: Field(self, self._with_type(one)) for one in self.proto.field}

    @cached_property
    def attributes(self) -> Collection[str]:
        if not self.file.declaration.oneofs_are_attributes:
            return self.fields.keys()
        oneofs = {name: one.name for name, one in self.oneof_of.items() if not one.synthetic}
        return dict.fromkeys(oneofs.get(name, name) for name in self.fields).keys()

    def _with_type(self, proto: FieldDescriptorProto) -> FieldDescriptorProto:
        if proto.HasField("type") or not proto.type_name:
            return proto
        is_enum = isinstance(self.file.resolve(proto.type_name), ProtoEnum)
        typed = type(proto)(type=proto.TYPE_ENUM if is_enum else proto.TYPE_MESSAGE)
        typed.MergeFrom(proto)
        return typed


def defined_beside(schema: Message | ProtoEnum) -> frozenset[str]:
    """What the class statement of a schema defines besides its fields or members."""
    return schema.file.declaration.defines if isinstance(schema.file, DeclaredFile) else frozenset()


def proto_name(message: Message, field_name: str) -> str:
    """`from` for the field `from_`."""
    file = message.file
    names = file.declaration.proto_names if isinstance(file, DeclaredFile) else {}
    return names.get(field_name, field_name)


def nested_in(message: Message) -> tuple[str, ...]:
    """The names of the classes in the body of a declared message, whether or not they are schemas."""
    file = message.file
    return (*file.declaration.nested, *file.entries) if isinstance(file, DeclaredFile) else ()
