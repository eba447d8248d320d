"""What the code at a point may do to one case value."""

from __future__ import annotations

from collections.abc import Sequence

from casewise.analysis.events import Events, any_guise
from casewise.analysis.views import MessageView, View
from casewise.flow.changes import Change
from casewise.flow.handles import Handle
from casewise.flow.paths import Item, Path, Steps
from casewise.schema.ids import TypeId
from casewise.schema.protobuf import Field, Message
from casewise.syntax.graph import Point, Suspended
from casewise.syntax.scopes import Binding


class Effects:
    def __init__(self, path: Path, view: View, wary: bool, events: Events) -> None:
        self._view = view
        self._events = events
        self._variables = variables = path.variables()
        is_message = isinstance(view, MessageView)
        names = events.changes.names(Handle(path.with_any_items(), True)) if is_message else []
        self._names = names or []
        self._roots = {name.path.root for name in self._names}
        # Whether code that never names it can change it, be that another function or another thread.
        self.changes_unseen = (
            any(variable.rebound_elsewhere or variable.is_global for variable in variables)
            or (wary and bool(path.steps))
            or names is None
            or (is_message and path.root.captured)
            or any(name.exact and name.path.root.is_global for name in self._names)
        )
        self.orders: list[Sequence[int]] = [
            [binding.order for binding in variable.bindings if binding.graph is events.graph]
            for variable in variables
        ]
        self._strays: dict[int, int] = {}
        if self.changes_unseen:
            self.orders.append(events.other_code)
        elif is_message:
            changes = events.changes
            self.orders.append(changes.on_anything)
            for name in self._names:
                self.orders.append(changes.below.get(name.path, ()))
                self.orders += (changes.on.get(prefix, ()) for prefix in name.path.prefixes())
            if not any(name.exact and changes.is_built(name.path.root) for name in self._names):
                self._add_strays()

    def _add_strays(self) -> None:
        """Two parameters may be one message, so a write to the other may set an arm of this one."""
        assert isinstance(self._view, MessageView)
        cases, message, strays = self._view.cases, self._view.oneof.message, self._events.strays
        own = {*cases.bits, self._view.oneof.name}
        names = (key for key in strays if isinstance(key, str) and key in own)
        keys: list[TypeId | str] = [any_guise(message.id), *names]
        for key in keys:
            for stray in strays.get(key, ()):
                if stray.is_roundabout or stray.root not in self._roots:
                    field = message.fields.get(stray.field or "")
                    gained = self._by_store(field) if field else cases.all
                    self._strays[stray.order] = self._strays.get(stray.order, 0) | gained
        self.orders.append(sorted(self._strays))

    def may_become(self, point: Point) -> int:
        """The cases that the code at a point may change the followed value to."""
        everything = self._view.cases.all
        if isinstance(point, Binding):
            return everything if point.variable in self._variables else 0
        if not self._events.runs_other_code(point):
            return 0
        if self.changes_unseen:
            return everything
        if not self._names:
            return 0
        changes = self._events.changes
        if isinstance(point, Suspended) or point.order in changes.too_tangled:
            return everything
        gained = self._strays.get(point.order, 0)
        for change in changes.at.get(point, ()):
            gained |= self._after(change)
        return gained

    def _after(self, change: Change) -> int:
        # The nearest common name says most. That both also came from one list adds nothing.
        root = next((name.path.root for name in change.names if name.path.root in self._roots), None)
        gained = 0
        for changed in change.names:
            for own in self._names:
                if changed.path.root is own.path.root is root:
                    gained |= self._touched(own, changed.path.steps, change.touch.is_store and changed.exact)
        return gained

    def _touched(self, own: Handle, steps: Steps, is_store: bool) -> int:
        assert isinstance(self._view, MessageView)
        cases, length = self._view.cases, len(own.path.steps)
        if steps[:length] != own.path.steps[: len(steps)]:
            return 0
        name = steps[length] if own.exact and len(steps) > length else None
        field = self._view.oneof.message.fields.get(name) if isinstance(name, str) else None
        if field is None:
            return cases.all
        if not is_store and leads_to_scalar(field, steps[length + 1 :]):
            return 0
        return self._by_store(field) if len(steps) == length + 1 else cases.bits.get(field.name, 0)

    def _by_store(self, field: Field) -> int:
        """Where a class statement declares the message, `del` or an assignment of None may clear a field."""
        cases, may_clear = self._view.cases, not field.message.id.variant
        return cases.bits.get(field.name, 0) | (cases.unset if may_clear and field.name in cases.bits else 0)


def last_field(field: Field, steps: Sequence[str | Item]) -> Field | None:
    """The field that a chain of attributes and subscripts ends in, or the scalar that it passes through."""
    for step in steps:
        if field.is_scalar:
            break
        if isinstance(step, Item):
            field = field.map_value or field
        elif isinstance(field.type, Message) and step in field.type.fields:
            field = field.type.fields[step]
        else:
            return None
    return field


def leads_to_scalar(field: Field, steps: Sequence[str | Item]) -> bool:
    last = last_field(field, steps)
    if last and last.repeated and steps and isinstance(steps[-1], Item):
        return not last.is_message
    return last is not None and last.is_scalar
