"""Finds the view that belongs to a way of looking at a oneof or an enum. `cases.py` says what a view is."""

from __future__ import annotations

from casewise.analysis.views.cases import OTHER, Cases, Enumeration, View
from casewise.analysis.views.enums import MemberView, NumberView
from casewise.analysis.views.oneofs import Answer, ArmValue, MessageView, Pair, PairOrNone
from casewise.model.aspects import Aspect
from casewise.model.contracts import ViewKey
from casewise.model.driver import Driver
from casewise.model.library import Schema
from casewise.schema.protobuf import Message, Oneof, ProtoEnum

__all__ = [
    "OTHER",
    "Answer",
    "ArmValue",
    "Cases",
    "MemberView",
    "MessageView",
    "NumberView",
    "Pair",
    "PairOrNone",
    "View",
    "Views",
]


class Views:
    """Makes each view once, so that two expressions that look at a thing in one way share their facts."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._made: dict[ViewKey, View | None] = {}

    def of(self, source: Oneof | Enumeration) -> View | None:
        if isinstance(source, Oneof):
            return self.by_key(
                ViewKey(source.message.id, source.arms[0] if source.synthetic else source.name)
            )
        return self.by_key(ViewKey(source.id))

    def then(self, view: View, aspect: Aspect) -> View | None:
        """The aspect's operand is a value."""
        return self.by_key(view.key._replace(aspects=(*view.key.aspects, aspect)))

    def by_key(self, key: ViewKey) -> View | None:
        if key not in self._made:
            if key.aspects:
                inner = self.by_key(key._replace(aspects=key.aspects[:-1]))
                view = inner and inner.derive(key.aspects[-1], self._driver)
            else:
                view = _first_view(self._driver.schema(key.type), key.oneof)
            self._made[key] = view
            if view:
                view.key = key
        return self._made[key]


def _first_view(schema: Schema | None, oneof: str | None) -> View | None:
    if isinstance(schema, Message):
        return MessageView(schema.presence[oneof]) if oneof in schema.presence else None
    if isinstance(schema, ProtoEnum):
        return NumberView(schema)
    if schema is None or not schema.closed or schema.compares_oddly:
        return None
    cases = Cases(schema.values, schema)
    return MemberView(cases, schema, {name: cases.bits[name] for name in schema.values})
