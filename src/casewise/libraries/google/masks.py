"""The paths of field masks, where the code or the schema shows which message they are for."""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr, Node

from casewise.libraries.fields import dict_entries, spelled_elements
from casewise.libraries.google import api
from casewise.model.library import Context
from casewise.model.operations import FieldPath, Operation
from casewise.model.values import ClassOf, Instance, Method, Repeated, Value, sole
from casewise.schema.protobuf import Message
from casewise.syntax.shapes import argument, only_argument, receiver

_OF_AN_UPDATE = "update_mask"  # by Google's conventions, its paths start at the resource beside it


def mask_operations(site: Node, owner: Value, context: Context) -> Iterator[Operation]:
    if not isinstance(site, CallExpr):
        return
    paths: list[Expression] = []
    messages: list[Message] = []
    match owner, site.callee:
        case ClassOf(), _ if mask := argument(site, None, _OF_AN_UPDATE):
            paths, messages = spelled_paths(mask, context), updated_by(_message(owner, context))
        case Method(Repeated(field="paths"), "append" | "extend" as name), MemberExpr(
            expr=MemberExpr(expr=MemberExpr(expr=request, name="update_mask"))
        ) if given := only_argument(site):
            paths = [given] if name == "append" else spelled_elements(given)
            messages = updated_by(_message(sole(context.resolve(request)), context))
        case Method(Instance(), "MergeMessage"), _ if site.args and (mask := receiver(site)):
            source = _message(sole(context.resolve(site.args[0])), context)
            paths, messages = spelled_paths(mask, context), [source] if source else []
    yield from (FieldPath(site, messages, path) for path in paths if messages)


def updated_by(request: Message | None) -> list[Message]:
    """The messages from which the paths of a request's mask may start: its one resource, or else itself."""
    mask = request.fields.get(_OF_AN_UPDATE) if request else None
    if request is None or mask is None or mask.proto.type_name != f".{api.FIELD_MASK}":
        return []
    resources = [field.type for field in request.fields.values() if field.is_message and field is not mask]
    return [resources[0], request] if len(resources) == 1 and isinstance(resources[0], Message) else []


def spelled_paths(mask: Expression, context: Context) -> list[Expression]:
    variable = context.index.variables.get(mask) if isinstance(mask, NameExpr) else None
    if variable and len(variable.bindings) == 1 and not variable.is_global:
        mask = variable.bindings[0].whole_value or mask
    entries = dict_entries(mask, context) or ()
    paths = next((value for name, value, _ in entries if name == "paths"), None)
    paths = paths or (argument(mask, None, "paths") if isinstance(mask, CallExpr) else None)
    return spelled_elements(paths) if paths else []


def _message(value: Value | None, context: Context) -> Message | None:
    schema = context.schema(value.type) if isinstance(value, Instance | ClassOf) else None
    return schema if isinstance(schema, Message) else None
