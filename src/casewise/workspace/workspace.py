"""Owns the files, the unsaved text, the configuration and the results. The command is a thin layer on it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping

from casewise.libraries import LIBRARIES
from casewise.model.findings import Finding
from casewise.project.checker import Checker, Progress
from casewise.project.draft import Draft
from casewise.project.driver import make_analysis
from casewise.project.project import Layout, Project
from casewise.project.rounds import Others
from casewise.schema.buf import BUF_FILES
from casewise.schema.catalog import Catalog
from casewise.schema.loader import is_generated
from casewise.syntax.parsing import has_syntax_error
from casewise.workspace.config import Config
from casewise.workspace.files import is_checked
from casewise.workspace.survey import Schemas, not_checked, summed_up, survey
from casewise.workspace.texts import Texts

_SHAPING_THE_PROJECT = (".proto", ".gitignore", ".pth", *BUF_FILES)


class Workspace:
    def __init__(self, config: Config, *, gate: bool = True, texts: Mapping[str, str] | None = None) -> None:
        """`texts` stand for the content of files that `config` names, which need not exist."""
        self._config = config
        self._texts = Texts()
        self._unsaved = self._texts.unsaved
        self._unsaved |= {os.path.abspath(path): text for path, text in (texts or {}).items()}
        self._draft_text = ""
        self._project = Project(self._survey(), self._read, LIBRARIES, make_analysis)
        self._checker = Checker(self._project, config.codes_for, self.files, Others(), gate=gate)

    def update(self, changes: Mapping[str, str | None]) -> None:
        """Takes unsaved text for a file, or None to read it from the disk, where it may be new or gone."""
        paths = [os.path.abspath(path) for path in changes]
        for path, text in zip(paths, changes.values(), strict=True):
            if text is None:
                self._unsaved.pop(path, None)
            else:
                self._unsaved[path] = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self._checker.change(paths, self._survey() if any(map(self._changes_the_layout, paths)) else None)

    def findings(self, paths: Iterable[str] | None = None, progress: Progress = iter) -> list[Finding]:
        """Those of some files, or of all. What cannot be checked has one with the code `syntax`."""
        self._set_draft(None)
        self._checker.settle(progress)
        wanted = sorted(self.files if paths is None else self.files.keys() & map(os.path.abspath, paths))
        found = [
            self._texts.in_its_cell(one) for path in progress(wanted) for one in self._checker.findings(path)
        ]
        return found + not_checked(self.unreadable) if paths is None else found

    def findings_of(self, work: Callable[[Project], list[Finding]]) -> list[Finding]:
        """Those that something other than the rules makes of all files."""
        return [*map(self._texts.in_its_cell, work(self._project)), *not_checked(self.unreadable)]

    def draft(self, path: str, text: str) -> Draft:
        """For questions about a text, with Unix line ends, that need not parse. No finding comes of it."""
        is_current = text == self._unsaved.get(path) and not has_syntax_error(path, text)
        self._set_draft(None if is_current else path, text)
        return Draft(self._project, path, self._checker.final_slots)

    def _set_draft(self, path: str | None, text: str = "") -> None:
        changed = sorted(filter(None, {self._project.draft, path}))
        self._project.draft, self._draft_text = path, text
        if changed:
            self._checker.change(changed, None)

    def schemas(self) -> Schemas:
        """Those that the checks so far have needed."""
        tallies = list(map(self._checker.tally, self.files))
        return summed_up(tallies, self._project.layout.catalog.failures.values())

    def _survey(self) -> Layout:
        config = self._config
        found, finder = survey(config, self._unsaved)
        roots = [path for path in map(os.path.abspath, config.paths) if os.path.isdir(path)]
        new = [
            path for path in self._unsaved if any(is_checked(path, root, config.excludes) for root in roots)
        ]
        self.files = {path: path for path in new} | found.code  # absolute paths, and how to show each
        self.unreadable = found.unreadable
        self._on_disk = dict.fromkeys(found.code, True)
        catalog = Catalog(finder, found.generated, found.protos, config.proto_paths, self.files)
        return Layout(self.files, finder, catalog, found.enum_packages)

    def _changes_the_layout(self, path: str) -> bool:
        """Whether a file has come or gone, or a schema has been saved."""
        if path.endswith(_SHAPING_THE_PROJECT) or is_generated(path):
            return path not in self._unsaved
        exists = os.path.isfile(path)
        is_listed = path in self.files
        was_there, self._on_disk[path] = self._on_disk.get(path, False if is_listed else None), exists
        return exists != was_there or (not exists and is_listed != (path in self._unsaved))

    def _read(self, path: str) -> str:
        return self._draft_text if path == self._project.draft else self._texts.read(path)
