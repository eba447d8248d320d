"""The class-file format: chapter 4 of the JVM Specification."""

from __future__ import annotations

import re
import struct
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

PUBLIC, PRIVATE, STATIC, FINAL, SYNTHETIC, ENUM = 0x1, 0x2, 0x8, 0x10, 0x1000, 0x4000
MAGIC = b"\xca\xfe\xba\xbe"
OBJECT_CLASS, ENUM_CLASS = "java/lang/Object", "java/lang/Enum"
STRING = "Ljava/lang/String;"

# What reading a malformed structure raises.
MALFORMED = (LookupError, ValueError, struct.error)

_UTF8, _LONG, _DOUBLE, _CLASS, _STRING, _METHOD_HANDLE = 1, 5, 6, 7, 8, 15
_NUMBER_FORMATS = {3: ">i", 4: ">f", _LONG: ">q", _DOUBLE: ">d"}
_ENTRY_SIZES = {
    **dict.fromkeys((_CLASS, _STRING, 16, 19, 20), 3),
    _METHOD_HANDLE: 4,
    **dict.fromkeys((3, 4, 9, 10, 11, 12, 17, 18), 5),
    **dict.fromkeys((_LONG, _DOUBLE), 9),
}
_WIDTHS = {"J": 2, "D": 2, "V": 0}
_TYPE = re.compile(r"\[{0,255}(?:L[^;]+;|[BCDFIJSZ])")


class Reference(NamedTuple):
    """A field or method, as code names it."""

    owner: str
    name: str
    descriptor: str


@dataclass(frozen=True, slots=True)
class ClassLiteral:
    name: str


@dataclass(eq=False, slots=True)
class Member:
    """A field or method, as its class declares it."""

    owner: ClassFile
    flags: int
    name: str
    descriptor: str
    attributes: dict[str, bytes]
    code: Any = None  # a method's, once instructions.py has decoded it


class Nesting(NamedTuple):
    outer: str  # empty for a local or anonymous class
    simple_name: str
    flags: int


