"""What the repeated fields and maps of all libraries have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from mypy.nodes import CallExpr, IndexExpr, Node, SliceExpr

from casewise.libraries.fields import Spelling, put, put_one
from casewise.model.library import Context
from casewise.model.operations import Operation, PutValue
from casewise.model.values import Items, Method, Record, Repeated, Value, Values
from casewise.schema.protobuf import Field, Message
from casewise.syntax.shapes import only_argument, positional

Reading = Callable[[Field], Values]  # what a library gives for one value of a field


def field_behind(container: Value, context: Context) -> Field | None:
    if not isinstance(container, Repeated):
        return None
    message = context.schema(container.type)
    return message.fields.get(container.field) if isinstance(message, Message) else None


def item(container: Value, read: Reading, context: Context) -> Values:
    """What a subscript gives."""
    field = field_behind(container, context)
    return read(field.map_value or field) if field else ()


def element(container: Value, read: Reading, context: Context) -> Values:
    """What a loop gives."""
    field = field_behind(container, context)
    return read(field.map_key or field) if field else ()


def view(container: Value, method: str, read: Reading, context: Context) -> Values:
    """What `keys()`, `values()` or `items()` gives."""
    keys, values = element(container, read, context), item(container, read, context)
    views = {"keys": keys, "values": values, "items": (Record((keys, values)),)}
    return (Items(views[method]),) if method in views else ()


def additions(
    site: Node, owner: Value, field: Field, spelling: Spelling, context: Context
) -> Iterator[Operation]:
    """What goes into a container that is written to as a list or a dict is."""
    match site, owner:
        case CallExpr() as call, Method(name="append" | "insert") if given := positional(call):
            yield from put_one(site, field, given[-1], "add", context, spelling)
        case CallExpr() as call, Method(name="extend" | "update") if items := only_argument(call):
            yield from put(site, field, items, "add", context, spelling)
        case IndexExpr() as target, Repeated() if not isinstance(target.index, SliceExpr):
            store = context.index.stores.get(target)
            if store and field.map_key:
                yield PutValue(site, field.map_key, target.index, "add")
            if store and store.value and not store.route:
                yield from put_one(site, field.map_value or field, store.value, "add", context, spelling)


def introduction(field: Field) -> str:
    """How a complaint about a container starts."""
    return f'Field "{field.name}" of {field.message.name} is {"a map" if field.map_value else "repeated"}'
