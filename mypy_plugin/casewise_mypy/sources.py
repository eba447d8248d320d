"""The statements behind the classes and functions that mypy knows."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from mypy import nodes, types
from mypy.nodes import Expression, MypyFile, SymbolNode, TypeInfo
from mypy.util import correct_relative_import

from casewise.errors import CasewiseError
from casewise.libraries import LIBRARIES
from casewise.model.sources import Definition, implementation_path
from casewise.schema.descriptors import read_module
from casewise.syntax.imports import imported_name, modules_in
from casewise.syntax.index import ModuleIndex
from casewise.syntax.shapes import dotted_name
from casewise_mypy import internals


class MypySources:
    """Another module is parsed anew: a warm run has no tree of it, and must give the same result."""

    def __init__(self) -> None:
        self._parsed = cache(_parsed)
        self._modules: dict[ModuleIndex, MypyFile] = {}
        self.module_at: dict[str, str] = {}  # the name of each module that was asked for, by its path
        self._current: ModuleIndex | None = None
        self._statements: object = None
        self.checker: internals.Checker

    @property
    def current(self) -> ModuleIndex:
        """The index of the module that mypy is checking."""
        tree = internals.current_module(self.checker)
        if self._current is None or tree.defs is not self._statements:
            self._current, self._statements = ModuleIndex(tree), tree.defs
        return self._current

    def forget_current(self) -> None:
        self._current = None

    def index_of(self, module_name: str) -> ModuleIndex | None:
        module = internals.module_named(self.checker, module_name)
        is_current = module is internals.current_module(self.checker)
        index = self.current if is_current else self._parsed(module.path) if module else None
        if module and index:
            self.module_at[index.path] = module_name
            if not is_current:
                self._modules[index] = module
        return index

    def name_of(self, info: TypeInfo, index: ModuleIndex) -> str:
        """As the index of its module has it."""
        if info.defn in index.names:
            return index.names[info.defn]
        name = info.fullname[len(info.module_name) + 1 :]
        function, _ = internals.current_function(self.checker)
        is_local = "@" in name and function in index.names
        return f"{index.names[function]}/{info.name.partition('@')[0]}" if function and is_local else name

    def definition_of(self, name: Expression, index: ModuleIndex) -> Definition | str | None:
        symbol = (name.node if isinstance(name, nodes.RefExpr) else None) or self.look_up(
            dotted_name(name), index
        )
        if isinstance(symbol, nodes.TypeAlias):
            target = types.get_proper_type(symbol.target)
            symbol = target.type if isinstance(target, types.Instance) else None
        if isinstance(symbol, nodes.Var) or symbol is None:  # from a package that mypy has no types for
            imported = imported_name(dotted_name(name), index.scope) or ""
            if imported in LIBRARIES.bases or LIBRARIES.known(imported):
                return imported
        if symbol is None or symbol.fullname in LIBRARIES.bases:
            return symbol.fullname if symbol else None
        if known := LIBRARIES.known(symbol.fullname):
            return known.fullname
        if isinstance(symbol, TypeInfo):
            home = self.index_of(symbol.module_name)
            node = home.definition(self.name_of(symbol, home)) if home else None
        else:
            module, _, last = symbol.fullname.rpartition(".")
            home = self.index_of(module) if isinstance(symbol, nodes.FuncBase | nodes.Decorator) else None
            variable = home.scope.variables.get(last) if home else None
            found = (
                variable.bindings[-1].node if variable and variable.bindings else None
            )  # after any overloads
            node = found if isinstance(found, nodes.FuncDef) else None
        return Definition(node, home) if node and home else None

    def is_stored_on_import(self, attribute: str) -> bool:
        """As by `Order.__hash__ = f` in this module, one that it imports, or a package around either."""
        parts = [name.split(".") for name in _with_its_imports(self.current.tree)]
        names = {".".join(one[: end + 1]) for one in parts for end in range(len(one))}
        indexes = filter(None, map(self.index_of, names))
        targets = (
            target for index in indexes for target in index.stores if index.unit(target) is index.top_level
        )
        return any(isinstance(target, nodes.MemberExpr) and target.name == attribute for target in targets)

    def has_module(self, name: str, index: ModuleIndex) -> bool:
        return internals.module_named(self.checker, name) is not None

    def implementation_of(self, stub: ModuleIndex) -> ModuleIndex | None:
        return self._parsed(implementation_path(stub.path))

    def look_up(self, parts: list[str], index: ModuleIndex) -> SymbolNode | None:
        owner: SymbolNode | None = self._modules.get(index) or index.tree
        if isinstance(owner, MypyFile) and parts and parts[0] not in owner.names:
            owner = internals.module_named(self.checker, "builtins")
        for part in parts:
            symbol = owner.names.get(part) if isinstance(owner, MypyFile | TypeInfo) else None
            owner = symbol.node if symbol else None
            if isinstance(owner, nodes.TypeAlias):
                target = types.get_proper_type(owner.target)
                owner = target.type if isinstance(target, types.Instance) else None
        return owner if parts else None


def _with_its_imports(tree: MypyFile) -> Iterator[str]:
    """In `from a import b`, `a.b` need not be a module."""
    yield tree.fullname
    for name in (name for statement in tree.imports for name in modules_in(statement)):
        rest = name.lstrip(".")
        yield correct_relative_import(
            tree.fullname, len(name) - len(rest), rest, tree.is_package_init_file()
        )[0]


def _parsed(path: str) -> ModuleIndex | None:
    from casewise.syntax.parsing import parse

    try:
        return ModuleIndex(parse(path, read_module(path)))
    except CasewiseError:  # mypy says itself what is wrong with a module
        return None
