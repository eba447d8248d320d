"""Tells the functions in which no rule can find anything.

Every operation is applied to a message, an enum or a case, or to a value that a probe shows to be a message.
So a function in which the resolver meets none of those has no finding, whatever the rules are.
"""

from __future__ import annotations

from itertools import chain

from mypy.nodes import ClassDef, IndexExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.operations import library_operations
from casewise.model.values import Instance, Values, is_tracked
from casewise.project.guessing.evidence import has_probes
from casewise.project.rounds import Run
from casewise.project.slots import SlotReader, carried
from casewise.project.values import UNKNOWN_CALLER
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
    """Rules also see what the rounds do not carry on."""
    return run.outcome.is_awake or any(
        waking(final(slot)) not in ((), seen) for slot, seen in run.reads.items()
    )


def waking(values: Values) -> Values:
    """What a slot holds, or nothing if that cannot matter to a function that meets nothing else of note."""
    if UNKNOWN_CALLER in values:  # then only a message is believed
        return values if any(isinstance(value, Instance) for value in values) else ()
    return carried(values)
