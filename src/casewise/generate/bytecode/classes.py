"""Finds the fields and methods that code names, in the classes that the sources hold."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from casewise.generate.bytecode.classfile import (
    ENUM,
    ENUM_CLASS,
    INTERFACE,
    OBJECT_CLASS,
    STATIC,
    ClassFile,
    Member,
    Reference,
)
from casewise.generate.bytecode.heap import UNKNOWN, Instance, Unknowable
from casewise.generate.bytecode.instructions import Code, decode

# The JVM itself sets some of their fields, so their code does not tell what they do.
_PLATFORM = ("java/lang/", "java/util/", "java/io/", "java/nio/", "jdk/internal/", "sun/misc/")
_MAX_SUPERTYPES = 64


class Classes:
    def __init__(self, load: Callable[[str], ClassFile | None], subject: ClassFile) -> None:
        self._load = load
        self._nest = subject.name.partition("$")[0]
        self._classes: dict[str, ClassFile | None] = {subject.name: subject}
        self._code: dict[Member, Code] = {}
        self._fields: dict[Reference, Member | None] = {}
        self._methods: dict[Reference, Member | str] = {}

    def get(self, name: str) -> ClassFile | None:
        if name not in self._classes:
            found = self._load(name) if name not in (OBJECT_CLASS, ENUM_CLASS) else None
            foreign = name.startswith(_PLATFORM) and name.partition("$")[0] != self._nest
            self._classes[name] = None if found and foreign and not found.flags & ENUM else found
        return self._classes[name]

    def code(self, method: Member) -> Code:
        if method not in self._code:
            self._code[method] = Code({}, [])  # bad code is decoded only once
            self._code[method] = decode(method)
        return self._code[method]

    def supertypes(self, name: str) -> list[str]:
        """The class, its superclasses and then its interfaces, as far as the sources tell."""
        names = list(self._superclasses(name))
        for known_name in names:  # grows
            if len(names) < _MAX_SUPERTYPES and (found := self.get(known_name)):
                names += [new for new in found.interfaces[:_MAX_SUPERTYPES] if new not in names]
        return names

    def field(self, reference: Reference) -> Member | None:
        if reference not in self._fields:
            own = self.get(reference.owner)
            names = [own.name] if own and reference[1:] in own.fields else self.supertypes(reference.owner)
            declared = (found.fields.get(reference[1:]) for found in map(self.get, names) if found)
            self._fields[reference] = next(filter(None, declared), None)
        return self._fields[reference]

    def method(self, reference: Reference) -> Member | str:
        """The method that a call runs, or else the name of the missing class that has the answer."""
        if reference not in self._methods:
            self._methods[reference] = self._find_method(reference)
        return self._methods[reference]

    def is_instance(self, value: Any, class_name: str) -> Any:
        if value is None:
            return 0
        if not (isinstance(value, Instance) and self.get(value.class_name)):
            return UNKNOWN
        if class_name in self.supertypes(value.class_name):
            return 1
        target = self.get(class_name)
        *_, root = self._superclasses(value.class_name)
        return (
            0 if target and not target.flags & INTERFACE and root in (OBJECT_CLASS, ENUM_CLASS) else UNKNOWN
        )

    def _superclasses(self, name: str) -> Iterator[str]:
        for _ in range(_MAX_SUPERTYPES):
            yield name
            if not (found := self.get(name)):
                return
            name = found.parent

    def _find_method(self, reference: Reference) -> Member | str:
        key = reference[1:]
        for name in self._superclasses(reference.owner):
            if (found := self.get(name)) and key in found.methods:
                return found.methods[key]
        inherited = _OF_ENUM if name == ENUM_CLASS else _OF_OBJECT
        if name not in (OBJECT_CLASS, ENUM_CLASS) or key in inherited:
            return name
        declared = (
            found.methods.get(key) for found in map(self.get, self.supertypes(reference.owner)) if found
        )
        candidates = [method for method in declared if method and not method.flags & STATIC]
        overridden = {parent for method in candidates for parent in self.supertypes(method.owner.name)[1:]}
        defaults = [m for m in candidates if m.owner.name not in overridden and "Code" in m.attributes]
        if len(defaults) > 1:
            raise Unknowable
        return defaults[0] if defaults else name


# A class's own methods come before an interface's default ones.
_OF_OBJECT = {("toString", "()Ljava/lang/String;"), ("hashCode", "()I")}
_OF_ENUM = {*_OF_OBJECT, ("name", "()Ljava/lang/String;"), ("ordinal", "()I")}