class ClassFile:
    """Raises one of MALFORMED for a bad file: at once if its outline is bad, else when the part is read."""

    def __init__(self, data: bytes) -> None:
        if not data.startswith(MAGIC):
            raise ValueError("not a class file")
        self._data = data
        self._texts: dict[int, str] = {}
        self._references: dict[int, Reference] = {}
        self._index_pool()
        self.flags, this, parent = self._take(3)
        self.name = self.class_name(this)
        self.parent = self.class_name(parent) if parent else ""
        self.interfaces = [self.class_name(index) for index in self._take(*self._take(1))]
        self.fields = self._take_members()
        self.methods = self._take_members()
        self.attributes = self._take_attributes()
        if self._position != len(data):
            raise ValueError("wrong length")

    @property
    def is_enum(self) -> bool:
        """False for the body of a constant, which has the flag too."""
        return bool(self.flags & ENUM) and self.parent == ENUM_CLASS

    @cached_property
    def constants(self) -> list[Member]:
        return [field for field in self.fields.values() if field.flags & ENUM and field.flags & STATIC]

    @cached_property
    def nestings(self) -> dict[str, Nesting]:
        """Where each nested class that this file mentions was declared."""
        rows = struct.iter_unpack(">4H", self.attributes.get("InnerClasses", b"")[2:])
        return {
            self.class_name(inner): Nesting(
                self.class_name(outer) if outer else "", self.text(name) if name else "", flags
            )
            for inner, outer, name, flags in rows
        }

    def text(self, index: int) -> str:
        if index not in self._texts:
            self._texts[index] = from_utf16(self._utf16(index))
        return self._texts[index]

    def class_name(self, index: int) -> str:
        return self.text(self._links(index, 1)[0])

    def reference(self, index: int) -> Reference:
        if index not in self._references:
            owner, signature = self._links(index, 2)
            name, descriptor = self._links(signature, 2)
            self._references[index] = Reference(
                self.class_name(owner), self.text(name), self.text(descriptor)
            )
        return self._references[index]

    def constant(self, index: int) -> object:
        """What `ldc` loads: a number, a string, a ClassLiteral or a Reference. Else NotImplemented."""
        offset = self._offsets[index]
        tag = self._data[offset]
        if tag in _NUMBER_FORMATS:
            return struct.unpack_from(_NUMBER_FORMATS[tag], self._data, offset + 1)[0]
        if tag == _STRING:
            return self._utf16(self._links(index, 1)[0])
        if tag == _METHOD_HANDLE:
            return self.reference(*struct.unpack_from(">H", self._data, offset + 2))
        return ClassLiteral(self.class_name(index)) if tag == _CLASS else NotImplemented

    def call_site(self, index: int) -> tuple[Reference, list[object]]:
        """For `invokedynamic`: the bootstrap method with the site's descriptor, and its static arguments."""
        bootstrap, signature = self._links(index, 2)
        method, *arguments = map(self.constant, self._bootstraps[bootstrap])
        if not isinstance(method, Reference):
            raise ValueError("not a bootstrap method")
        return method._replace(descriptor=self.text(self._links(signature, 2)[1])), arguments

    @cached_property
    def _bootstraps(self) -> list[tuple[int, ...]]:
        table, position, rows = self.attributes["BootstrapMethods"], 2, []
        while position < len(table):
            method, count = struct.unpack_from(">2H", table, position)
            rows.append((method, *struct.unpack_from(f">{count}H", table, position + 4)))
            position += 4 + 2 * count
        return rows

    def _index_pool(self) -> None:
        """Note where each entry starts. Few are ever decoded."""
        data, position = self._data, 10
        self._offsets = offsets = [len(data)]  # reading an unusable slot fails
        count = data[8] << 8 | data[9]
        while len(offsets) < count:
            offsets.append(position)
            tag = data[position]
            if tag == _UTF8:
                position += 3 + (data[position + 1] << 8 | data[position + 2])
            else:
                position += _ENTRY_SIZES[tag]
                if tag in (_LONG, _DOUBLE):
                    offsets.append(len(data))
        self._position = position

    def _links(self, index: int, count: int) -> tuple[int, ...]:
        return struct.unpack_from(">HH" if count == 2 else ">H", self._data, self._offsets[index] + 1)

    def _utf16(self, index: int) -> str:
        """A string as Java has it: one character for each UTF-16 code unit."""
        start = self._offsets[index] + 3
        if self._data[start - 3] != _UTF8:
            raise ValueError("not a string")
        raw = self._data[start : start + (self._data[start - 2] << 8 | self._data[start - 1])]
        return raw.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")

    def _take(self, count: int) -> tuple[int, ...]:
        self._position += 2 * count
        return struct.unpack_from(f">{count}H", self._data, self._position - 2 * count)

    def _take_members(self) -> dict[tuple[str, str], Member]:
        members = {}
        for _ in range(*self._take(1)):
            flags, name, descriptor = self._take(3)
            member = Member(self, flags, self.text(name), self.text(descriptor), self._take_attributes())
            members[member.name, member.descriptor] = member
        return members

    def _take_attributes(self) -> dict[str, bytes]:
        attributes = {}
        for _ in range(*self._take(1)):
            name, length = struct.unpack_from(">HI", self._data, self._position)
            start = self._position + 6
            self._position = start + length
            attributes[self.text(name)] = self._data[start : self._position]
        return attributes


def nest_of(class_name: str) -> str:
    """The outermost class around this one, going by its name."""
    return class_name.partition("$")[0]


def from_utf16(units: str) -> str:
    """Join the surrogate pairs of a Java string."""
    if units.isascii():
        return units
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


class Signature(NamedTuple):
    parameters: tuple[str, ...]
    result: str
    has_wide: bool  # whether any parameter takes two slots


@lru_cache(maxsize=4096)
def signature(descriptor: str) -> Signature:
    parameters, _, result = descriptor[1:].rpartition(")")
    types, position = [], 0
    while match := _TYPE.match(parameters, position):
        types.append(match[0])
        position = match.end()
    return Signature(tuple(types), result, "J" in types or "D" in types)


def width(descriptor: str) -> int:
    """How many slots of the stack a value of this type takes."""
    return _WIDTHS.get(descriptor, 1)
