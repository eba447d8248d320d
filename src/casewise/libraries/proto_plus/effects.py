"""What the calls of proto-plus change."""

from __future__ import annotations

from mypy.nodes import CallExpr

from casewise.flow.handles import HARMLESS, Effect, Touch
from casewise.libraries.google import effects as google
from casewise.libraries.proto_plus import api
from casewise.model.library import Context
from casewise.model.values import ClassOf, Method, Repeated, Value, sole
from casewise.syntax.shapes import argument


def effect(callee: Value, call: CallExpr, context: Context) -> Effect | None:
    match callee:
        case ClassOf() | Method(ClassOf(), "deserialize" | "from_json"):
            return Effect(builds=True)
        case Method(ClassOf(), "pb" | "wrap"):
            return Effect(shares=call.args)
        case Method(ClassOf(), "copy_from"):
            filled = argument(call, 0, "instance")
            return Effect([Touch(filled, is_sure=True)]) if filled else None
        case Method(ClassOf()):
            return HARMLESS
        case Method(Repeated()):
            return google.effect(callee, call, context)
    return None


def fills(call: CallExpr, context: Context) -> bool:
    """Whether a method is sure to write into what it is called on. A wrapper has no such method."""
    callee = sole(context.resolve(call.callee))
    is_of_a_container = isinstance(callee, Method) and isinstance(callee.owner, Repeated)
    return (callee is None or callee.library == api.RAW or is_of_a_container) and google.fills(call, context)
