"""Reads the mirrors of a project, pairs each, and gives the findings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from casewise.compare.conversions import note_conversions
from casewise.compare.differences import drift
from casewise.compare.mirrors import Mirror, mirrors_in
from casewise.compare.pairing import Originals, Pairing, without_rivals
from casewise.compare.settings import Setting
from casewise.model.findings import Finding
from casewise.model.values import Ref
from casewise.progress import with_progress
from casewise.project.checker import failure
from casewise.project.project import Parsed, Project


class Comparison:
    def __init__(self, originals: Originals, settings: Sequence[Setting]) -> None:
        self._originals = originals
        self._settings = settings
        self._failures: dict[str, Finding] = {}
        self.pairings: dict[Mirror, Pairing] = {}

    def findings(self, project: Project) -> list[Finding]:
        mirrors: dict[Ref, Mirror] = {}
        self._each_file(
            project, "Reading", lambda module: mirrors.update((m.ref, m) for m in mirrors_in(project, module))
        )
        self.pairings = without_rivals({mirror: self._pairing(mirror) for mirror in mirrors.values()})
        paired = {mirror.ref: mirror for mirror, pairing in self.pairings.items() if pairing.originals}
        names = {"cls", "self", *(mirror.name for mirror in paired.values())}
        if paired:
            self._each_file(
                project, "Comparing", lambda one: note_conversions(project.analysis(one), paired, names)
            )
        messages = ((one, drift(one, self.pairings[one])) for one in paired.values() if not one.is_ignored)
        found = [mirror.place._replace(message=message) for mirror, message in messages if message]
        return [*found, *self._failures.values()]

    def unused_settings(self) -> Iterable[Setting]:
        return (one for one in self._settings if not any(map(one.is_for, self.pairings)))

    def _pairing(self, mirror: Mirror) -> Pairing:
        setting = next((one for one in self._settings if one.is_for(mirror)), None)
        return setting.pairing(mirror, self._originals) if setting else self._originals.pairing(mirror)

    def _each_file(self, project: Project, title: str, work: Callable[[Parsed], None]) -> None:
        for path in with_progress(sorted(project.layout.checked), title):
            project.make_room()
            try:
                work(project.parsed(path))
            except Exception as error:
                self._failures[path] = failure(path, error)
