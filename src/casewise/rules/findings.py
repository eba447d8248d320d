"""Runs rules at a site."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import NamedTuple

from mypy.nodes import Node

from casewise.analysis.engine import Analysis
from casewise.rules import module_name

Report = tuple[Node, str]
Check = Callable[[Node, Analysis], Iterable[Report]]


class Finding(NamedTuple):
    node: Node
    code: str
    message: str


class Rules:
    def __init__(self, codes: Iterable[str]) -> None:
        self.by_site: dict[type, list[tuple[str, Check]]] = {}
        for code in codes:
            rule = import_module(module_name(code))
            for kind in rule.SITES:
                self.by_site.setdefault(kind, []).append((code, rule.check))

    def findings_at(self, site: Node, analysis: Analysis) -> Iterator[Finding]:
        for code, check in self.by_site.get(type(site), ()):
            for node, message in check(site, analysis):
                yield Finding(node, code, message)


def unanimous(verdicts: Iterable[str | None]) -> str | None:
    """The first message, if there is one for everything that an expression may be."""
    first = None
    for verdict in verdicts:
        if verdict is None:
            return None
        first = first or verdict
    return first
