"""Picks the functions, and the sites in them, that a mention of an enum or a message can bear on."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from mypy import nodes
from mypy.nodes import FuncDef, MemberExpr, NameExpr, Node
from mypy.patterns import ClassPattern

from casewise.analysis.engine import Analysis
from casewise.analysis.following import sites_fed_by
from casewise.analysis.syntax.calls import callee_name
from casewise.analysis.syntax.graph import Bound
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.syntax.scopes import Variable
from casewise.analysis.syntax.unit import Unit
from casewise.analysis.usage import call_of
from casewise.check.mentions import Mentions
from casewise.check.relevance import MESSAGE_METHODS

_WORD = re.compile(r"\w+")


def selected(analysis: Analysis, mentions: Mentions | None) -> Iterator[tuple[Unit, Iterable[Node]]]:
    """With no `mentions`, everything."""
    index = analysis.index
    for function in (None, *index.functions):
        if mentions is None or (function and _is_method_of_enum(function, index, mentions)):
            unit = index.walk(function) if function else index.top_level
            yield unit, unit.nodes
        elif function is None:
            yield index.top_level, _sites(index.top_level, mentions, analysis)
        elif bisect_left(mentions.lines, function.line) < bisect_left(mentions.lines, _end(function) + 1):
            unit = index.walk(function)
            yield unit, _sites(unit, mentions, analysis)


def _sites(unit: Unit, mentions: Mentions, analysis: Analysis) -> Iterable[Node]:
    names, lines = mentions.names, mentions.line_set
    sources: list[Node] = [
        node for node in unit.nodes if isinstance(node, NameExpr | MemberExpr) and node.name in names
    ]
    sources = [node for node in sources if node.line in lines or node.end_line in lines]
    bindings = (point.binding for point in unit.points if isinstance(point, Bound))
    variables = [
        binding.variable
        for binding in bindings
        if binding.annotation and not names.isdisjoint(_WORD.findall(str(binding.annotation)))
    ]
    for source in sources:
        variables += _shown_to_hold_a_message(source, analysis)
    for variable in dict.fromkeys(variables):
        sources += (read for read in variable.reads if analysis.index.unit(read) is unit)
    sites = dict.fromkeys(sites_fed_by(sources, analysis, every_attribute=True))
    # After a test of its type, any variable may be a message or a member.
    return unit.nodes if any(map(_tests_a_type, sites)) else sites


def _shown_to_hold_a_message(source: Node, analysis: Analysis) -> Iterator[Variable]:
    call = call_of(source, analysis.index) if isinstance(source, MemberExpr) else None
    if call and isinstance(source, MemberExpr) and source.name in (*MESSAGE_METHODS, "of"):
        found = analysis.case_values.readings(
            call.args[0] if source.name == "of" and call.args else source.expr
        )
        yield from (reading.path.root for reading in found if reading.path)


def _is_method_of_enum(function: FuncDef, index: ModuleIndex, mentions: Mentions) -> bool:
    """There `self` is a member."""
    owners = (above for above, _ in index.ancestors(function) if isinstance(above, nodes.ClassDef))
    return bool(mentions.own_enums) and any(owner.name in mentions.own_enums for owner in owners)


def _tests_a_type(node: Node) -> bool:
    return isinstance(node, ClassPattern) or callee_name(node) in ("isinstance", "type")


def _end(function: FuncDef) -> int:
    return function.end_line or function.line
