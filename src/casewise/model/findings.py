"""What a rule reports, and what is left of that once the syntax tree is gone."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from casewise.syntax.spans import Span

if TYPE_CHECKING:  # findings from the cache are shown without mypy
    from mypy.nodes import Node

    from casewise.model.mends import Mend

Verdict = TypeVar("Verdict")


class Report(NamedTuple):
    node: Node
    message: str
    related: tuple[Node, ...] = ()  # such as the guard that rules an arm out
    about: Hashable = None  # tells apart several reports on one node
    mends: tuple[Mend, ...] = ()
    by_type: bool = False  # it follows from the types alone, so a type checker may see it too


def unanimous(verdicts: Iterable[Verdict | None]) -> Verdict | None:
    """The first verdict, if there is one for everything that an expression may be."""
    first = None
    for verdict in verdicts:
        if verdict is None:
            return None
        first = first or verdict
    return first


class Fix(NamedTuple):
    title: str
    edits: tuple[tuple[Span, str], ...]  # in order, and apart; a line break is "\n" whatever the file has
    safe: bool  # it is evident, and no type was guessed: `--fix` applies it


class Anchor(NamedTuple):
    """Where a finding is, in terms that outlast moved lines and reformatting."""

    function: str = ""  # the outermost one, as in `Shop.pay`; empty at the top level
    subject: str = ""  # the names and literals of what is reported
    statement: str = ""  # a digest of those of its statement
    functions: frozenset[str] = frozenset()  # all those of the file


class Finding(NamedTuple):
    path: str
    span: Span
    code: str
    message: str
    related: tuple[Span, ...] = ()
    source: str = ""  # the first line of the span
    cell: int | None = None  # of a notebook, from 1; lines then count within it
    fixes: tuple[Fix, ...] = ()  # the likeliest first; at most one is safe
    anchor: Anchor = Anchor()


class Tally(NamedTuple):
    """The schemas of one file."""

    read: frozenset[str] = frozenset()  # paths
    not_read: frozenset[str] = frozenset()
    not_found: frozenset[str] = frozenset()  # modules
