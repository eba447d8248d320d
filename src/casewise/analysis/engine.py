"""All that rules can ask about one module."""

from __future__ import annotations

from mypy.nodes import Expression

from casewise.analysis.case_values import CaseValues
from casewise.analysis.driver import Driver
from casewise.analysis.facts import Facts
from casewise.analysis.flow.reaching import Reaching
from casewise.analysis.resolver import Resolver
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.values import NONE, Instance
from casewise.schema.protobuf import Message


class Analysis:
    def __init__(self, index: ModuleIndex, driver: Driver) -> None:
        self.index = index
        self.reaching = Reaching(index)
        self.resolver = Resolver(index, self.reaching, driver)
        self.resolve = self.resolver.resolve
        self.case_values = CaseValues(index, self.reaching, self.resolver)
        self.facts = Facts(index, self.reaching, self.case_values, driver)

    def messages(self, expr: Expression) -> list[Message]:
        """The types of message that an expression may be; none if it may be anything else but None."""
        values = [value for value in self.resolve(expr) if value != NONE]
        found = [v.schema for v in values if isinstance(v, Instance) and isinstance(v.schema, Message)]
        return found if len(found) == len(values) else []
