"""Does the jobs of a run on one project, whose trees and answers it keeps as far as there is room."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial

from casewise.libraries import LIBRARIES
from casewise.project.checker import Checker
from casewise.project.driver import make_analysis
from casewise.project.guessing.census import CENSUS
from casewise.project.project import Layout, Project
from casewise.schema.catalog import Catalog
from casewise.schema.finder import ModuleFinder
from casewise.workspace.batches.answers import Answers, home_of
from casewise.workspace.batches.jobs import Desk, FileResult, Job, Report, Setup
from casewise.workspace.batches.ledger import PageName, Reader
from casewise.workspace.batches.passing import Passing
from casewise.workspace.texts import Texts


class Worker:
    def __init__(self, setup: Setup, finder: ModuleFinder, desk: Desk) -> None:
        self._desk = desk
        self._texts = Texts()
        self._pages: set[PageName] = set()
        protos, enum_packages = (cache(partial(desk.search, name)) for name in ("protos", "enum_packages"))
        self._catalog = Catalog(finder, setup.generated, protos, setup.proto_paths, setup.files)
        layout = Layout(setup.files, finder, self._catalog, enum_packages)
        self._project = Project(layout, self._texts.read, LIBRARIES, make_analysis)

    def follow_edits(self, job: Job, files_came_or_went: bool) -> Report:
        """The batch is what has been edited. This must be the first job, since the ledger is out of date."""
        ledger, answers = self._start(job)
        self._project.memo.recall = None
        concerned = answers.concerned_by(set(job.batch), files_came_or_went)
        answers.file()
        return self._report(ledger, concerned, {})

    def take_census(self, job: Job) -> Report:
        ledger, answers = self._start(job)
        for path in self._counted(job.share):
            self._project.make_room()
            for name in CENSUS:
                with suppress(Exception):  # it happens again in the file's own check, which reports it
                    self._project.ask((name, path))
        answers.file(also=[(name, path) for path in job.share for name in CENSUS])
        return self._report(ledger, set(), {})

    def check(self, job: Job) -> Report:
        """A file of the share that is not among the checked ones has gone."""
        ledger, answers = self._start(job)
        passing = Passing(ledger, job.batch, self._desk.swap)
        checker = Checker(self._project, job.share.__getitem__, job.share, passing)
        checker.settle(self._counted)
        results = {
            path: FileResult(tuple(map(self._texts.in_its_cell, checker.findings(path))), checker.tally(path))
            for path in self._counted(job.share)
            if path in self._project.layout.checked
        }
        concerned: set[str] = set()
        if job.is_filed:
            concerned = passing.file(checker, job.share)
            answers.file()
        checker.dispose()
        return self._report(ledger, concerned, results)

    def _start(self, job: Job) -> tuple[Reader, Answers]:
        self._pages.update(job.new_pages)
        ledger = Reader(self._pages, self._desk.page)
        answers = Answers(self._project, ledger)
        # Those about the whole project take long to work out again.
        was_crowded = self._project.memo.make_room(is_kept=lambda key: home_of(key) == key[0])
        self._project.memo.recall = answers.recall
        self._project.room = job.room
        self._project.hold(job.share if job.keeps_trees else ())
        if was_crowded:
            self._project.make_room()
            self._project.layout.finder.make_room()
            gc.collect()  # little is alive here, so it is quick
        return ledger, answers

    def _report(self, ledger: Reader, concerned: set[str], results: dict[str, FileResult]) -> Report:
        return Report(ledger.packed_patches(), concerned, results, self._catalog.failures)

    def _counted(self, paths: Iterable[str]) -> Iterator[str]:
        for path in paths:
            yield path
            self._desk.tick()
