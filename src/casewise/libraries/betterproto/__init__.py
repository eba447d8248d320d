"""betterproto and betterproto2, whose messages are dataclasses."""

from __future__ import annotations

from collections.abc import Iterable

from mypy.nodes import CallExpr, ComparisonExpr, Expression, MemberExpr, Node

from casewise.flow.handles import Effect
from casewise.libraries import containers, int_enums
from casewise.libraries.betterproto import api, members, misuses, reader
from casewise.libraries.betterproto.operations import has_attribute, operations
from casewise.libraries.fields import schema_of
from casewise.model.aspects import Aspect, Way
from casewise.model.library import Behaviour, Context, Declared, Library, Schema, Unset
from casewise.model.operations import AskPresence, Operation, Role
from casewise.model.sources import ClassSource
from casewise.model.values import Constant, Instance, Known, Value, Values, sole
from casewise.schema.declared import defined_beside
from casewise.schema.protobuf import Field, Message, ProtoEnum
from casewise.syntax.shapes import callee_name, literal, positional

_ALL_WAYS = frozenset({"construct", "assign", "add"})


class _Release(Library):
    has_sized_messages = True  # in some releases

    def declare(self, source: ClassSource) -> Declared | None:
        return reader.read(source, self.name) if reader.library_of(source) == self.name else None

    def attribute(self, owner: Value, name: str, context: Context) -> Values:
        return members.attribute(owner, name, context)

    def item(self, owner: Value, key: Values, context: Context) -> Values:
        return containers.item(owner, members.held, context) or int_enums.any_member(owner, context)

    def element(self, owner: Value, context: Context) -> Values:
        return containers.element(owner, members.held, context) or int_enums.any_member(owner, context)

    def call(self, callee: Value, call: CallExpr, context: Context) -> Values:
        return members.result(callee, context)

    def effect(self, callee: Value, call: CallExpr, context: Context) -> Effect | None:
        return members.effect(callee, call, context)

    def operations(self, site: Node, owner: Value, context: Context) -> Iterable[Operation]:
        return operations(site, owner, context)

    def has_attribute(self, owner: Value, name: str, context: Context) -> bool:
        message = schema_of(owner, context)
        return not isinstance(message, Message) or has_attribute(message, name)

    def misuse(self, value: Value, role: Role, context: Context) -> str | None:
        return misuses.misuse(value, role, context)

    def behaviour(self, field: Field) -> Behaviour:
        is_none = members.is_none_when_unset(field)
        is_arm = field.oneof is not None and not field.oneof.synthetic
        validates = api.VALIDATES in defined_beside(field.message)
        of_arm: Unset = "raises" if self.name == api.LAST_BETA else "default or raises"
        return Behaviour(
            "None" if is_none else of_arm if is_arm else "default",
            is_always_true=False,
            # pydantic's arms start out as None. A time has no test of its own.
            has_presence=is_none or (not validates if is_arm else field.has_presence and bool(field.type)),
            clears_siblings=self.name != api.SECOND,
            holds_two_arms=self.name == api.SECOND,
            is_set_by_any_keyword=self.name != api.SECOND and not validates,
            is_set_by_writing_into=False,
            checks_values=not validates,  # pydantic converts them
            takes_dicts=frozenset(),
            takes_none=_ALL_WAYS,
            takes_names=validates,
        )

    def spell(self, operation: type[Operation], schema: Schema, name: str) -> str:
        if operation is AskPresence and isinstance(schema, Message):
            return misuses.presence_test(schema, name)
        return f"{schema.name}()"


class AnyBeta(_Release):
    """It also answers for all releases where the question goes by spelling."""

    name = api.ANY_BETA
    modules = api.PACKAGES
    read_modules = (api.WELL_KNOWN,)
    bases = api.MESSAGE_BASES | api.ENUM_BASES
    followed = api.METHODS | api.ENUM_METHODS | api.CONTAINER_CHANGING | {"name", "add"}

    def effect_by_name(self, call: CallExpr) -> Effect | None:
        return Effect(shares=call.args[:1]) if callee_name(call) == "which_one_of" else None

    def aspect(self, expr: Expression, context: Context) -> tuple[Expression, Aspect] | None:
        if isinstance(expr, MemberExpr):
            return _of_attribute(expr, context)
        if asked := members.asked_case(expr, context):
            return asked[0], Aspect(Way.CASE_AND_VALUE, asked[1])
        if (
            isinstance(expr, CallExpr)
            and callee_name(expr) == "hasattr"
            and len(given := positional(expr)) == 2
        ):
            owner = sole(context.resolve(given[0]))
            if owner and owner.library == api.LAST_BETA and context.resolve(expr.callee) == _HASATTR:
                return given[0], Aspect(Way.ARM_PRESENCE, given[1])
        return None


class LastBeta(_Release):
    name = api.LAST_BETA


class Second(_Release):
    name = api.SECOND


_HASATTR = (Known("builtins.hasattr"),)
_NAMES = (api.ANY_BETA, api.LAST_BETA, api.SECOND)


def _of_attribute(expr: MemberExpr, context: Context) -> tuple[Expression, Aspect] | None:
    owner = sole(context.resolve(expr.expr))
    schema = context.schema(owner.type) if isinstance(owner, Instance) and owner.library in _NAMES else None
    if isinstance(schema, ProtoEnum) and expr.name not in defined_beside(schema):
        is_asked_if_known = expr.name == "name" and _is_compared_with_blank(expr, context)
        return None if is_asked_if_known else int_enums.aspect(expr, schema)
    if isinstance(schema, Message) and (oneof := schema.oneof_of.get(expr.name)) and not oneof.synthetic:
        way = Way.ARM_OR_NONE if schema.id.library == api.SECOND else Way.ARM
        return expr.expr, Aspect(way, Constant(expr.name))
    return None


def _is_compared_with_blank(name: MemberExpr, context: Context) -> bool:
    """In betterproto2, that is the name of a number that the schema does not know."""
    user = context.index.parent(name)
    return isinstance(user, ComparisonExpr) and "" in map(literal, user.operands)
