"""Reads an `enum.Enum` subclass from its class statement."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from mypy.nodes import (
    AssignmentStmt,
    BytesExpr,
    CallExpr,
    ClassDef,
    Decorator,
    Expression,
    ExpressionStmt,
    FloatExpr,
    FuncDef,
    IfStmt,
    IntExpr,
    LambdaExpr,
    MemberExpr,
    NameExpr,
    OverloadedFuncDef,
    PassStmt,
    Statement,
    StrExpr,
    TempNode,
    TupleExpr,
    UnaryExpr,
)

UNKNOWN = object()  # a value that the source does not spell out

# The bases whose behaviour is built in here, each with what it brings. Any other is read from source.
KNOWN_BASES: dict[str, frozenset[str]] = {
    name: frozenset(traits.split())
    for name, traits in {
        "builtins.object": "",
        "builtins.int": "int",
        "builtins.str": "str",
        "enum.Enum": "enum",
        "enum.ReprEnum": "enum",
        "enum.IntEnum": "enum int",
        "enum.StrEnum": "enum str lowercase",
        "enum.Flag": "enum flag",
        "enum.IntFlag": "enum flag int",
    }.items()
}
_JAVA_BASES = {
    "JavaEnum": "enum java",
    "JavaCppEnum": "enum java",
    "ProtobufEnum": "enum java numbered",
    "OneofCase": "enum java numbered oneof",
}
_HARMLESS_DECORATORS = {"unique", "verify", "final", "total_ordering", "global_enum", "deprecated"}
_NOT_MEMBERS = {"nonmember", "property", "staticmethod", "classmethod", "cached_property"}
_EXTENSION = re.compile(
    r"\._add_(value_)?alias_\(|\._missing_ = |member_map_(\[.*\] = |\.update|\.setdefault)|extend_enum\("
)
_KEYWORD_VALUES = {"None": None, "True": True, "False": False}


def traits_of(base: str) -> frozenset[str] | None:
    """What a base class brings, given its full name; None if it has to be read."""
    module, _, name = base.rpartition(".")
    if module.startswith("casewise.runtime") and name in _JAVA_BASES:
        return frozenset(_JAVA_BASES[name].split())
    return KNOWN_BASES.get(base)


@dataclass(eq=False)
class PythonEnum:
    name: str
    traits: Collection[str]
    members: dict[str, str] = field(default_factory=dict)  # every name, to its first name if it is an alias
    values: dict[str, Hashable] = field(default_factory=dict)  # of the members that are no aliases
    defines: set[str] = field(default_factory=set)  # methods and other names that are no members
    oneof: str | None = None

    @property
    def values_known(self) -> bool:
        return UNKNOWN not in self.values.values()

    @property
    def equals_its_values(self) -> bool:
        return "int" in self.traits or "str" in self.traits

    @property
    def compares_oddly(self) -> bool:
        return not self.defines.isdisjoint(("__eq__", "__ne__", "__getattribute__"))

    @property
    def closed(self) -> bool:
        """Whether the declared members are all that there can be."""
        return "flag" not in self.traits and "_missing_" not in self.defines


class _Unreadable(Exception):
    """The class computes its members, or may change how they behave."""


def read_enum(
    definition: ClassDef, ancestors: Sequence[ClassDef], traits: Collection[str]
) -> PythonEnum | None:
    """None unless every member is certain. `ancestors` are the bases that `traits_of` does not know."""
    if "enum" not in traits:
        return None
    enum = PythonEnum(definition.name, traits)
    try:
        for ancestor in ancestors:
            enum.defines.update([name for name, _ in _assignments(ancestor, enum)])
        assignments = list(_assignments(definition, enum))
        if not enum.defines.isdisjoint(("_ignore_", "__init_subclass__", "__class_getitem__")):
            return None
        _add_members(enum, assignments)
    except _Unreadable:
        return None
    return enum if enum.members else None


def extends_enums(source: str) -> bool:
    """Whether a module adds names or values to an enum after its class statement."""
    return bool(_EXTENSION.search(source))


def literal(expr: Expression) -> Hashable:
    match expr:
        case StrExpr() | IntExpr() | FloatExpr():
            return expr.value
        case BytesExpr() if "\\" not in expr.value:
            return expr.value.encode()
        case UnaryExpr(op="-", expr=IntExpr() | FloatExpr() as number):
            return -number.value
        case NameExpr():
            return _KEYWORD_VALUES.get(expr.name, UNKNOWN)
    return UNKNOWN


def last_name(expr: Expression) -> str:
    """`c` for `a.b.c`, and "" for what is no name."""
    return expr.name if isinstance(expr, NameExpr | MemberExpr) else ""


def _assignments(definition: ClassDef, enum: PythonEnum) -> Iterator[tuple[str, Expression]]:
    """Yield what may be a member, and note all else in `enum`."""
    decorators = (item.callee if isinstance(item, CallExpr) else item for item in definition.decorators)
    if definition.metaclass or not _HARMLESS_DECORATORS.issuperset(map(last_name, decorators)):
        raise _Unreadable
    for statement in definition.defs.body:
        if not isinstance(statement, AssignmentStmt):
            enum.defines.update(_methods(statement))
            continue
        value = statement.rvalue
        for target in statement.lvalues:
            if not isinstance(target, NameExpr):
                raise _Unreadable
            if isinstance(value, TempNode):
                continue
            if target.name == "_oneof_" and isinstance(value, StrExpr):
                enum.oneof = value.value
            if _is_member(target.name, value):
                yield target.name, value
                value = target  # in `A = B = auto()`, B is an alias of A
            else:
                enum.defines.add(target.name)


def _methods(statement: Statement) -> Iterator[str]:
    match statement:
        case Decorator() if "member" in map(last_name, statement.original_decorators):
            raise _Unreadable
        case FuncDef() | Decorator() | OverloadedFuncDef():
            yield statement.name
        case IfStmt(expr=[UnaryExpr(op="not", expr=NameExpr(name="MYPY"))]):
            pass  # our stubs restate the look-ups there, for other checkers
        case IfStmt():
            for block in (*statement.body, statement.else_body):
                for inner in block.body if block else ():
                    yield from _methods(inner)
        case PassStmt():
            pass
        case ExpressionStmt() if not isinstance(statement.expr, CallExpr):
            pass
        case _:
            raise _Unreadable


def _is_member(name: str, value: Expression) -> bool:
    if name.startswith("__") or (len(name) > 2 and name[0] == name[-1] == "_" and name[-2] != "_"):
        return False
    if isinstance(value, CallExpr):
        return last_name(value.callee) not in _NOT_MEMBERS
    return not isinstance(value, LambdaExpr)


def _add_members(enum: PythonEnum, assignments: list[tuple[str, Expression]]) -> None:
    first_with: dict[Hashable, str] = {}
    constructed = not enum.defines.isdisjoint(("__new__", "__init__")) and "java" not in enum.traits
    highest: Hashable = 0
    for name, expr in assignments:
        if isinstance(expr, NameExpr) and expr.name in enum.members:
            enum.members[name] = enum.members[expr.name]
            continue
        if isinstance(expr, NameExpr) and expr.name in enum.defines:
            continue
        value = UNKNOWN if constructed else _value(enum, name, expr, highest)
        # `auto()` counts on from the last value up to Python 3.10, from the highest after it.
        highest = (
            value if isinstance(value, int) and isinstance(highest, int) and value >= highest else UNKNOWN
        )
        merges = value is not UNKNOWN and "java" not in enum.traits
        enum.members[name] = first_with.setdefault(value, name) if merges else name
        if enum.members[name] == name:
            enum.values[name] = value


def _value(enum: PythonEnum, name: str, expr: Expression, highest: Hashable) -> Hashable:
    if isinstance(expr, CallExpr) and last_name(expr.callee) == "auto":
        if "_generate_next_value_" in enum.defines or "flag" in enum.traits or "java" in enum.traits:
            return UNKNOWN
        if "lowercase" in enum.traits:
            return name.lower()
        value: Hashable = highest + 1 if isinstance(highest, int) else UNKNOWN
    elif isinstance(expr, TupleExpr):
        items = tuple(map(literal, expr.items))
        value = UNKNOWN if UNKNOWN in items else items
    else:
        value = literal(expr)
    # A mixin converts what it is given: `A = 1` in a `str` enum has the value "1".
    return UNKNOWN if enum.equals_its_values and type(value).__name__ not in enum.traits else value
