"""All that rules can ask about one module. Each part is made when it is first needed."""

from __future__ import annotations

from functools import cached_property

from mypy.nodes import Expression

from casewise.analysis.calls import Calls
from casewise.analysis.case_values import CaseValues
from casewise.analysis.events import Events
from casewise.analysis.facts import Facts
from casewise.analysis.readings import Readings
from casewise.analysis.resolver import Resolver
from casewise.analysis.views import Views
from casewise.flow.conditions import Conditions
from casewise.flow.reaching import Reaching
from casewise.model.driver import Driver
from casewise.model.values import Instance, Values, without_none
from casewise.schema.protobuf import Message
from casewise.syntax.graph import Graph, Point
from casewise.syntax.index import ModuleIndex


class Analysis:
    def __init__(self, index: ModuleIndex, reaching: Reaching, driver: Driver) -> None:
        self.index = index
        self.reaching = reaching
        self.driver = driver
        self.libraries = driver.libraries
        self.resolver = Resolver(index, reaching, driver)
        self.resolve = self.resolver.resolve
        self.last_guards: dict[Point, Point | None] = {}  # for `guards_of`
        self._events: dict[Graph, Events] = {}

    @cached_property
    def calls(self) -> Calls:
        return Calls(self.resolver, self.driver)

    @cached_property
    def conditions(self) -> Conditions:
        return Conditions(self.reaching, self.calls)

    @cached_property
    def readings(self) -> Readings:
        return Readings(self.index, self.reaching, self.calls)

    @cached_property
    def views(self) -> Views:
        return Views(self.driver)

    @cached_property
    def case_values(self) -> CaseValues:
        return CaseValues(self.reaching, self.resolver, self.readings, self.views)

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.calls, self.readings, self.case_values, self.events, self.driver)

    def events(self, graph: Graph) -> Events:
        if graph not in self._events:
            self._events[graph] = Events(graph, self.resolver, self.calls, self.conditions, self.readings)
        return self._events[graph]

    def dispose(self) -> None:
        """Breaks its cycles, so that it is freed without a collection."""
        for part in (vars(self).get("facts"), self.resolver, self.driver, self):
            if part:
                vars(part).clear()

    def messages(self, expr: Expression) -> list[Message]:
        """The types of message that an expression may be; none if it may be anything else but None."""
        return self.messages_in(self.resolve(expr))

    def messages_in(self, values: Values) -> list[Message]:
        schemas = [
            self.driver.schema(one.type) if isinstance(one, Instance) else None
            for one in without_none(values)
        ]
        messages = [schema for schema in schemas if isinstance(schema, Message)]
        return messages if len(messages) == len(schemas) else []
