"""Gives the findings of saved files, and redoes only the work that depends on what has changed.

If nothing has, the stored findings stand, and mypy is not imported. If modules were edited, or came or went
without changing what an import means, the stored run is resumed. Anything else starts a fresh one.
"""

from __future__ import annotations

import os
from typing import Any, NamedTuple

from casewise.model.findings import Finding
from casewise.schema.descriptors import read_source
from casewise.schema.disk import Sightings, look_again, watching
from casewise.workspace.batches import planning
from casewise.workspace.batches.batched import BatchedRun, Progress
from casewise.workspace.batches.jobs import FileResult
from casewise.workspace.batches.ledger import Ledger
from casewise.workspace.batches.plain import as_text, from_text
from casewise.workspace.cache.store import Entry, Store
from casewise.workspace.cache.versions import versions
from casewise.workspace.config import Config
from casewise.workspace.files import CACHE_FOLDER
from casewise.workspace.survey import Schemas, not_checked, summed_up, survey

_MOST_RESUMPTIONS = 1000  # each may leave answers in the ledger that nothing asks for any more
_READING = read_source.__name__


class _Changes(NamedTuple):
    edited: set[str]
    came: set[str]
    went: set[str]


class CachedWorkspace:
    """As much of a `Workspace` as a run needs that changes no file."""

    def __init__(self, config: Config, folder: str | None) -> None:
        """`folder` is that of the cache: empty for the usual one, and None for no cache."""
        self._config = config
        self._found, self._finder = found, finder = survey(config)
        self.files, self.unreadable = found.code, found.unreadable
        self._done: BatchedRun | None = None
        self._store = None
        if folder is not None:
            name = [os.getcwd(), config.paths, config.codes]
            layout = [found.generated, found.unreadable, found.root, finder.search_path]
            key = [name, layout, config.proto_paths, versions()]
            self._store = Store(folder or os.path.join(found.root, CACHE_FOLDER), name, key)

    def findings(self, progress: Progress = iter) -> list[Finding]:
        results = self._settled(progress).results
        found = [finding for path in sorted(results) for finding in results[path].findings]
        return found + not_checked(self.unreadable)

    def schemas(self) -> Schemas:
        run = self._settled(iter)
        return summed_up([result.tally for result in run.results.values()], run.unread_schemas.values())

    def _settled(self, progress: Progress) -> BatchedRun:
        entry = self._store.load() if self._store and not self._done else None
        self._done = self._done or (entry and self._resumed(entry, progress)) or self._fresh(progress)
        return self._done

    def _fresh(self, progress: Progress) -> BatchedRun:
        with watching() as sightings:
            run = BatchedRun(self._config, self._found, self._finder, sightings)
            run.check(self.files, progress, is_kept=bool(self._store))
        self._save(run, sightings, resumptions=0)
        return run

    def _resumed(self, entry: Entry, progress: Progress) -> BatchedRun | None:
        head = entry.head
        with watching() as sightings:
            run = BatchedRun(self._config, self._found, self._finder, sightings)
            changes = self._changes_since(head, run, sightings)
            if changes is None:
                return None
            edited, came, went = changes
            stored = {path: from_text(text) for path, text in head["results"].items() if path not in went}
            run.results, run.unread_schemas = dict(stored), dict(head["unread_schemas"])
            if not any(changes):
                return run
            is_large = sum(map(planning.weight_of, edited | came)) > planning.BATCH_BYTES // 2
            if is_large or head["resumptions"] >= _MOST_RESUMPTIONS:
                return None
            run.ledger = Ledger(entry.pages())
            failed = {path for path, one in stored.items() if "syntax" in (f.code for f in one.findings)}
            concerned = run.concerned_by(edited | came | went, bool(came or went))
            run.check(concerned | went | failed, progress, is_kept=True)
        needs_less = went or any(old.tally != run.results[path].tally for path, old in stored.items())
        if _may_list_needless_schemas(run, set() if needs_less else set(head["unread_schemas"])):
            return None
        self._save(run, sightings, head["resumptions"] + 1)
        return run

    def _changes_since(self, head: Any, run: BatchedRun, sightings: Sightings) -> _Changes | None:
        """None if more has changed than the text of modules, and which of them exist."""
        before: dict[str, Any] = head["files"]
        changes = _Changes(set(), self.files.keys() - before.keys(), before.keys() - self.files.keys())
        if (
            any(before.get(path, codes) != codes for path, codes in self._own_codes().items())
            or any(map(os.path.lexists, changes.went))
            or not self._finder.finds_the_same(head["listings"])
            or any(run.search(name) != paths for name, paths in head["searches"].items())
        ):
            return None
        for look, path, digest in head["sightings"]:
            if look == _READING and path in changes.went:
                continue
            look_again(look, path)
            is_same = sightings.digests[look, path] == digest
            # A file that was looked at before it was checked itself means something else to its importers.
            if path in changes.came or (look != _READING and not is_same):
                return None
            changes.edited.update(() if is_same else [path])
        return changes

    def _own_codes(self) -> dict[str, list[str] | None]:
        config = self._config
        return {path: config.codes_for(path) if config.overrides else None for path in self.files}

    def _save(self, run: BatchedRun, sightings: Sightings, resumptions: int) -> None:
        if not self._store or not sightings.is_steady:
            return
        head = {
            "files": self._own_codes(),
            "listings": self._finder.evidence(),
            "searches": run.searches,
            "sightings": [(*look, digest) for look, digest in sightings.digests.items()],
            "results": {path: as_text(one) for path, one in run.results.items() if one != FileResult()},
            "unread_schemas": run.unread_schemas,
            "resumptions": resumptions,
        }
        self._store.save(head, run.ledger.pages)


def _may_list_needless_schemas(run: BatchedRun, needed_before: set[str]) -> bool:
    """Whether a resumed run has unreadable schemas that a fresh one might not even try to read.

    A tally shows that a file needs one. None shows the `.proto` that a generated module is compared with, so
    that counts as needed while the tallies stay the same.
    """
    needed = {path for result in run.results.values() for path in result.tally.not_read}
    needed.update(path for path in needed_before if path.endswith(".proto"))
    return not needed.issuperset(run.unread_schemas)
