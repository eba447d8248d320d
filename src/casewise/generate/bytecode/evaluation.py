"""What an enum's class file says of its constants, as values of the model."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from casewise.generate.bytecode.classfile import (
    FINAL,
    STRING,
    ClassFile,
    Member,
    Reference,
    from_utf16,
    signature,
)
from casewise.generate.bytecode.heap import (
    BOXES,
    FAILURES,
    UNKNOWN,
    Array,
    Boxed,
    Instance,
    Unknowable,
    within,
)
from casewise.generate.bytecode.machine import Machine
from casewise.generate.model import ConstantRef, Value

MAX_ENUM_STEPS = 2_000_000  # for all fields and methods of one enum
_MAX_NESTING = 4


def evaluate(nest: Sequence[ClassFile], load: Callable[[str], ClassFile | None]) -> Iterator[Evaluation]:
    """The enums of one outer class share a machine, since they tend to need the same other classes."""
    arguments: dict[Instance, tuple[Value, ...]] = {}

    def note_arguments(constructor: Member, values: list[Any]) -> None:
        """Only the first call counts: one constructor may call another."""
        types = signature(constructor.descriptor).parameters
        if values[0] not in arguments and types[:2] == (STRING, "I"):
            arguments[values[0]] = tuple(map(partial(_export_argument, machine), values[3:], types[2:]))

    machine = Machine(load, nest, note_arguments)
    for enum in nest:
        machine.renew_budget()
        machine.initialize(enum)
    for enum in nest:
        yield Evaluation(enum, machine, arguments)


class Evaluation:
    """Every mapping here is by the constant's name, and lacks the constants whose value is not certain."""

    def __init__(
        self, enum: ClassFile, machine: Machine, arguments: dict[Instance, tuple[Value, ...]]
    ) -> None:
        self.enum = enum
        self.classes = machine.classes
        self._machine = machine
        self._arguments = arguments
        self._last_step = machine.steps + MAX_ENUM_STEPS
        self.constants = self._constructed() or self._declared()

    def name_in(self, field: Member) -> str | None:
        """The name of the constant that a static field holds."""
        held = self._machine.fields.statics.get(field)
        if isinstance(held, Instance) and held.enum and self.constants.get(from_utf16(held.name)) is held:
            return from_utf16(held.name)
        return None

    def arguments(self) -> dict[str, Value]:
        return {name: self._arguments[c] for name, c in self.constants.items() if c in self._arguments}

    def field_values(self, field: Member) -> dict[str, Value]:
        reference = Reference(field.owner.name, field.name, field.descriptor)
        return self._ask(lambda constant: self._machine.fields.get(reference, constant), field.descriptor)

    def results(self, name: str, result: str) -> dict[str, Value]:
        """Of a method without parameters."""
        reference = Reference(self.enum.name, name, f"(){result}")
        return self._ask(lambda constant: self._machine.invoke_virtually(reference, [constant]), result)

    def _ask(self, question: Callable[[Instance], Any], kind: str) -> dict[str, Value]:
        def answer(constant: Instance) -> Value:
            return _export(self._machine, question(constant), kind)

        if self._machine.steps > self._last_step:
            return {}
        self._machine.renew_budget()
        answers = {name: self._machine.query(answer, constant) for name, constant in self.constants.items()}
        return {name: value for name, value in answers.items() if value is not UNKNOWN}

    def _constructed(self) -> dict[str, Instance]:
        """The names and order that the initializer gives. An obfuscator renames and moves only the fields."""
        made = sorted(
            self._machine.constructed.get(self.enum.name, ()), key=lambda constant: constant.ordinal
        )
        constants = {from_utf16(constant.name): constant for constant in made}
        in_order = [constant.ordinal for constant in constants.values()] == list(range(len(made)))
        return constants if in_order and len(made) >= len(self.enum.constants) else {}

    def _declared(self) -> dict[str, Instance]:
        """Compilers declare the fields in the order of the constants."""
        constants = {}
        own_class = self.enum.name if self.enum.flags & FINAL else ""  # else it may have a body
        for ordinal, field in enumerate(self.enum.constants):
            held = self._machine.fields.statics.get(field)
            if not isinstance(held, Instance):
                held = Instance(own_class, epoch=0, intact=False)
            held.enum, held.name, held.ordinal = self.enum.name, field.name, ordinal
            constants[field.name] = held
        return constants


def _export_argument(machine: Machine, value: Any, kind: str) -> Value:
    try:
        return _export(machine, value, kind)
    except FAILURES:
        return ...


def _export(machine: Machine, value: Any, kind: str, depth: int = 0) -> Value:
    match value:
        case int() if kind in BOXES:
            return bool(value) if kind == "Z" else chr(value) if kind == "C" else value
        case float() if kind in BOXES:
            return value
        case _ if kind in BOXES:
            raise Unknowable
        case None:
            return None
        case str():
            machine.charge(len(value))
            return from_utf16(value)
        case Boxed():
            return _export(machine, value.value, value.kind)
        case Array():
            machine.charge(16 * len(value.items))
            depth = within(depth + 1, _MAX_NESTING + 1)
            return tuple(_export(machine, item, value.element, depth) for item in value.items)
        case Instance() if value.enum:
            return ConstantRef(value.enum.replace("/", "."), from_utf16(value.name))
    raise Unknowable
