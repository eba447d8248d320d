"""The messages, fields, oneofs and enums of one `.proto` file, each built when first used."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING
from zlib import crc32

from casewise.schema.features import has_presence, is_closed, is_required
from casewise.schema.ids import TypeId

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import (
        DescriptorProto,
        EnumDescriptorProto,
        FieldDescriptorProto,
        FileDescriptorProto,
    )

# By the numbers of `FieldDescriptorProto.Type`.
_PYTHON_TYPES = {1: "float", 2: "float", 8: "bool", 9: "str", 12: "bytes"} | dict.fromkeys(
    (3, 4, 5, 6, 7, 13, 15, 16, 17, 18), "int"
)
_BOUNDS = {
    **dict.fromkeys((5, 15, 17), range(-(2**31), 2**31)),
    **dict.fromkeys((3, 16, 18), range(-(2**63), 2**63)),
    **dict.fromkeys((7, 13), range(2**32)),
    **dict.fromkeys((4, 6), range(2**64)),
}


class Container:
    """A file or a message: something that declares types."""

    def __init__(self, file: SchemaFile, name: str) -> None:
        self.file = file
        self.name = name  # as Python spells it within the module: "Order.Line"

    @cached_property
    def types(self) -> dict[str, Message | ProtoEnum]:
        raise NotImplementedError

    @cached_property
    def constants(self) -> dict[str, ProtoEnum]:
        """The enum of each constant: protobuf declares them beside their enum as well as in it."""
        enums = (enum for enum in self.types.values() if isinstance(enum, ProtoEnum))
        return {name: enum for enum in enums for name in enum.numbers}

    def find(self, dotted_name: str) -> Message | ProtoEnum | None:
        name, _, rest = dotted_name.partition(".")
        found = self.types.get(name)
        if not rest:
            return found
        return found.find(rest) if isinstance(found, Message) else None

    def messages(self) -> Iterator[Message]:
        for declared in self.types.values():
            if isinstance(declared, Message):
                yield declared
                yield from declared.messages()


class SchemaFile(Container):
    def __init__(
        self,
        proto: FileDescriptorProto,
        path: str,
        find_import: Callable[[SchemaFile, str], SchemaFile | None] = lambda file, name: None,
    ):
        super().__init__(self, "")
        self.proto = proto
        self.path = path
        self._find_import = find_import
        self._imported: dict[str, SchemaFile | None] = {}
        self.library = "google"  # whose classes the code uses for it

    @cached_property
    def variant(self) -> int:
        return crc32(self.proto.SerializeToString()) + 1

    def id_of(self, name: str) -> TypeId:
        return TypeId(self.library, self.path, name, self.variant)

    @cached_property
    def types(self) -> dict[str, Message | ProtoEnum]:
        return {
            **{message.name: Message(self, message.name, message) for message in self.proto.message_type},
            **{enum.name: ProtoEnum(self, enum.name, enum) for enum in self.proto.enum_type},
        }

    @cached_property
    def imports(self) -> list[SchemaFile]:
        return list(filter(None, map(self.imported, self.proto.dependency)))

    def imported(self, name: str) -> SchemaFile | None:
        if name not in self._imported:
            self._imported[name] = self._find_import(self, name)
        return self._imported[name]

    @cached_property
    def exported(self) -> list[SchemaFile]:
        """Itself, and the files that `import public` leads to. Its module has all their names."""
        files = [self]
        for file in files:
            names = (
                name for at, name in enumerate(file.proto.dependency) if at in file.proto.public_dependency
            )
            files += (other for other in map(file.imported, names) if other and other not in files)
        return files

    @cached_property
    def names(self) -> frozenset[str]:
        """Those of all its fields and enum constants."""
        messages = list(self.messages())
        fields = (field.name for message in messages for field in message.proto.field)
        return frozenset(fields).union(self.constants, *(message.constants for message in messages))

    @cached_property
    def has_required_fields(self) -> bool:
        fields = (field for message in self.messages() for field in message.fields.values())
        return self.proto.syntax != "proto3" and any(field.is_required for field in fields)

    def resolve(self, type_name: str) -> Message | ProtoEnum | None:
        """The type that a field names (".package.Type"), from this file or one that it imports."""
        for file in self._visible():
            prefix = f".{file.full_name('')}"
            if type_name.startswith(prefix) and (found := file.find(type_name.removeprefix(prefix))):
                return found
        return None

    def _visible(self) -> Iterator[SchemaFile]:
        yield self
        for imported in self.imports:
            yield from imported.exported

    def full_name(self, name: str) -> str:
        return f"{self.proto.package}.{name}" if self.proto.package else name


class ProtoEnum:
    def __init__(self, file: SchemaFile, name: str, proto: EnumDescriptorProto) -> None:
        self.name = name
        self.id = file.id_of(name)
        self.full_name = file.full_name(name)
        self.file = file
        self.proto = proto

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {value.name: value.number for value in self.proto.value}

    @cached_property
    def cases(self) -> dict[int, str]:
        """The name that `Enum.Name` gives for each number: the first, where there are aliases."""
        cases: dict[int, str] = {}
        for name, number in self.numbers.items():
            cases.setdefault(number, name)
        return cases

    @cached_property
    def closed(self) -> bool:
        return is_closed(self.file.proto, self.proto)


class Message(Container):
    def __init__(self, file: SchemaFile, name: str, proto: DescriptorProto) -> None:
        super().__init__(file, name)
        self.id = file.id_of(name)
        self.full_name = file.full_name(name)
        self.proto = proto

    @cached_property
    def types(self) -> dict[str, Message | ProtoEnum]:
        file, proto = self.file, self.proto
        return {
            **{inner.name: Message(file, f"{self.name}.{inner.name}", inner) for inner in proto.nested_type},
            **{enum.name: ProtoEnum(file, f"{self.name}.{enum.name}", enum) for enum in proto.enum_type},
        }

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.name: Field(self, field) for field in self.proto.field}

    @property
    def attributes(self) -> Collection[str]:
        """The names by which code reads and writes its content."""
        return self.fields.keys()

    @cached_property
    def oneofs(self) -> dict[str, Oneof]:
        """Includes the oneof `_x` that protoc makes for each proto3 `optional x`."""
        oneofs = [Oneof(self, oneof.name) for oneof in self.proto.oneof_decl]
        for field in self.proto.field:
            if field.HasField("oneof_index") and 0 <= field.oneof_index < len(oneofs):
                oneofs[field.oneof_index].arms.append(field.name)
                oneofs[field.oneof_index].synthetic = field.proto3_optional
        return {oneof.name: oneof for oneof in oneofs}

    @cached_property
    def oneof_of(self) -> dict[str, Oneof]:
        return {arm: oneof for oneof in self.oneofs.values() for arm in oneof.arms}

    @cached_property
    def presence(self) -> dict[str, Oneof]:
        """The oneof that each valid argument of `HasField` asks about. A lone field gets one of its own."""
        groups = self.oneofs | self.oneof_of
        for name, field in self.fields.items():
            if name not in groups and field.has_presence:
                groups[name] = Oneof(self, f"_{name}")
                groups[name].arms, groups[name].synthetic = [name], True
        return groups

    @property
    def is_map_entry(self) -> bool:
        """Whether protoc made it up to hold the keys and values of a map."""
        return self.proto.options.map_entry

    @property
    def is_container(self) -> bool:
        """Whether protobuf's runtime adds `len`, `in` and subscripts to this message."""
        return self.full_name in ("google.protobuf.Struct", "google.protobuf.ListValue")


