"""Dicts from the members of one enum to those of another."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from mypy.nodes import Expression

from casewise.analysis.engine import Analysis
from casewise.analysis.ladders import idle_cases
from casewise.model.contracts import ViewKey
from casewise.model.values import Member, Table, Values, sole


def unmapped_members(table: Expression, fallbacks: list[Expression], analysis: Analysis) -> list[str]:
    """For a dict from one enum to another: the few members that it leaves out though both enums have them."""
    entries = sole(analysis.resolve(table))
    if not isinstance(entries, Table) or not entries.complete or not entries.values:
        return []
    given = [values for values in map(analysis.resolve, fallbacks) if isinstance(sole(values), Member)]
    (keys, free_keys), (values, free_values) = (
        _stems(column, analysis) for column in (entries.keys, [*entries.values, *given])
    )
    missing = [keys[stem] for stem in keys if stem in free_keys & free_values]
    # Unless most entries pair members of one name, a further name in common is chance.
    namesakes = (keys.keys() - free_keys) & (values.keys() - free_values)
    return missing if 2 * len(missing) <= len(namesakes) else []


def _stems(column: Sequence[Values], analysis: Analysis) -> tuple[dict[str, str], set[str]]:
    """The members of a column's enum by stem ("open" for `STATUS_OPEN`), and the stems that it leaves out."""
    members = [member for entry in column if isinstance(member := sole(entry), Member)]
    is_uniform = len(members) == len(column) and len({member.type for member in members}) == 1
    view = analysis.views.by_key(ViewKey(members[0].type)) if is_uniform else None
    if view is None:
        return {}, set()
    unused = wanted = view.cases.known & ~idle_cases(view.cases)
    for member in members:
        unused &= ~(view.matching(member) or 0)
    names = [name for name in view.cases.names(wanted) if name]
    start = len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))))
    stems = {name[start:].replace("_", "").lower(): name for name in names}
    return stems, {stem for stem, name in stems.items() if view.cases.bits[name] & unused}
