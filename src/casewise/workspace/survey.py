"""What there is to check, and where its imports are. Finding that out takes no parser of mypy's."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from casewise.model.findings import Finding, Tally
from casewise.schema.finder import ModuleFinder
from casewise.syntax.spans import Span
from casewise.workspace.config import Config
from casewise.workspace.environment import module_finder
from casewise.workspace.files import Found, find_files


class Schemas(NamedTuple):
    read: int
    not_found: list[str]  # modules
    not_read: list[str]  # each with the cause


def summed_up(tallies: Collection[Tally], not_read: Iterable[str]) -> Schemas:
    read = frozenset[str]().union(*(one.read for one in tallies))
    return Schemas(len(read), sorted({name for one in tallies for name in one.not_found}), sorted(not_read))


def not_checked(unreadable: Iterable[tuple[str, str]]) -> list[Finding]:
    start = Span(1, 1, 1, 2)
    return [Finding(path, start, "syntax", f"Cannot check this: {why}") for path, why in unreadable]


def survey(config: Config, unsaved: Collection[str] = ()) -> tuple[Found, ModuleFinder]:
    found = find_files(config.paths, config.excludes, unsaved)
    return found, module_finder(config.python, found.generated, found.root)
