"""Finds the files to check, and the schemas of their project."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from casewise.errors import CasewiseError
from casewise.generate.writers.stamp import is_stamped
from casewise.schema.buf import BUF_FILES
from casewise.schema.descriptors import is_handwritten
from casewise.schema.finder import folders_above
from casewise.schema.loader import is_generated
from casewise.workspace.ignoring import GitRules, is_repository, matches, up_to_the_repository
from casewise.workspace.patterns import Patterns, compile_patterns

CACHE_FOLDER = ".casewise_cache"
_NEVER_ENTERED = {".git", ".hg", ".svn", "__pycache__", "node_modules", "site-packages"}
_NEVER_ENTERED |= {CACHE_FOLDER, ".mypy_cache", ".ipynb_checkpoints"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_PROJECT_MARKS = (".git", "pyproject.toml", "setup.py", *BUF_FILES)
_CODE = (".py", ".ipynb")
_GENERATED_CODE = ("_pb2_grpc.py", "_pb2_grpc.pyi")

Excludes = Iterable[tuple[str, Sequence[str]]]  # patterns, with the folder that they are relative to


class Found(NamedTuple):
    code: dict[str, str]  # modules and notebooks: absolute paths, and how to show each
    generated: list[str]  # under the given paths
    protos: Callable[[], list[str]]  # searches the whole project, and gives its generated modules too
    unreadable: list[tuple[str, str]]  # as shown, with the cause; each may hide code
    root: str  # of the project
    enum_packages: Callable[[], list[str]]  # searches it for the output of `casewise generate`


def find_files(paths: Sequence[str], excludes: Excludes, unsaved: Collection[str] = ()) -> Found:
    for path in paths:
        if os.path.abspath(path) in unsaved:
            if os.path.isdir(path):
                raise CasewiseError(f"{path}: is a folder")
            continue
        if not os.path.exists(path):
            raise CasewiseError(f"{path}: no such file or folder")
        if not os.path.isdir(path) and not os.path.isfile(path):
            raise CasewiseError(f"{path}: not a regular file")
    patterns = _compiled(excludes)
    search = _Search(patterns)
    search.run([os.path.normpath(path) for path in paths])
    folders = dict.fromkeys(
        path if os.path.isdir(path) else os.path.dirname(path) for path in map(os.path.abspath, paths)
    )

    @cache
    def protos() -> list[str]:
        wider = _Search(patterns, wants_code=False)
        wider.run(
            sorted({_home_of_schemas(folder) for folder in folders}.difference(map(os.path.abspath, paths)))
        )
        return _without_stubs_of_modules(search.schemas | wider.schemas)

    @cache
    def enum_packages() -> list[str]:
        wider = _Search([], wants_code=False)  # generated code is often excluded
        wider.run(sorted({_home_of_schemas(folder) for folder in folders}))
        return sorted(os.path.dirname(marker) for marker in wider.markers if is_stamped(marker))

    generated = list(filter(is_generated, _without_stubs_of_modules(search.schemas)))
    root = project_root(next(iter(folders), os.getcwd()))
    return Found(search.code, generated, protos, sorted(search.unreadable), root, enum_packages)


def is_checked(path: str, root: str, excludes: Excludes) -> bool:
    """Whether a check of the root folder would take in this file, which need not exist yet."""
    above = list(folders_above(os.path.dirname(path)))
    if root not in above or not path.endswith(_CODE) or _is_excluded(_compiled(excludes), path):
        return False
    rules = _rules_above(root).within(root, is_named=True)
    for folder in reversed(above[: above.index(root)]):
        if os.path.basename(folder) in _NEVER_ENTERED or _is_environment(folder):
            return False
        rules = rules.within(folder)
    return not rules.ignores(path, False) and _is_code(path)


def project_root(folder: str) -> str:
    """The nearest folder above that marks a project, or else the current one, if that is above."""
    return marked_root(folder) or (os.getcwd() if os.getcwd() in _within_reach(folder) else folder)


def marked_root(folder: str) -> str | None:
    above = _within_reach(folder)
    marked = (path for path in above for mark in _PROJECT_MARKS if os.path.exists(os.path.join(path, mark)))
    return next(marked, None)


def is_within_reach(folder: str) -> bool:
    return folder in _within_reach(folder)


def _within_reach(folder: str) -> list[str]:
    """The folder and those above it, short of the home folder, which would take too long to search."""
    too_wide = set(folders_above(os.path.expanduser("~")))
    return [path for path in folders_above(folder) if path not in too_wide and path != os.path.dirname(path)]


def _home_of_schemas(folder: str) -> str:
    """Projects in one repository often share a folder of schemas that lies outside each of them."""
    top = next(filter(is_repository, _within_reach(folder)), None)
    root = project_root(folder)
    return top if top and not _rules_above(root).ignores(root, True) else root


class _Search:
    def __init__(self, excludes: list[Patterns], wants_code: bool = True) -> None:
        self._excludes = excludes
        self._wants_code = wants_code
        self._folders: list[tuple[str, str, GitRules]] = []
        self._links: deque[tuple[str, str, GitRules]] = deque()
        self._visited: set[tuple[str, bool]] = set()
        self.code: dict[str, str] = {}
        self.schemas: set[str] = set()
        self.markers: set[str] = set()  # each `py.typed`
        self.unreadable: set[tuple[str, str]] = set()

    def run(self, paths: Sequence[str]) -> None:
        for shown in paths:
            path = os.path.abspath(shown)
            if not os.path.isdir(path):
                self._file(shown, path, _is_excluded(self._excludes, path))
            elif not _is_excluded(self._excludes, path, is_folder=True):
                self._walk(shown, path, _rules_above(path).within(path, is_named=True))
        # Links come last, so that a file which can be reached without one is shown under its own name.
        around = (
            {above for path in paths for above in folders_above(os.path.realpath(path))}
            if self._links
            else ()
        )
        while self._links:
            shown, path, rules = self._links.popleft()
            real = os.path.realpath(path)
            if real not in around and not _is_excluded(self._excludes, real, is_folder=True):
                self._walk(shown, path, rules)

    def _walk(self, shown: str, path: str, rules: GitRules) -> None:
        self._folders.append((shown, path, rules))
        while self._folders:
            shown, path, rules = self._folders.pop()
            # Generated modules are often ignored by git, so an ignored folder is searched for schemas.
            is_skipped = rules.is_ignored and not rules.repository
            if (visit := (os.path.realpath(path), is_skipped)) in self._visited:
                continue
            self._visited.add(visit)
            try:
                with os.scandir(path) as listing:
                    entries = sorted(listing, key=lambda entry: entry.name)
            except OSError as error:
                self._cannot_read(shown, error, is_skipped)
                continue
            for entry in entries:
                inner = entry.name if shown == os.curdir else os.path.join(shown, entry.name)
                try:
                    self._entry(inner, entry, rules)
                except PermissionError as error:
                    self._cannot_read(inner, error, self._skips(entry.path, rules))

    def _entry(self, shown: str, entry: os.DirEntry[str], rules: GitRules) -> None:
        path = entry.path
        if entry.is_symlink() and not _leads_somewhere(path):
            return
        if not entry.is_dir():
            if entry.name.endswith((*_CODE, ".proto", "_pb2.pyi")) and entry.is_file():
                self._file(shown, path, not self._wants_code or self._skips(path, rules))
            elif entry.name == "py.typed" and entry.is_file():
                self.markers.add(path)
        elif entry.name not in _NEVER_ENTERED and not matches(self._excludes, path, True):
            if _is_environment(path):
                return
            if not entry.is_symlink():
                self._folders.append((shown, path, rules.within(path)))
            elif not rules.ignores(path, True):  # git looks no further than the link itself
                self._links.append((shown, path, GitRules(rules.patterns).within(path, is_named=True)))

    def _file(self, shown: str, path: str, is_skipped: bool) -> None:
        if is_generated(path) or path.endswith(".proto"):
            self.schemas.add(path)
        if not is_skipped and not path.endswith(".proto") and _is_code(path):
            self.code.setdefault(path, shown)

    def _skips(self, path: str, rules: GitRules) -> bool:
        return matches(self._excludes, path, False) or rules.ignores(path, False)

    def _cannot_read(self, shown: str, error: OSError, is_skipped: bool) -> None:
        if not is_skipped:
            self.unreadable.add((shown, error.strerror or str(error)))


def _leads_somewhere(link: str) -> bool:
    """A link to nothing, or to itself, hides no code. One that may not be followed might."""
    try:
        os.stat(link)
    except PermissionError:
        raise
    except OSError:
        return False
    return True


def _is_code(path: str) -> bool:
    """A `test_shop_pb2.py` is only named like a generated module."""
    if is_generated(path):
        return path.endswith(".py") and is_handwritten(path)
    return not path.endswith(_GENERATED_CODE)


def _is_environment(folder: str) -> bool:
    return any(os.path.exists(os.path.join(folder, mark)) for mark in _ENVIRONMENT_MARKS)


def _compiled(excludes: Excludes) -> list[Patterns]:
    return [compile_patterns(folder, lines, "exclude") for folder, lines in excludes if lines]


def _is_excluded(excludes: list[Patterns], path: str, is_folder: bool = False) -> bool:
    return any(matches(excludes, above, is_folder or above != path) for above in folders_above(path))


def _rules_above(folder: str) -> GitRules:
    """Those that the folders above it, in the same repository, set."""
    rules = GitRules()
    for path in reversed(up_to_the_repository(folder)[1:]):
        rules = rules.within(path)
    return rules


def _without_stubs_of_modules(schemas: Collection[str]) -> list[str]:
    return sorted(path for path in schemas if not (path.endswith(".pyi") and path[:-1] in schemas))
