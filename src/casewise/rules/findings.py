"""Runs rules at a site."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import NamedTuple

from mypy.nodes import Node

from casewise.analysis.engine import Analysis
from casewise.analysis.sites import kinds_of
from casewise.analysis.syntax.unit import Unit
from casewise.rules import module_name

Report = tuple[Node, str]
Check = Callable[[Node, Analysis], Iterable[Report]]


class Finding(NamedTuple):
    node: Node
    code: str
    message: str
    site: Node


class Rules:
    def __init__(self, codes: Iterable[str]) -> None:
        self._by_kind: dict[str, dict[str, Check]] = {}
        for code in codes:
            rule = import_module(module_name(code))
            for kind in rule.SITES:
                self._by_kind.setdefault(kind, {})[code] = rule.check

    def findings(self, sites: Iterable[Node], unit: Unit, analysis: Analysis) -> list[Finding]:
        found = []
        by_kind, index = self._by_kind, analysis.index
        for site in sites:
            checks = None
            for kind in kinds_of(site, unit, index):
                if kind in by_kind:
                    checks = checks | by_kind[kind] if checks else by_kind[kind]
            if checks:
                for code, check in checks.items():
                    for node, message in check(site, analysis):
                        found.append(Finding(node, code, message, site))
        return found


def unanimous(verdicts: Iterable[str | None]) -> str | None:
    """The first message, if there is one for everything that an expression may be."""
    first = None
    for verdict in verdicts:
        if verdict is None:
            return None
        first = first or verdict
    return first
