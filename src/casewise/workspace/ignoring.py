"""Tells which paths git ignores."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from casewise.errors import CasewiseError
from casewise.programs import on_the_path
from casewise.schema.descriptors import read_bytes
from casewise.schema.finder import folders_above
from casewise.workspace.patterns import Patterns, compile_patterns


def matches(patterns: Sequence[Patterns], path: str, is_folder: bool) -> bool:
    verdicts = (pattern(path, is_folder) for pattern in reversed(patterns))
    return next((verdict for verdict in verdicts if verdict is not None), False)


class _Repository:
    def __init__(self, top: str) -> None:
        self._top = top

    @cached_property
    def tracked(self) -> set[str]:
        """Its files and their folders. git ignores none of them, whatever the patterns say."""
        import subprocess

        if not (git := next(on_the_path("git"), None)):
            return set()
        # These settings keep git from running a program that the repository's configuration names.
        command = [git, "-c", "core.fsmonitor=", "-c", "protocol.allow=never", "ls-files", "-z"]
        outside_hooks = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        listed = subprocess.run(command, cwd=self._top, env=outside_hooks, capture_output=True).stdout
        paths = {self._top}
        for name in listed.split(b"\0"):
            path = os.path.normpath(os.path.join(self._top, os.fsdecode(name)))
            while path not in paths:
                paths.add(path)
                path = os.path.dirname(path)
        return paths


class GitRules(NamedTuple):
    """Those in force within one folder."""

    patterns: tuple[Patterns, ...] = ()
    repository: _Repository | None = None
    is_ignored: bool = False  # by the patterns; it may still hold tracked files

    def ignores(self, path: str, is_folder: bool) -> bool:
        is_listed = self.is_ignored or matches(self.patterns, path, is_folder)
        return is_listed and not (self.repository and path in self.repository.tracked)

    def within(self, folder: str, is_named: bool = False) -> GitRules:
        """The rules for a folder in this one. One that the user names is checked, even if it is ignored."""
        if self.ignores(folder, True):
            if not is_named:
                return GitRules(is_ignored=True)
            rules = GitRules()
        elif is_repository(folder):
            private = _lines(os.path.join(folder, ".git", "info", "exclude"))
            rules = GitRules((compile_patterns(folder, private),) if private else (), _Repository(folder))
        else:
            rules = self._replace(is_ignored=self.is_ignored or matches(self.patterns, folder, True))
        lines = _lines(os.path.join(folder, ".gitignore"))
        if not lines or (
            is_named and set(lines) - {"!.gitignore"} == {"*"}
        ):  # what tools put in their output
            return rules
        return rules._replace(patterns=(*rules.patterns, compile_patterns(folder, lines)))


def _lines(path: str) -> list[str]:
    """Like git, it passes over a file that is a link or cannot be read, and so ignores less."""
    try:
        text = "" if os.path.islink(path) else read_bytes(path).decode("utf-8-sig", "surrogateescape")
    except CasewiseError:
        return []
    return [line for line in text.replace("\r\n", "\n").split("\n") if line and not line.startswith("#")]


def is_repository(folder: str) -> bool:
    """In a worktree or a submodule, `.git` is a file."""
    return os.path.exists(os.path.join(folder, ".git"))


def up_to_the_repository(folder: str) -> list[str]:
    """The folder and those above it, up to the top of its repository. Outside any, only the folder."""
    above = list(folders_above(folder))
    top = next((depth for depth, path in enumerate(above) if is_repository(path)), 0)
    return above[: top + 1]
