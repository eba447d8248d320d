"""The names of the fields that class statements declare, and of what else the checked code defines."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType

from mypy.nodes import ClassDef, FuncDef, MemberExpr

from casewise.model.values import Ref
from casewise.project.modules import import_module, imported_modules
from casewise.project.project import Project, question
from casewise.project.sources import declared_schema
from casewise.project.values import Module
from casewise.schema.declared import Declaration
from casewise.schema.ids import TypeId
from casewise.spelling import is_evident_typo_of, shortenings

Messages = tuple[tuple[TypeId, tuple[str, ...]], ...]  # each with the names of its fields


@dataclass(frozen=True)
class Lexicon:
    messages: Messages = ()

    @cached_property
    def holders(self) -> dict[str, list[TypeId]]:
        """By the name of a field."""
        found = defaultdict(list)
        for message, names in self.messages:
            for name in names:
                found[name].append(message)
        return dict(found)

    @cached_property
    def words(self) -> frozenset[str]:
        """Those that the names of fields are made of."""
        return frozenset(word for name in self.holders for word in name.split("_"))

    @cached_property
    def _by_shortening(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in self.holders:
            for short in shortenings(name):
                found[short].append(name)
        return dict(found)

    def meant_by(self, word: str) -> list[str]:
        """The fields that are one slip away."""
        near = {name for short in shortenings(word) for name in self._by_shortening.get(short, ())}
        return sorted(name for name in near if is_evident_typo_of(word, name))


def lexicons_for(project: Project, path: str) -> list[Lexicon]:
    """Those of the checked files, and of the modules that a file itself imports: never a whole client."""
    modules = (import_module(project, name, path)[0] for name in imported_modules(project, path))
    outside = {one.path for one in modules if isinstance(one, Module) and one.path.endswith(".py")}
    found = [
        Lexicon(messages_declared_in(project, one))
        for one in sorted(outside)
        if one not in project.layout.checked
    ]
    return [lexicon for lexicon in (own_lexicon(project), *found) if lexicon.messages]


@question(Lexicon())
def own_lexicon(project: Project) -> Lexicon:
    return Lexicon(
        tuple(one for path in sorted(project.layout.checked) for one in messages_declared_in(project, path))
    )


@question(())
def messages_declared_in(project: Project, path: str) -> Messages:
    packages = {base.partition(".")[0] for base in project.libraries.bases}
    module = project.module(path) if packages.intersection(imported_modules(project, path)) else None
    names = (
        [name for name, node in module.index.definitions.items() if isinstance(node, ClassDef)]
        if module
        else []
    )
    found = (declared_schema(project, Ref(path, name)) for name in names if "/" not in name)
    return tuple(
        (one.id, tuple(field.name for field in getattr(one.proto, "field", ())))
        for one in found
        if isinstance(one, Declaration)
    )


@question(None)
def methods_named(project: Project, name: str) -> tuple[Ref, ...] | None:
    """Those of the checked code. None if it gives no class any attribute of that name."""
    methods = defined_names(project).get(name)
    return None if methods is None else tuple(methods)


@question({})
def defined_names(project: Project) -> Mapping[str, list[Ref]]:
    found: dict[str, list[Ref]] = {}
    for path in sorted(project.layout.checked):
        for entry in names_defined_in(project, path).split():
            name, _, method = entry.partition("=")
            found.setdefault(name, []).extend([Ref(path, method)] if method else ())
    return MappingProxyType(found)  # a dict would be written to the cache, and nearly every edit changes it


@question("")
def names_defined_in(project: Project, path: str) -> str:
    """Such as "pay=Shop.pay total=". As tuples, those of all files would take far more memory."""
    module = project.module(path)
    if module is None:
        return ""
    index = module.index
    index.units()
    bodies = (scope for node, scope in index.scopes.items() if isinstance(node, ClassDef))
    bindings = (one for body in bodies for variable in body.variables.values() for one in variable.bindings)
    found = {(one.name, index.names[one.node] if isinstance(one.node, FuncDef) else "") for one in bindings}
    stored = (one.name for one in index.stores if isinstance(one, MemberExpr) and index.class_of(one.expr))
    return " ".join(map("=".join, sorted(found.union((name, "") for name in stored))))
