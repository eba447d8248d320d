"""What a call does: by its library if one knows the callee, else by the callee's contract."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, Node
from mypy.patterns import ClassPattern

from casewise.analysis.resolver import Resolver
from casewise.flow.conditions import CallTest, Tagged
from casewise.flow.handles import Effect, Touch, operands, unknown_effect
from casewise.model.aspects import Aspect
from casewise.model.contracts import Signature, Told
from casewise.model.driver import Driver
from casewise.model.library import Expectation
from casewise.model.values import Function, Value, Values, sole, without_none
from casewise.syntax.graph import Join, Point, Ran, Replay, Suspended, Unreachable
from casewise.syntax.shapes import is_boolean, receiver
from casewise.syntax.usage import is_statement


class Invocation(NamedTuple):
    function: Function
    signature: Signature
    arguments: dict[str, Expression]  # by parameter, the receiver included

    def parameter_of(self, operand: Expression) -> str | None:
        return next((name for name, given in self.arguments.items() if given is operand), None)


class Calls:
    def __init__(self, resolver: Resolver, driver: Driver) -> None:
        self._index = resolver.index
        self._resolver = resolver
        self._driver = driver
        self._having = driver.libraries.having
        self._effects: dict[CallExpr, Effect] = {}
        self._invocations: dict[Expression, tuple[Values, Invocation | None]] = {}
        self._dead_ends: dict[tuple[Point, bool], bool] = {}

    def invocation(self, expr: Expression) -> Invocation | None:
        """The function of the checked code that a call, or the reading of a property, is sure to run."""
        if isinstance(expr, CallExpr):
            target = self._resolver.resolve(expr.callee)
        elif isinstance(expr, MemberExpr) and expr not in self._index.stores:
            target = self._resolver.resolve(expr.expr)
        else:
            return None
        if not target:
            return None
        known = self._invocations.get(expr)
        if known is None or known[0] is not target:  # the resolver may have come to know better
            known = self._invocations[expr] = target, self._invocation(expr, sole(target))
        return known[1]

    def _invocation(self, expr: CallExpr | MemberExpr, target: Value | None) -> Invocation | None:
        driver = self._driver
        if target is None:
            return None
        if isinstance(expr, CallExpr):
            function = driver.invoked(target)
            this = receiver(expr) if isinstance(target, Function) else None
            this = expr.callee if isinstance(expr.callee, nodes.SuperExpr) else this
        else:
            function, this = driver.getter(target, expr.name), expr.expr
        signature = driver.signature(function.ref) if function else None
        if function is None or signature is None:
            return None
        arguments = signature.bind(expr, function.is_bound) if isinstance(expr, CallExpr) else {}
        if function.is_bound and this and signature.positional:
            arguments[signature.positional[0]] = this
        return Invocation(function, signature, arguments)

    def told(self, expr: Expression) -> tuple[Invocation, Told] | None:
        invocation = self.invocation(expr)
        told = self._driver.told(invocation.function.ref) if invocation else None
        return (invocation, told) if invocation and told else None

    def effect(self, call: CallExpr) -> Effect:
        if call not in self._effects:
            by_name = (library.effect_by_name(call) for library in self._having("effect_by_name"))
            self._effects[call] = (
                self._resolver.library_effect(call)
                or next(filter(None, by_name), None)
                or self._by_contract(call)
                or unknown_effect(call)
            )
        return self._effects[call]

    def _by_contract(self, call: CallExpr) -> Effect | None:
        invocation = self.invocation(call)
        contract = self._driver.effects(invocation.function.ref) if invocation else None
        if invocation is None or contract is None:
            return None
        arguments = invocation.arguments
        changes = [
            Touch(arguments[write.part.parameter], write.part.steps, write.is_store, write.is_sure)
            for write in contract.writes
            if write.part.parameter in arguments
        ]
        changes += (Touch(given) for given in call.args if given not in arguments.values())
        kept = [touch.operand for touch in changes if not touch.steps and touch.operand in call.args]
        is_constructor = not isinstance(sole(self._resolver.resolve(call.callee)), Function)
        return Effect(changes, kept, operands(call), contract.reaches_further, builds=is_constructor)

    def is_for_effect(self, call: Node) -> bool:
        return is_statement(call, self._index)

    def aspect(self, expr: Expression) -> tuple[Expression, Aspect] | None:
        return next(filter(None, (one.aspect(expr, self._resolver) for one in self._having("aspect"))), None)

    def test(self, call: CallExpr) -> CallTest | None:
        return next(filter(None, (one.test(call, self._resolver) for one in self._having("test"))), None)

    def tagged(self, pattern: ClassPattern) -> Tagged | None:
        return next(
            filter(None, (one.tagged(pattern, self._resolver) for one in self._having("tagged"))), None
        )

    def expectation(self, call: Node) -> Expectation | None:
        if not isinstance(call, CallExpr):
            return None
        return next(
            filter(None, (one.expectation(call, self._resolver) for one in self._having("expectation"))), None
        )

    def judged(self, expr: Expression) -> list[Expression]:
        if isinstance(expr, CallExpr):
            return [] if self.aspect(expr) else [one for one in (receiver(expr), *expr.args) if one]
        return [expr.expr] if isinstance(expr, MemberExpr) and self.invocation(expr) else []

    def is_assertion(self, node: Node) -> bool:
        """A call that a library knows to be one."""
        return isinstance(node, CallExpr) and any(
            one.is_assertion(node, self._resolver) for one in self._having("is_assertion")
        )

    def in_assertion(self, node: Node) -> bool:
        for above in chain([node], (above for above, _ in self._index.ancestors(node))):
            if (
                isinstance(above, nodes.AssertStmt)
                or self.is_assertion(above)
                or self._is_checking_helper(above)
            ):
                return True
            if isinstance(above, nodes.Statement):
                break
        return False

    def _is_checking_helper(self, call: Node) -> bool:
        if not isinstance(call, CallExpr) or not is_statement(call, self._index):
            return False
        if invocation := self.invocation(call):
            return self._driver.asserts(invocation.function.ref)
        # In a test, a method that comes from a base class that we cannot read is likely one more assertion.
        is_inherited = (owner := receiver(call)) is not None and self._index.class_of(owner) is not None
        return is_inherited and any(map(self.is_assertion, self._index.unit(call).calls))

    def is_negated(self, node: Node) -> bool:
        """Whether an odd number of `not`, or of assertions that something is false, stand over a test."""
        negated = False
        for above, _ in self._index.ancestors(node):
            if not is_boolean(above):
                test = self.test(above) if isinstance(above, CallExpr) else None
                return negated != (test is not None and test.operator == "falsy")
            negated ^= is_boolean(above, "not")
        return negated

    def never_returns(self, call: CallExpr) -> bool:
        callees = without_none(self._resolver.resolve(call.callee))
        if callees and all(self._resolver.semantics(callee).never_returns(callee) for callee in callees):
            return True
        if self._driver.is_declared_to_stop(call):
            return True
        invocation = self.invocation(call)
        return invocation is not None and self._driver.stops(invocation.function.ref)

    def is_dead_end(self, point: Point, *, unless_swallowed: bool = False) -> bool:
        """Whether no run gets to a point.

        With `unless_swallowed`, no `with` is taken to swallow an exception.
        """
        known = self._dead_ends
        if (point, unless_swallowed) not in known:
            ends = [point]
            for end in ends:
                if (end, unless_swallowed) not in known:
                    ends += self._leading_to(end)
            for end in reversed(ends):
                if (end, unless_swallowed) not in known:
                    before = [known[earlier, unless_swallowed] for earlier in self._leading_to(end)]
                    known[end, unless_swallowed] = (
                        all(before) if before else self._stops(end, unless_swallowed)
                    )
        return known[point, unless_swallowed]

    def _leading_to(self, point: Point) -> Iterator[Point]:
        """The points that decide whether this one is reached, if it does not decide that itself."""
        if isinstance(point, Join):
            yield from point.branches
        elif point.dominator and (isinstance(point, Suspended) or self._leaves_a_with(point)):
            yield point.dominator

    def _leaves_a_with(self, point: Point) -> bool:
        return isinstance(point, Ran) and isinstance(self._index.parent(point.expr), nodes.WithStmt)

    def _stops(self, point: Point, unless_swallowed: bool) -> bool:
        if isinstance(point, Replay):
            return bool(point.managers) and unless_swallowed
        call = point.expr if isinstance(point, Ran) else None
        if isinstance(call, CallExpr):
            return is_statement(call, self._index) and self.never_returns(call)
        return isinstance(point, Unreachable)
