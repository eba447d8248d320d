"""Whether a call fills a message that it is given."""

from __future__ import annotations

import re

from mypy import nodes
from mypy.nodes import CallExpr, Expression, FuncDef, MemberExpr, NameExpr

from casewise.analysis.syntax.calls import callee_name, changes_nothing
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.usage import call_of, end_of_chain

_FILLERS = re.compile(
    r"\b(parse dict|parse lines|unpack|setattr|to (proto|pb)\w*|into|builder|writer|editor"
    r"|fill|populate|set|init|copy|merge|assign|migrate|write|encode|decode|configure)\b|^parse$"
)
_WORD_BREAK = re.compile(r"_+|(?<=[a-z0-9])(?=[A-Z])")
_OUT_KEYWORDS = frozenset({"out", "output", "into", "dest", "dst", "destination", "target"})


def fills(call: CallExpr, argument: Expression, index: ModuleIndex) -> bool | None:
    """By the callee's body if this module has it, else by its name. None if there is no telling."""
    position = call.args.index(argument)
    keyword = call.arg_names[position]
    function = _definition(call, index)
    if function and function is not index.unit(call).root:
        parameters = function.arguments[isinstance(call.callee, MemberExpr) and not function.is_static :]
        names = [parameter.variable.name for parameter in parameters if not parameter.kind.is_star()]
        name = keyword or next(iter(names[position:]), None)
        if name in names and (verdict := _writes(function, name or "", index)) is not None:
            return verdict
    words = _WORD_BREAK.sub(" ", callee_name(call)).strip().lower()
    return True if _FILLERS.search(words) or keyword in _OUT_KEYWORDS else None


def _definition(call: CallExpr, index: ModuleIndex) -> FuncDef | None:
    callee = call.callee
    variable = index.variable(callee) if isinstance(callee, NameExpr) else index.class_variable(callee)
    function = variable.bindings[0].node if variable and len(variable.bindings) == 1 else None
    is_plain = isinstance(function, FuncDef) and not isinstance(index.parent(function), nodes.Decorator)
    return function if is_plain and isinstance(function, FuncDef) else None


def _writes(function: FuncDef, parameter: str, index: ModuleIndex) -> bool | None:
    index.unit_of_body(function)
    reads = index.scopes[function].variables[parameter].reads
    if any(index.parent(read) in index.written for read in reads):
        return True
    ends = [(read, end_of_chain(read, index)) for read in reads]
    calls = [call_of(end, index) for _, end in ends]
    passes_it_on = any(end is read or isinstance(index.parent(end), CallExpr) for read, end in ends)
    is_plain = bool(reads) and not passes_it_on and all(not call or changes_nothing(call) for call in calls)
    return False if is_plain and not any(end in index.bindings_from for _, end in ends) else None
