"""Has workers check files in batches, until none has seen a value that has changed since."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from casewise.schema.disk import Sightings
from casewise.schema.finder import ModuleFinder
from casewise.workspace.batches import planning
from casewise.workspace.batches.jobs import FileResult, Job, Report, Setup
from casewise.workspace.batches.ledger import Ledger, PageName
from casewise.workspace.config import Config
from casewise.workspace.files import Found

if TYPE_CHECKING:
    from casewise.workspace.batches.crew import Crew
    from casewise.workspace.batches.worker import Worker

Progress = Callable[[Sequence[str]], Iterable[str]]


class BatchedRun:
    """It is its workers' `Desk`."""

    def __init__(self, config: Config, found: Found, finder: ModuleFinder, sightings: Sightings) -> None:
        self.ledger = Ledger()
        self.results: dict[str, FileResult] = {}
        self.unread_schemas: dict[str, str] = {}
        self.searches: dict[str, list[str]] = {}
        self._config = config
        self._found = found
        self._finder = finder
        self._sightings = sightings
        self._setup = Setup(found.code, found.generated, finder.search_path, config.proto_paths)
        self._crew: Crew | None = None
        self._size = 1
        self._pages_told = 0
        self._steps: Iterator[object] = iter(())

    def concerned_by(self, edited: Collection[str], files_came_or_went: bool) -> set[str]:
        job = Job({}, edited, self._new_pages(), planning.ROOM_FOR_IMPORTS)
        return self._take_in([self._own_worker.follow_edits(job, files_came_or_went)])

    def check(self, paths: Iterable[str], progress: Progress, *, is_kept: bool) -> None:
        """With `is_kept`, the ledger is complete afterwards, so that a later run can go on from it."""
        weights = {path: planning.weight_of(path) for path in sorted(paths)}
        self._size = self._config.workers or planning.workers_for(sum(weights.values()))
        if self._size > 1:
            from casewise.workspace.batches.crew import Crew

            try:
                self._crew, self._pages_told = Crew(self._size, self._setup, self), 0
            except OSError:  # as at a limit on processes
                self._size = 1
        try:
            self._steps = iter(progress(list(weights)))
            for batch in self._batches(weights):
                self._run("take_census", batch, weights, keeps_trees=len(batch) == len(weights))
            while weights:
                weights = {path: planning.weight_of(path) for path in self._sweep(weights, progress, is_kept)}
            self._finish_counting()
            for sightings, evidence in self._crew.run("seen", [()] * self._size) if self._crew else ():
                self._sightings.adopt(sightings)
                self._sightings.is_steady &= self._finder.finds_the_same(evidence)
        finally:
            if self._crew:
                self._crew.dismiss()

    def _sweep(self, weights: dict[str, int], progress: Progress, is_kept: bool) -> list[str]:
        """Gives the files for the next one. Each sweep settles one more round, so they come to an end."""
        self._finish_counting()
        # A file is counted in the rounds, and again in the rules.
        self._steps = (step for path in progress(list(weights)) for step in (path, path))
        waiting: set[str] = set()
        for batch in self._batches(weights):
            is_filed = is_kept or len(batch) < len(self._found.code)
            waiting = waiting.difference(batch) | self._run("check", batch, weights, is_filed=is_filed)
        return sorted(waiting)

    def _batches(self, weights: dict[str, int]) -> Iterable[list[str]]:
        is_small = len(weights) == len(self._found.code) and sum(weights.values()) <= planning.ALL_AT_ONCE
        return [list(weights)] if is_small else planning.batches(weights)

    def _run(
        self,
        method: str,
        batch: list[str],
        weights: dict[str, int],
        *,
        keeps_trees: bool = True,
        is_filed: bool = True,
    ) -> set[str]:
        members, pages, jobs = set(batch), self._new_pages(), []
        room = planning.AMPLE_ROOM if len(batch) == len(self._found.code) else planning.ROOM_FOR_IMPORTS
        for share in planning.split(batch, weights, self._size):
            codes: dict[str, Sequence[str]] = {path: self._config.codes_for(path) for path in share}
            jobs.append(Job(codes, members, pages, room, keeps_trees, is_filed))
        if self._crew:
            return self._take_in(self._crew.run(method, [(job,) for job in jobs]))
        return self._take_in([getattr(self._own_worker, method)(*jobs)])

    def _new_pages(self) -> list[PageName]:
        told, self._pages_told = self._pages_told, len(self.ledger.pages)
        return list(islice(self.ledger.pages, told, None))

    def _take_in(self, reports: list[Report]) -> set[str]:
        for report in reports:
            self.ledger.file(report.patches)
            self.results |= report.results
            self.unread_schemas |= report.unread_schemas
        return {path for report in reports for path in report.concerned if path in self._found.code}

    @cached_property
    def _own_worker(self) -> Worker:
        from casewise.workspace.batches.worker import Worker  # this imports mypy

        return Worker(self._setup, self._finder, self)

    def _finish_counting(self) -> None:
        for _ in self._steps:
            pass

    def page(self, name: PageName) -> list[bytes]:
        return self.ledger.pages[name]

    def search(self, name: str) -> list[str]:
        """These go through the whole project, so they are made only when needed."""
        return self.searches.setdefault(name, getattr(self._found, name)())

    def swap(self, own: list[Any]) -> list[Any]:
        return []

    def tick(self) -> None:
        next(self._steps, None)
