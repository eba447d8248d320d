"""Tells when the code shows an annotation to be wrong. Findings that rest on it would be false alarms.

Such an annotation is dropped. How far to believe the others is the business of `analysis/trust.py`.
"""

from __future__ import annotations

from mypy import nodes
from mypy.nodes import Expression, NameExpr

from casewise.analysis.engine import Analysis
from casewise.model.values import (
    Instance,
    Items,
    Plain,
    Record,
    Repeated,
    Value,
    Values,
    kind_of,
    sole,
    without_none,
)
from casewise.project.classes import ancestry
from casewise.project.guessing.guesser import Guesser
from casewise.project.guessing.lexicon import methods_named
from casewise.project.project import Project
from casewise.project.values import Object
from casewise.schema.protobuf import Message
from casewise.syntax.scopes import Binding

_NUMBERS = ("int", "float", "bool")


def can_be_contradicted(declared: Values) -> bool:
    return any(isinstance(value, Instance | Plain | Record | Object | Items) for value in declared)


def contradicts(expr: Expression, declared: Values, analysis: Analysis) -> bool:
    """Whether the expression is, on some way to it, of a type that the annotation does not allow."""
    record = sole(declared)
    if isinstance(expr, nodes.TupleExpr) and isinstance(record, Record):
        return any(contradicts(*pair, analysis) for pair in zip(expr.items, record.positions, strict=False))
    choices = [analysis.resolve(expr)]
    if isinstance(expr, NameExpr) and not choices[0] and expr in analysis.index.variables:
        bindings = analysis.reaching.seen_by(expr).bindings
        choices = [
            analysis.resolver.follow(analysis.resolve(one.value), one.route) for one in bindings if one.value
        ]
    if isinstance(record, Items) and analysis.messages_in(record.elements):
        declared, choices = record.elements, [analysis.resolver.elements(values) for values in choices]
    return any(excludes(declared, values, analysis) for values in choices)


def excludes(declared: Values, found: Values, analysis: Analysis) -> bool:
    """Whether no value can be of both types."""
    allowed, sorts = ({_sort(one, analysis) for one in without_none(side)} for side in (declared, found))
    return bool(sorts) and None not in allowed | sorts and sorts.isdisjoint(allowed)


def is_of_another_class(expr: Expression, declared: Values, analysis: Analysis, project: Project) -> bool:
    given, promised = sole(analysis.resolve(expr)), sole(declared)
    return (
        isinstance(given, Object)
        and isinstance(promised, Object)
        and promised.ref not in ancestry(project, given.ref).lineage
        and given.ref not in ancestry(project, promised.ref).lineage
    )


def is_meant_for_another(
    declared: Values, parameter: Binding, analysis: Analysis, guesser: Guesser, project: Project
) -> bool:
    """Whether its annotation allows none of the names that the code uses on it, while something else does."""
    messages = analysis.messages_in(declared)
    users = (analysis.index.parent(read) for read in parameter.variable.reads)
    names = {user.name for user in users if isinstance(user, nodes.MemberExpr)}
    if (
        not names
        or not messages
        or any(guesser.has_attribute(one, name) for one in messages for name in names)
    ):
        return False
    if len(names) > 1 and all(map(guesser.candidates.is_known_name, names)):
        return True
    # A class of the project has the name of the message, and the wrong one of the two was imported.
    methods = {ref.name for name in names for ref in methods_named(project, name) or ()}
    return any(f"{messages[0].id.short_name}.{name}" in methods for name in names)


def _sort(value: Value, analysis: Analysis) -> str | None:
    """None where we cannot tell. Each message has a sort of its own."""
    plain = kind_of(value)
    if isinstance(plain, Repeated):
        return "container"
    if isinstance(plain, Instance):
        return plain.type.name if isinstance(analysis.driver.schema(plain.type), Message) else None
    if isinstance(plain, Plain) and plain.kind in (*_NUMBERS, "str", "bytes"):
        return "number" if plain.kind in _NUMBERS else plain.kind
    return None
