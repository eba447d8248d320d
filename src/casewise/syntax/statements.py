"""Walks statements and patterns."""

from __future__ import annotations

from collections.abc import Sequence

from mypy import nodes, patterns

from casewise.syntax.expressions import ExpressionWalker
from casewise.syntax.graph import CAUGHT, ENTERED, SOMEHOW, Join, Point, Ran, Replay, Route, Unreachable
from casewise.syntax.scopes import Scope
from casewise.syntax.unit import Records, Unit


class Walker(ExpressionWalker):
    def __init__(self, records: Records, unit: Unit, scope: Scope) -> None:
        super().__init__(records, unit, scope)
        self._breaks: list[Point] = []

    def finish(self) -> None:
        """Tie names to variables, which has to wait until every binding of a scope is known."""
        for binding in self.bindings:
            variable = binding.variable
            variable.bindings.append(binding)
            variable.rebound_elsewhere |= binding.scope.frame is not variable.scope.frame
        variables = self.records.variables
        for name, scope in self.reads:
            variable = variables[name] = scope.variables.get(name.name) or scope.lookup(name.name)
            variable.reads.append(name)
            if scope.frame is not variable.scope.frame:
                variable.captured = True

    def _assignment(self, statement: nodes.AssignmentStmt) -> None:
        value = None if isinstance(statement.rvalue, nodes.TempNode) else statement.rvalue
        self.visit(value)
        for target in statement.lvalues:
            if value or isinstance(target, nodes.NameExpr):
                self.assign(target, value, annotation=statement.unanalyzed_type)
            elif isinstance(target, nodes.MemberExpr):
                self.visit(target.expr)
            if isinstance(target, nodes.MemberExpr) and statement.unanalyzed_type:
                self.unit.annotated_attributes.append((target, statement.unanalyzed_type))

    def _augmented(self, statement: nodes.OperatorAssignmentStmt) -> None:
        if isinstance(statement.lvalue, nodes.NameExpr):
            self.reads.append((statement.lvalue, self.scope))
        self.visit(statement.rvalue)
        self.assign(statement.lvalue, statement.rvalue, (SOMEHOW,))

    def _if(self, statement: nodes.IfStmt) -> None:
        # mypy nests each `elif` in an `else`. Here all are children of the first `if`, so that neither this
        # walk nor a climb to a node's ancestors gets deeper with each.
        rungs = []
        rung = statement
        while True:
            entry = self.at
            self.at, false = self.branch(rung.expr[0])
            self.visit(rung.body[0])
            rungs.append((entry, self.at))
            self.at = false
            rest = rung.else_body.body if rung.else_body else []
            if len(rest) != 1 or not isinstance(rest[0], nodes.IfStmt):
                break
            rung, self.parent = rest[0], statement
            self.enter(rung)
        self.visit(rung.else_body)
        self._join_rungs(rungs)

    def _join_rungs(self, rungs: list[tuple[Point, Point]]) -> None:
        for entry, end in reversed(rungs):
            self.at = self.unit.join(entry, end, self.at)

    def _loop(self, loop: nodes.WhileStmt | nodes.ForStmt) -> None:
        if isinstance(loop, nodes.ForStmt):
            self.visit(loop.expr)
        entry, outer_breaks, self._breaks = self.at, self._breaks, []
        self.at = head = Replay(entry)
        if isinstance(loop, nodes.ForStmt):
            done: Point = head
            self.next_item(loop.index, loop.expr, loop.is_async, loop.unanalyzed_index_type)
        else:
            self.at, done = self.branch(loop.expr)
        self.visit(loop.body)
        head.stretch = self.since(head.order)
        breaks, self._breaks, self.at = self._breaks, outer_breaks, done
        self.visit(loop.else_body)
        self.at = self.unit.join(entry, self.at, *breaks)
        if not isinstance(self.at, Unreachable):
            self.at = Join(entry, [self.at])  # lets later queries step over the whole loop

    def _break(self, _: nodes.BreakStmt) -> None:
        self._breaks.append(self.at)
        self._leave()

    def _leave(self, *operands: nodes.Expression | None) -> None:
        self.visit_all(operands)
        self.at = Unreachable(self.unit)

    def _return(self, statement: nodes.ReturnStmt) -> None:
        if self.body:
            self.body.returns.append(statement)
        self.visit(statement.expr)
        self.records.exits[statement] = self.at
        self._leave()

    def _raise(self, statement: nodes.RaiseStmt) -> None:
        self._leave(statement.expr, statement.from_expr)

    def _assert(self, statement: nodes.AssertStmt) -> None:
        true, self.at = self.branch(statement.expr)
        self.visit(statement.msg)
        self.at = true

    def _try(self, statement: nodes.TryStmt) -> None:
        entry, start, breaks = self.at, len(self.unit.points), len(self._breaks)
        self.visit(statement.body)
        body = self.since(start)
        self.visit(statement.else_body)
        ends = [self.at]
        for caught, name, handler in zip(statement.types, statement.vars, statement.handlers, strict=True):
            # After one `except*` clause, the next may run too.
            self.at = Replay(entry, self.since(start) if statement.is_star else body)
            self.visit(caught)
            if name:
                self.assign(name, caught, (SOMEHOW if statement.is_star else CAUGHT,))
            self.visit(handler)
            ends.append(self.at)
        end = self.unit.join(entry, *ends)
        if statement.finally_body:
            self.at = Replay(entry, self.since(start))
            start = len(self.unit.points)
            self.visit(statement.finally_body)
            cleanup = self.since(start)
            self._breaks[breaks:] = [Replay(point, cleanup) for point in self._breaks[breaks:]]
            end = end if isinstance(end, Unreachable) else Replay(end, cleanup)
        self.at = end

    def _with(self, statement: nodes.WithStmt) -> None:
        for manager, target in zip(statement.expr, statement.target, strict=True):
            self.visit(manager)
            self._run_manager(manager, statement.is_async)
            if target:
                self.assign(target, manager, (ENTERED,), statement.unanalyzed_type)
        entry, start = self.at, len(self.unit.points)
        self.visit(statement.body)
        self.at = self.unit.join(entry, self.at, Replay(entry, self.since(start), statement.expr))
        for manager in statement.expr:
            self._run_manager(manager, statement.is_async)

    def _run_manager(self, manager: nodes.Expression, is_async: bool) -> None:
        self.at = Ran(self.at, manager)
        if is_async:
            self.suspend()

    def _match(self, statement: nodes.MatchStmt) -> None:
        self.visit(statement.subject)
        start, rungs = self.at, []
        for pattern, guard, body in zip(statement.patterns, statement.guards, statement.bodies, strict=True):
            entry = self.at
            self._pattern(pattern, statement.subject, ())
            true, false = self.records.outcomes[pattern] = self.assume(pattern)
            self.unit.conditions.append(pattern)
            if isinstance(pattern, patterns.AsPattern) and pattern.pattern is None:
                false = Unreachable(self.unit)
            self.at = true
            if guard:
                self.at, declined = self.branch(guard)
                false = self.unit.join(entry, false, declined)
            self.visit(body)
            rungs.append((entry, self.at))
            self.at = false
        self.records.outcomes[statement] = start, self.at
        self._join_rungs(rungs)

    def _pattern(self, pattern: patterns.Pattern, subject: nodes.Expression, route: Route) -> None:
        parent = self.enter(pattern)
        parts: Sequence[patterns.Pattern] = []
        capture, inner_route = None, (SOMEHOW,)
        match pattern:
            case patterns.ValuePattern():
                self.visit(pattern.expr)
            case patterns.AsPattern():
                parts, capture = [pattern.pattern] if pattern.pattern else [], pattern.name
            case patterns.OrPattern() | patterns.SequencePattern():
                parts = pattern.patterns
            case patterns.StarredPattern():
                capture = pattern.capture
            case patterns.MappingPattern():
                self.visit_all(pattern.keys)
                parts, capture, route = pattern.values, pattern.rest, inner_route
            case patterns.ClassPattern():
                self.visit(pattern.class_ref)
                parts = pattern.positionals + pattern.keyword_values
        for part in parts:
            self._pattern(part, subject, inner_route)
        if capture:
            self.assign(capture, subject, route)
        self.parent = parent

    def _function(self, function: nodes.FuncDef) -> None:
        self.visit_all([argument.initializer for argument in function.arguments])
        self.records.define(function, self.scope)
        if self.scope.frame.parent is None:
            self.records.functions.append(function)
        else:
            self.function_body(function)
        self.bind(function.name, function)

    def _class(self, definition: nodes.ClassDef) -> None:
        self.visit_all((*definition.decorators, *definition.base_type_exprs, definition.metaclass))
        self.records.define(definition, self.scope)
        with self.inner_scope(definition, runs_later=False):
            self.visit(definition.defs)
        self.bind(definition.name, definition)

    def _import(self, statement: nodes.Import) -> None:
        names = (alias or module.partition(".")[0] for module, alias in statement.ids)
        self.unit.imports[statement] = [self.bind(name, statement) for name in names]

    def _import_from(self, statement: nodes.ImportFrom) -> None:
        self.unit.imports[statement] = [
            self.bind(alias or name, statement) for name, alias in statement.names
        ]

    def _outer_names(self, statement: nodes.GlobalDecl | nodes.NonlocalDecl) -> None:
        if self.scope.parent:
            outer = self.scope.module if isinstance(statement, nodes.GlobalDecl) else self.scope.parent
            self.scope.outer_names.update(dict.fromkeys(statement.names, outer))

    handlers = ExpressionWalker.handlers | {
        nodes.Block: lambda self, node: self.visit_all(node.body),
        nodes.ExpressionStmt: lambda self, node: self.visit_all((node.expr,)),
        nodes.AssignmentStmt: _assignment,
        nodes.OperatorAssignmentStmt: _augmented,
        nodes.DelStmt: lambda self, node: self.assign(node.expr, None),
        nodes.IfStmt: _if,
        nodes.WhileStmt: _loop,
        nodes.ForStmt: _loop,
        nodes.BreakStmt: _break,
        nodes.ContinueStmt: lambda self, _: self._leave(),
        nodes.ReturnStmt: _return,
        nodes.RaiseStmt: _raise,
        nodes.AssertStmt: _assert,
        nodes.TryStmt: _try,
        nodes.WithStmt: _with,
        nodes.MatchStmt: _match,
        nodes.FuncDef: _function,
        nodes.Decorator: lambda self, node: self.visit_all((*node.original_decorators, node.func)),
        nodes.OverloadedFuncDef: lambda self, node: self.visit_all(node.unanalyzed_items),
        nodes.ClassDef: _class,
        nodes.TypeAliasStmt: lambda self, node: self.bind(node.name.name, node),
        nodes.Import: _import,
        nodes.ImportFrom: _import_from,
        nodes.ImportAll: lambda self, node: self.unit.imports.setdefault(node, []),
        nodes.GlobalDecl: _outer_names,
        nodes.NonlocalDecl: _outer_names,
    }
