"""Decides, from the names that are used on a value, whether to guess its type or to doubt the one it
was given.
"""

from __future__ import annotations

from functools import cached_property

from mypy.nodes import Expression

from casewise.analysis.engine import Analysis
from casewise.model.values import NONE, SOMETHING, Instance, Unread, Values
from casewise.project.guessing.candidates import Candidates, Surroundings
from casewise.project.guessing.evidence import Evidence, Gatherer, has_probes
from casewise.project.identity import Identity, identity
from casewise.project.modules import (
    RE_EXPORTS,
    import_module,
    imported_modules,
    names_a_schema,
    schema_files,
    schemas_behind,
)
from casewise.project.project import Project, question
from casewise.schema.protobuf import Message
from casewise.syntax.shapes import method_name
from casewise.syntax.unit import Unit


@question(frozenset())
def schemas_probed_in(project: Project, path: str) -> frozenset[str]:
    """Those that a file imports, if it calls something that only a message has."""
    module = project.module(path)
    calls = (call for unit in module.index.units() for call in unit.calls) if module else ()
    has_probing_calls = any(method_name(call) in project.libraries.probes for call in calls)
    return schemas_behind(project, path, RE_EXPORTS) if has_probing_calls else frozenset()


@question(())
def known_schemas(project: Project) -> tuple[str, ...]:
    """Those of the project, and those that its code that handles messages imports."""
    imported = (schemas_probed_in(project, path) for path in project.layout.checked)
    return tuple(sorted(set(project.layout.catalog.all_paths()).union(*imported)))


@question(None)
def candidates_among(project: Project, paths: tuple[str, ...]) -> Candidates:
    schemas = dict.fromkeys(schema for path in paths for schema in schema_files(project, path))
    pending = list(schemas)
    for schema in pending:
        pending += (imported for imported in schema.imports if imported not in schemas)
        schemas.update(dict.fromkeys(schema.imports))
    return Candidates(schemas)


class Guesser:
    """Guesses within one unit: an outermost function, or the top level of a module."""

    def __init__(self, project: Project, analysis: Analysis, unit: Unit) -> None:
        self._project = project
        self._analysis = analysis
        self._unit = unit
        self._evidence: dict[Identity, Evidence] | None = None
        self._has_probes: bool | None = None
        self._guessed: dict[tuple[Evidence, Values], Values] = {}

    @cached_property
    def candidates(self) -> Candidates:
        return candidates_among(self._project, known_schemas(self._project))

    def evidence(self, key: Identity) -> Evidence | None:
        if self._evidence is None:
            self._evidence = {}  # gathering resolves constants and callees, which leads back here
            gatherer = Gatherer(self._analysis)
            gatherer.gather(self._unit)
            self._evidence = gatherer.found
        return self._evidence.get(key)

    def prepare(self) -> None:
        """Gathers the evidence before any rule asks, so that no answer is given without it."""
        self._has_probes = False
        has_any = has_probes(self._unit, self._analysis)
        if has_any:
            self.evidence((None, ()))
            self._analysis.resolver.forget()
        self._has_probes = has_any

    def guess(self, expr: Expression, derived: Values) -> Values:
        if not self._has_probes or expr not in self._analysis.index.places or not self._is_open(derived):
            return ()
        evidence = self.evidence(identity(expr, self._analysis))
        if evidence is None or not evidence.is_probed:
            return ()
        if (evidence, derived) not in self._guessed:
            # A declared type is kept, unless the code reads fields that it does not have.
            said = self._analysis.messages_in(derived)
            is_allowed = any(
                all(self.has_attribute(one, name) for name in evidence.attributes) for one in said
            )
            fitting = [] if is_allowed else self.candidates.fitting(evidence, self._surroundings)
            if any(self._is_namesake(one, other) for one in said for other in fitting):
                fitting = []
            self._guessed[evidence, derived] = tuple(Instance(message.id) for message in fitting)
        return self._guessed[evidence, derived]

    def has_attribute(self, message: Message, name: str) -> bool:
        library = self._analysis.libraries.of(message)
        return library.has_attribute(Instance(message.id), name, self._analysis.resolver)

    def _is_namesake(self, said: Message, other: Message) -> bool:
        """Whether both are one message in two libraries. Then the type is right, and the API is mixed up."""
        is_wrapper = self._analysis.libraries.of(said).guises is not None
        return said.full_name == other.full_name and said.id.library != other.id.library and not is_wrapper

    def _is_open(self, values: Values) -> bool:
        others = tuple(value for value in values if value != SOMETHING and value != NONE)
        return not others or bool(self._analysis.messages_in(others))

    @cached_property
    def _surroundings(self) -> Surroundings:
        project, index = self._project, self._analysis.index
        generated = filter(names_a_schema, imported_modules(project, index.path))
        found: dict[str, bool] = {}  # a module may try several places for one schema
        for name in generated:
            last = name.rpartition(".")[2]
            found[last] = found.get(last, False) or not isinstance(
                import_module(project, name, index.path)[0], Unread
            )
        names = index.names_used().union(index.scope.variables)
        return Surroundings(
            names,
            schemas_behind(project, index.path, RE_EXPORTS),
            not all(found.values()),
            self.has_attribute,
        )
