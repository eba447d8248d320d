"""What a run and its workers tell each other."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Protocol

from casewise.model.findings import Finding, Tally
from casewise.schema.finder import Root
from casewise.workspace.batches.ledger import PageName


class Setup(NamedTuple):
    files: Collection[str]  # all that are checked
    generated: Sequence[str]
    search_path: Sequence[Root]
    proto_paths: Sequence[str]


class Job(NamedTuple):
    share: dict[str, Sequence[str]]  # the worker's own files, each with its codes
    batch: Collection[str]  # those of all workers
    new_pages: Collection[PageName]  # of the ledger, since the worker's last job
    room: int  # for the trees of other files, in bytes of source
    keeps_trees: bool = True  # of the share
    is_filed: bool = True  # false if nothing will read the ledger afterwards


class FileResult(NamedTuple):
    findings: tuple[Finding, ...] = ()
    tally: Tally = Tally()


class Report(NamedTuple):
    patches: dict[PageName, bytes]
    concerned: set[str]  # files that have to be checked again
    results: dict[str, FileResult]
    unread_schemas: dict[str, str]  # each path with the cause


class Desk(Protocol):
    """What a worker may ask for in the middle of a job."""

    def page(self, name: PageName) -> list[bytes]: ...

    def search(self, name: str) -> list[str]:
        """The project's `protos` or `enum_packages`."""

    def swap(self, own: list[Any]) -> list[Any]:
        """Waits until all workers have called it, and gives what the others passed."""

    def tick(self) -> None:
        """One more step of the progress line."""
