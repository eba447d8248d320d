"""Tells the functions in which no rule can find anything.

Every operation is applied to a message, an enum or a case, or to a value that a probe shows to be a message.
So a function in which the resolver meets none of those has no finding, whatever the rules are.
"""

from __future__ import annotations

from itertools import chain

from mypy.nodes import ClassDef, IndexExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.operations import library_operations
from casewise.model.values import is_tracked
from casewise.project.guessing.evidence import has_probes
from casewise.project.rounds import Run
from casewise.project.slots import SlotReader, leads_to_tracked
from casewise.syntax.unit import Unit


def meets_tracked_values(unit: Unit, analysis: Analysis) -> bool:
    """All else is made of subscripts, calls, and the names and attributes that `writes_of` resolves."""
    for node in unit.nodes:
        if type(node) is IndexExpr:
            analysis.resolve(node)
        elif type(node) is ClassDef and library_operations(node, analysis):
            return True
    for call in unit.calls:
        analysis.resolve(call)
    met = chain.from_iterable(analysis.resolver.all_values())
    return any(map(is_tracked, met)) or has_probes(unit, analysis)


def is_awake(run: Run, final: SlotReader) -> bool:
    """Rules also see what the rounds do not carry on, such as the types that only some callers are
    known to pass.
    """
    unseen = (values for slot, seen in run.reads.items() if (values := final(slot)) != seen)
    return run.outcome.is_awake or any(leads_to_tracked(value) for values in unseen for value in values)