class Oneof:
    def __init__(self, message: Message, name: str) -> None:
        self.message = message
        self.name = name
        self.arms: list[str] = []
        self.synthetic = False


class Field:
    def __init__(self, message: Message, proto: FieldDescriptorProto) -> None:
        self.message = message
        self.name = proto.name
        self.repeated = proto.label == proto.LABEL_REPEATED
        self.is_message = proto.type in (proto.TYPE_MESSAGE, proto.TYPE_GROUP)
        self.is_enum = proto.type == proto.TYPE_ENUM
        self.proto = proto

    @property
    def is_scalar(self) -> bool:
        """Whether reading it gives an immutable value, through which the message cannot change."""
        return not self.repeated and not self.is_message

    @property
    def is_required(self) -> bool:
        return is_required(self.proto)

    @property
    def json_name(self) -> str:
        first, *rest = self.name.split("_")
        return self.proto.json_name or first + "".join(word[:1].upper() + word[1:] for word in rest)

    @property
    def has_declared_default(self) -> bool:
        return self.proto.HasField("default_value")

    @property
    def oneof(self) -> Oneof | None:
        return self.message.oneof_of.get(self.name)

    @property
    def has_presence(self) -> bool:
        return has_presence(self.message.file.proto, self.proto)

    @cached_property
    def type(self) -> Message | ProtoEnum | None:
        """None for a scalar, and for a type whose file cannot be found."""
        return self.message.file.resolve(self.proto.type_name) if self.proto.type_name else None

    @property
    def python_type(self) -> str:
        """Of a scalar; empty for any other field, and for one that only a stub describes."""
        return _PYTHON_TYPES.get(self.proto.type, "") if self.proto.HasField("type") else ""

    @property
    def bounds(self) -> range | None:
        """The numbers that an integer field takes."""
        return _BOUNDS.get(self.proto.type) if self.python_type == "int" else None

    @property
    def type_label(self) -> str:
        """As the schema spells the type of one value."""
        scalar = self.proto.Type.Name(self.proto.type).removeprefix("TYPE_").lower()
        return self.type.name if self.type else self.proto.type_name.rpartition(".")[2] or scalar

    @cached_property
    def map_key(self) -> Field | None:
        return self._entry_field("key")

    @cached_property
    def map_value(self) -> Field | None:
        return self._entry_field("value")

    def _entry_field(self, name: str) -> Field | None:
        entry = self.type if self.repeated and self.proto.type_name.endswith("Entry") else None
        return entry.fields.get(name) if isinstance(entry, Message) and entry.is_map_entry else None


def distinct(files: list[SchemaFile]) -> list[SchemaFile]:
    """Drops a descriptor that declares the same as an earlier one, as that of `descriptor_pb2` does."""
    return list({_declarations(file): file for file in reversed(files)}.values()) if files[1:] else files


def _declarations(container: Container) -> tuple[object, ...]:
    fields = container.proto.field if isinstance(container, Message) else ()
    types = (
        (name, _declarations(inner) if isinstance(inner, Message) else tuple(inner.numbers.items()))
        for name, inner in container.types.items()
    )
    return *((one.name, one.type, one.label, one.type_name, one.oneof_index) for one in fields), *types
