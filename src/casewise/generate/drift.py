"""Says how generated files differ from their earlier selves, without importing them."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

from casewise.runtime.names import java_name

Constants = dict[str, object]  # their values, in order


def same_meaning(old: bytes, new: bytes) -> bool:
    """Whether two files differ at most by what an editor, a formatter or an import sorter does."""
    return old == new or ((tree := _parse(old)) is not None and _essence(tree) == _essence(ast.parse(new)))


def describe(old_modules: Iterable[bytes], new_modules: Iterable[bytes]) -> Iterator[str]:
    """A line for each way in which an enum's constants changed."""
    old, new = _enums(old_modules), _enums(new_modules)
    for name in sorted(old.keys() | new.keys()):
        if name not in old or name not in new:
            yield f"{name}: {'new enum' if name in new else 'enum removed'}"
        else:
            yield from (f"{name}: {difference}" for difference in _differences(old[name], new[name]))


def _differences(old: Constants, new: Constants) -> Iterator[str]:
    from difflib import SequenceMatcher

    before, after = [name for name in old if name in new], [name for name in new if name in old]
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    unmoved = {name for start, _, size in blocks for name in before[start : start + size]}
    findings = {
        "added": [name for name in new if name not in old],
        "removed": [name for name in old if name not in new],
        "reordered": [name for name in after if name not in unmoved],
        "renumbered": [
            f"{name} ({_number(old[name])} -> {_number(new[name])})"
            for name in after
            if old[name] != new[name]
        ],
    }
    return (f"{kind} {', '.join(names)}" for kind, names in findings.items() if names)


def _number(value: object) -> object:
    return value if isinstance(value, int) else "no number"


def _enums(modules: Iterable[bytes]) -> dict[str, Constants]:
    enums = {}
    for tree in filter(None, map(_parse, modules)):
        for definition in tree.body:
            if isinstance(definition, ast.ClassDef):
                values = dict(_literals(definition))
                name = str(values.get("_java_class_", definition.name)).replace("$", ".")
                enums[name] = {java_name(key): value for key, value in values.items() if not _is_setting(key)}
    return enums


def _is_setting(name: str) -> bool:
    return name in ("_java_class_", "_oneof_", "_closed_")


def _literals(definition: ast.ClassDef) -> Iterator[tuple[str, object]]:
    for statement in definition.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(value)):
                yield name, value
            case ast.Assign([ast.Name(name)], ast.UnaryOp(ast.USub(), ast.Constant(int(value)))):
                yield name, -value


def _parse(source: bytes) -> ast.Module | None:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _essence(tree: ast.Module) -> tuple[str, set[tuple[object, ...]]]:
    imports: set[tuple[object, ...]] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.If | ast.FunctionDef):
            statements = [item for item in node.body if isinstance(item, ast.ImportFrom)]
            imports.update(
                (item.level, item.module, a.name, a.asname) for item in statements for a in item.names
            )
            node.body = [item for item in node.body if not isinstance(item, ast.ImportFrom)]
    return ast.dump(tree), imports
