"""What the calls of Google's protobuf change."""

from __future__ import annotations

from mypy.nodes import CallExpr

from casewise.flow.handles import HARMLESS, Effect, Touch, operands
from casewise.libraries.google import api
from casewise.libraries.google.dicts import AsDict
from casewise.model.library import Context
from casewise.model.values import ClassOf, Instance, Known, Method, Repeated, Value, sole
from casewise.schema.protobuf import Message
from casewise.syntax.shapes import argument, method_name

_READING_BY_NAME = api.READING.union(*(reading for reading, _ in api.WELL_KNOWN.values())) - api.LIKE_BUILTINS
_FILLING_BY_NAME = api.FILLING.union(*(filling for _, filling in api.WELL_KNOWN.values())) - api.LIKE_BUILTINS


def effect(callee: Value, call: CallExpr, context: Context) -> Effect | None:
    match callee:
        case ClassOf() | Method(ClassOf(), "FromString"):
            return Effect(builds=True)  # a constructor copies what it is given
        case Method(ClassOf(), name) if name in api.ENUM_METHODS:
            return HARMLESS
        case Method(AsDict()):
            return HARMLESS
        case Method(Repeated(), name):
            return _on_receiver(call, name in api.CONTAINER_READING, name in api.CONTAINER_FILLING)
        case Method(Instance() as owner, name) if isinstance(message := context.schema(owner.type), Message):
            reading, filling = api.WELL_KNOWN.get(message.full_name, ((), ()))
            return effect_by_name(call) or _on_receiver(call, name in reading, name in filling)
        case Known() if callee.fullname in api.FORMATTING:
            return HARMLESS
        case Known() if callee.fullname in api.PARSING and (filled := argument(call, 1, "message")):
            return Effect([Touch(filled, is_sure=True)], shares=[filled])
    return None


def effect_by_name(call: CallExpr) -> Effect | None:
    name = method_name(call)
    if name in api.FILLING_AN_ARGUMENT and (filled := argument(call, *api.FILLING_AN_ARGUMENT[name])):
        return Effect([Touch(filled, is_sure=True)])
    if name in _READING_BY_NAME:
        return HARMLESS
    if name in api.HANDING_OUT or name in api.EMPTYING or name in _FILLING_BY_NAME:
        return _on_receiver(call, name in api.HANDING_OUT, name in _FILLING_BY_NAME)
    return None


def fills(call: CallExpr, context: Context) -> bool:
    """Whether a method is sure to write into what it is called on."""
    callee = sole(context.resolve(call.callee))
    found = effect(callee, call, context) if callee else effect_by_name(call)
    changes = found.changes if found else ()
    return any(one.is_sure and one.operand is operands(call)[0] for one in changes)


def _on_receiver(call: CallExpr, only_reads: bool, is_sure: bool) -> Effect:
    """The arguments are copied, so they are neither changed nor kept."""
    owner = operands(call)[0]
    return Effect(() if only_reads else [Touch(owner, is_sure=is_sure)], shares=[owner])
