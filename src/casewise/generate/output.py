"""Compares the output folder with what it should hold, and updates it all at once or not at all."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from casewise.errors import CasewiseError
from casewise.generate.drift import same_meaning
from casewise.generate.readers.files import read_bytes
from casewise.generate.writers.stamp import FORMAT_VERSION, HEAD_BYTES, format_of


@dataclass(frozen=True)
class Change:
    path: str
    old: bytes | None
    new: bytes | None


def changes_for(folder: Path, files: Mapping[str, bytes]) -> list[Change]:
    """Refuses to plan any change to a file that was not generated, or through a link."""
    _require_plain_folders(folder, files)
    old_files = dict(_generated_files(folder))
    changes = [Change(path, old, None) for path, old in old_files.items() if path not in files]
    for path, new in files.items():
        old = old_files.get(path)
        if old is None and os.path.lexists(folder / path):
            if _is_only_a_marker(new) and (folder / path).is_file():
                continue  # the user's own `__init__.py` or `py.typed` serves as well
            raise CasewiseError(
                f"{folder / path} was not generated here by casewise, and would be overwritten"
            )
        if old is None or not same_meaning(old, new):
            changes.append(Change(path, old, new))
    return sorted(changes, key=lambda change: change.path)


def apply(folder: Path, changes: list[Change]) -> None:
    if not changes:
        return
    with ExitStack() as undo_folder:
        _make_folder(folder, undo_folder)
        with TemporaryDirectory(prefix=".casewise-", dir=folder) as staging, ExitStack() as undo:
            for index, change in enumerate(changes):
                if change.new is not None:
                    Path(staging, f"new{index}").write_bytes(change.new)
            for index, change in enumerate(changes):
                _swap(
                    folder / change.path,
                    change,
                    Path(staging, f"new{index}"),
                    Path(staging, f"old{index}"),
                    undo,
                )
            undo.pop_all()
        undo_folder.pop_all()
    for change in changes:
        if change.new is None:
            for parent in Path(change.path).parents[:-1]:
                _remove_if_empty(folder / parent)


def _swap(target: Path, change: Change, new: Path, old: Path, undo: ExitStack) -> None:
    """Each step's reverse is noted first, as Ctrl-C can come between any two lines."""
    if change.old is not None:
        undo.callback(_move_if_there, old, target)
        target.replace(old)
    if change.new is None:
        return
    if change.old is None:
        _make_folder(target.parent, undo)
        undo.callback(_move_if_there, target, new)
    elif int(new.stat().st_mtime) == int(changed := old.stat().st_mtime):
        os.utime(new, (changed + 1, changed + 1))  # or Python would keep its cached bytecode
    new.replace(target)


def _move_if_there(source: Path, target: Path) -> None:
    if os.path.lexists(source):
        source.replace(target)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        undo.callback(_remove_if_empty, folder)
        folder.mkdir()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _is_only_a_marker(content: bytes) -> bool:
    return all(line.startswith(b"#") for line in content.splitlines())


def _require_plain_folders(root: Path, files: Mapping[str, bytes]) -> None:
    if os.path.lexists(root) and not root.is_dir():
        raise CasewiseError(f"{root} is not a folder")
    for parent in sorted({path.rpartition("/")[0] for path in files} - {""}):
        folder = root / parent
        if os.path.islink(folder) or (os.path.lexists(folder) and not folder.is_dir()):
            raise CasewiseError(f"{folder} is a link or a file, where the output needs a folder")


def _generated_files(root: Path) -> Iterator[tuple[str, bytes]]:
    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name.isidentifier()]
        for name in names:
            file = Path(parent, name)
            if not name.endswith((".py", ".pyi", ".typed")) or file.is_symlink() or not file.is_file():
                continue
            path = file.relative_to(root).as_posix()
            with file.open("rb") as stream:
                version = format_of(stream.read(HEAD_BYTES), path)
            if version is not None and version > FORMAT_VERSION:
                raise CasewiseError(f"{file} is in format {version}, which needs a newer casewise")
            if version is not None:
                yield path, read_bytes(file)
