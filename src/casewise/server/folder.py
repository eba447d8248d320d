"""One project, checked as `casewise check` checks it when it is run there."""

from __future__ import annotations

import argparse
import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from casewise.check.command import add_arguments
from casewise.errors import CasewiseError, describe_crash
from casewise.model.findings import Finding
from casewise.project.draft import Draft
from casewise.server.disk import Disk
from casewise.server.memory import long_lived, release
from casewise.server.stale import carried_over
from casewise.syntax.parsing import has_syntax_error
from casewise.syntax.spans import Span
from casewise.workspace.baseline import Baseline
from casewise.workspace.config import Config, load_config
from casewise.workspace.files import is_checked
from casewise.workspace.workspace import Workspace

log = logging.getLogger(__name__)


class Folder:
    def __init__(self, target: str, python: str | None) -> None:
        """`target` is a folder, or a file that is in no project. The settings go before `python`."""
        self.target = target
        self._root = target if os.path.isdir(target) else os.path.dirname(target)
        self._python = python
        self._loaded: tuple[Config, Workspace] | None = None
        self._baseline: Baseline | None = None
        self._has_been_loaded = False
        self._disk = Disk(self._root, None)
        self._changed_on_disk: set[str] = set()
        self.texts: Mapping[str, str] = {}  # of the open files
        self._tried: Mapping[str, str] = {}
        # The latest of each that parsed. Half a line should not change what other files make of this one.
        self._whole: dict[str, str] = {}
        self._given: dict[str, str] = {}  # what the workspace has

    def note_changes(self, paths: set[str] | None) -> set[str]:
        """Takes in paths that have changed on the disk, or None to look. Gives those that matter."""
        changed = set(filter(self._disk.matters, paths or ()))
        self._disk.note(changed)
        if paths is None or any(os.path.isdir(path) or not os.path.exists(path) for path in paths - changed):
            changed |= self._disk.changes()
        self._changed_on_disk |= changed
        return changed

    def findings(self, path: str) -> list[Finding]:
        try:
            with self._workspace() as workspace:
                found = workspace.findings([path])
                found = self._baseline.new(found) if self._baseline else found
        except Exception as error:
            cause = str(error) if isinstance(error, CasewiseError | OSError) else describe_crash(error)
            return [Finding(path, Span(1, 1, 1, 2), "syntax", f"Cannot check this file: {cause}")]
        text = self.texts[path]
        whole = self._whole.get(path, text)
        return found if whole == text else carried_over(found, whole, text)

    def draft(self, path: str, text: str) -> Draft:
        with self._workspace() as workspace:
            return workspace.draft(path, text)

    @contextmanager
    def _workspace(self) -> Iterator[Workspace]:
        """Up to date. After an error it may be half changed, so the next use starts afresh."""
        try:
            os.chdir(self._root)  # imports are looked for there, and messages show paths from there
            if any(map(self._disk.holds_settings, self._changed_on_disk)):
                self._loaded = None
            is_new = self._loaded is None
            config, workspace = self._loaded = self._loaded or self._load()
            wanted = {
                path: text
                for path, text in self._texts_to_check().items()
                if path in workspace.files or is_checked(path, self.target, config.excludes)
            }
            edited = {path for path, _ in wanted.items() ^ self._given.items()}
            changes = {path: wanted.get(path) for path in sorted(edited | self._changed_on_disk)}
            self._given, self._changed_on_disk = wanted, set()
            if changes:
                workspace.update(changes)
            if is_new and self._root == self.target:
                with long_lived():
                    workspace.findings([])
            yield workspace
        except Exception as error:
            self._loaded = None
            if not isinstance(error, CasewiseError | OSError):
                log.exception("Cannot check %s", self.target)
            raise

    def _texts_to_check(self) -> dict[str, str]:
        self._whole = {path: text for path, text in self._whole.items() if path in self.texts}
        for path, text in self.texts.items() - self._tried.items():
            if not has_syntax_error(path, text):
                self._whole[path] = text
        self._tried = self.texts
        return {**self.texts, **self._whole}

    def _load(self) -> tuple[Config, Workspace]:
        self._given, self._changed_on_disk = {}, set()
        if self._has_been_loaded:
            self._has_been_loaded = False
            release()
        parser = argparse.ArgumentParser()
        add_arguments(parser)
        config = load_config(parser.parse_args([self.target]))
        config = config._replace(python=config.python or self._python)
        self._disk = Disk(self._root, config)
        self._baseline = Baseline(config.baseline) if config.baseline else None
        if self.target in self.texts:  # a file on its own, which may not have been saved yet
            self._given = {self.target: self.texts[self.target]}
        workspace = Workspace(config, texts=self._given)
        self._has_been_loaded = True
        return config, workspace
