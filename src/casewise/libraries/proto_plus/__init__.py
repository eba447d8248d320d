"""proto-plus, on which Google's generated clients are built: classes that wrap a raw message."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from mypy.nodes import CallExpr, Expression, FuncDef, MemberExpr, Node

from casewise.flow.handles import Effect
from casewise.libraries import int_enums
from casewise.libraries.google import api as google
from casewise.libraries.proto_plus import api, clients, effects, members, misuses, packages, reader
from casewise.libraries.proto_plus.clients import LongRunning, OfClient, Pager, Rpc
from casewise.libraries.proto_plus.factories import Factory, factory_of, made_by
from casewise.libraries.proto_plus.operations import has_attribute, operations
from casewise.model.aspects import Aspect, Way
from casewise.model.library import Behaviour, Context, Declared, Guises, Library, Schema
from casewise.model.operations import AskPresence, LookUpEnum, Operation, Role, Unsupported
from casewise.model.sources import ClassSource, Definition, Sources
from casewise.model.values import ClassOf, Instance, Method, Repeated, Value, Values, sole
from casewise.schema.protobuf import Field, Message
from casewise.syntax.shapes import method_name, only_argument

_ALL_WAYS = frozenset({"construct", "assign", "add"})


class ProtoPlus(Library):
    name = api.NAME
    bases = api.MESSAGE_BASES | api.ENUM_BASES
    namespaces: tuple[str, ...] = packages.NAMESPACES
    guises = Guises(api.UNWRAPPED, "pb", api.RAW, api.EITHER)
    followed = api.CLASS_METHODS | api.LIST_METHODS | api.MAP_METHODS | {api.UNWRAPPED}

    def declare(self, source: ClassSource) -> Declared | None:
        return reader.read(source)

    def method(self, definition: Definition, sources: Sources, context: Context) -> Value | None:
        node, index = definition.node, definition.index
        assert isinstance(node, FuncDef)
        return clients.rpc_of(node, index, sources, context) or factory_of(node, index)

    def implies_messages(self, package: str, inside: Sequence[str]) -> bool:
        return packages.is_generated(package.rpartition(".")[2], inside)

    def attribute(self, owner: Value, name: str, context: Context) -> Values:
        if isinstance(owner, OfClient):
            return clients.attribute(owner, name, context)
        return members.attribute(owner, name, context)

    def item(self, owner: Value, key: Values, context: Context) -> Values:
        return members.item(owner, context)

    def element(self, owner: Value, context: Context) -> Values:
        return owner.items if isinstance(owner, Pager) else members.element(owner, context)

    def in_slice(self, owner: Value, context: Context) -> Values:
        """A slice of a repeated field is a list of what the raw message holds."""
        return (
            context.elements(self.attribute(owner, api.UNWRAPPED, context)) if self.name == api.NAME else ()
        )

    def call(self, callee: Value, call: CallExpr, context: Context) -> Values:
        match callee:
            case Rpc():
                return clients.result(callee, call, context)
            case Factory():
                return made_by(callee, call, context)
            case Method(LongRunning(type=result)):
                return (Instance(result),)
        return members.result(callee, call, context)

    def effect(self, callee: Value, call: CallExpr, context: Context) -> Effect | None:
        if isinstance(callee, Factory):
            return Effect(builds=True)
        return effects.effect(callee, call, context)

    def operations(self, site: Node, owner: Value, context: Context) -> Iterable[Operation]:
        if isinstance(owner, OfClient):
            return clients.operations(site, owner, context)
        return operations(site, owner, context)

    def aspect(self, expr: Expression, context: Context) -> tuple[Expression, Aspect] | None:
        if isinstance(expr, MemberExpr) and expr.name in (api.UNWRAPPED, "name", "value"):
            owner = sole(context.resolve(expr.expr))
            if isinstance(owner, Instance) and owner.library == self.name:
                schema = context.schema(owner.type)
                is_unwrapped = isinstance(schema, Message) and expr.name == api.UNWRAPPED
                return (expr.expr, Aspect(Way.SAME)) if is_unwrapped else int_enums.aspect(expr, schema)
        elif isinstance(expr, CallExpr) and method_name(expr) == "pb" and (given := only_argument(expr)):
            callee = sole(context.resolve(expr.callee))
            return (given, Aspect(Way.SAME)) if callee and callee.library == self.name else None
        return None

    def has_attribute(self, owner: Value, name: str, context: Context) -> bool:
        message = members.schema_of(owner, context)
        return not isinstance(message, Message) or has_attribute(owner, message, name)

    def misuse(self, value: Value, role: Role, context: Context) -> str | None:
        if isinstance(value, Pager) and role == "sized":
            return "A pager has no length; make a list of it"
        return misuses.misuse(value, role, context)

    def behaviour(self, field: Field) -> Behaviour:
        type_name = field.proto.type_name
        read_as = api.READ_AS.get(type_name)
        held = field.type if field.is_message and not field.repeated and read_as is None else None
        is_wrapped = isinstance(held, Message) and held.id.library != api.RAW
        is_empty = is_wrapped and isinstance(held, Message) and not held.fields
        return Behaviour(
            "default" if read_as in (None, api.TIMEDELTA) else "None",
            is_always_true=held is not None and not is_wrapped,
            has_presence=field.has_presence,
            clears_siblings=True,
            is_always_false=is_empty and self.name == api.NAME,
            checks_values=read_as not in ("", "list"),
            also_takes=_also_taken(field),
            takes_dicts=_ALL_WAYS,
            takes_none=_ALL_WAYS - {"add"},
        )

    def spell(self, operation: type[Operation], schema: Schema, name: str) -> str:
        if operation is AskPresence:
            return f'"{name}" in message'
        assert operation is LookUpEnum
        return f"{schema.name}()"


def _also_taken(field: Field) -> frozenset[str]:
    read_as = api.READ_AS.get(field.proto.type_name)
    kinds = {read_as, "bool"} if read_as == "int" else {read_as}
    if field.proto.type in api.WIDE_TYPES:
        kinds = {"str", "bytes", "float", "uuid.UUID"}
    elif field.python_type == "bytes" or field.proto.type_name in api.FROM_TEXT:
        kinds.add("str")
    return frozenset(filter(None, kinds))


class WrappedOrRaw(ProtoPlus):
    """A message that may be either. Only what fails for both is a mistake."""

    name = api.EITHER
    bases = frozenset()
    namespaces = ()

    def declare(self, source: ClassSource) -> Declared | None:
        return None

    def method(self, definition: Definition, sources: Sources, context: Context) -> Value | None:
        return None

    def attribute(self, owner: Value, name: str, context: Context) -> Values:
        if isinstance(owner, Repeated) and name == "add":
            return (Method(owner, name),)
        return () if name == "__class__" else members.attribute(owner, name, context)

    def call(self, callee: Value, call: CallExpr, context: Context) -> Values:
        if isinstance(callee, Method) and callee.name == "add":
            return members.item(callee.owner, context)
        return members.result(callee, call, context)

    def operations(self, site: Node, owner: Value, context: Context) -> Iterator[Operation]:
        is_raw_api = isinstance(site, MemberExpr) and self._is_raw_api(owner, site.name, context)
        if not is_raw_api and not isinstance(owner, ClassOf):
            yield from (one for one in operations(site, owner, context) if not isinstance(one, Unsupported))

    def has_attribute(self, owner: Value, name: str, context: Context) -> bool:
        return self._is_raw_api(owner, name, context) or super().has_attribute(owner, name, context)

    def misuse(self, value: Value, role: Role, context: Context) -> str | None:
        return None

    def _is_raw_api(self, owner: Value, name: str, context: Context) -> bool:
        message = members.schema_of(owner, context)
        is_constant = isinstance(message, Message) and name in message.constants
        return (
            is_constant or name in google.METHODS | google.OTHER_ATTRIBUTES or name.endswith("_FIELD_NUMBER")
        )
