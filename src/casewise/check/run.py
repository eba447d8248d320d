"""The steps of one run of the command, on one workspace."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from casewise.check.fixing import Fixer, Rewrite
from casewise.check.result import Result
from casewise.errors import CasewiseError
from casewise.model.findings import Finding
from casewise.progress import with_progress
from casewise.schema.descriptors import decode_module, read_bytes
from casewise.stack import DeepStack
from casewise.workspace.baseline import Baseline
from casewise.workspace.cache.cached import CachedWorkspace
from casewise.workspace.config import Config

if TYPE_CHECKING:
    from casewise.workspace.workspace import Workspace


class Run:
    """Files are written by the calling thread, since only that one gets to tidy up after an interrupt."""

    def __init__(
        self,
        config: Config,
        baseline: Baseline | None,
        piped: bytes | None,
        stack: DeepStack,
        *,
        mends: bool,
        cache: str | None,
    ) -> None:
        """`piped` is the content of the only path. `cache` is a folder, or empty for the usual one."""
        self.piped = piped
        self.refusals: list[str] = []  # for each file that could not be fixed, its name and the cause
        self._config = config
        self._baseline = baseline
        self._stack = stack
        self._passes = iter(["Reading"])
        texts = {} if piped is None else {config.paths[0]: decode_module(piped, config.paths[0])}
        self._workspace = stack.submit(lambda: _workspace(config, texts, mends, cache)).result()
        if not self._workspace.files and not self._workspace.unreadable:
            raise CasewiseError(f"{', '.join(config.paths)}: there is no Python file or notebook to check")

    def shown(self, path: str) -> str:
        return self._workspace.files.get(path, path)

    def fix(self) -> list[Rewrite]:
        """In memory only. What the baseline hides is left alone."""
        assert not isinstance(self._workspace, CachedWorkspace)
        fixer = Fixer(self._workspace, lambda path: self.piped or read_bytes(path))
        rewrites = self._stack.submit(lambda: fixer.run(lambda: self._new(self._findings()))).result()
        for path, cause in fixer.refusals.items():
            self._refuse(path, cause)
        return rewrites

    def save(self, rewrites: list[Rewrite]) -> list[Rewrite]:
        """Gives those that it could."""
        saved: list[Rewrite] = []
        undone: dict[str, None] = {}
        for rewrite in rewrites:
            try:
                rewrite.save()
                saved.append(rewrite)
            except CasewiseError as error:
                self._refuse(rewrite.path, str(error))
                undone[rewrite.path] = None
        workspace = self._workspace
        assert not isinstance(workspace, CachedWorkspace)
        self._stack.submit(lambda: workspace.update(undone)).result()
        return saved

    def record_baseline(self) -> None:
        assert self._baseline
        judged = ((path, self._config.codes_for(path)) for path in self._workspace.files)
        self._baseline.record(self._stack.submit(self._findings).result(), judged)

    def result(self) -> Result:
        findings = self._stack.submit(self._findings).result()
        schemas = self._stack.submit(self._workspace.schemas).result()
        unchecked = {finding.path for finding in findings if finding.code == "syntax"}
        shown = sorted(
            (finding._replace(path=self.shown(finding.path)) for finding in self._new(findings)),
            key=lambda finding: (finding.path, finding.cell or 0, *finding[1:4]),
        )
        checked = len(self._workspace.files.keys() - unchecked)
        return Result(shown, checked, *schemas, in_baseline=len(findings) - len(shown))

    def _findings(self) -> list[Finding]:
        return self._workspace.findings(progress=self._progress)

    def _progress(self, paths: Sequence[str]) -> Iterable[str]:
        return with_progress(paths, next(self._passes, "Checking"))

    def _new(self, findings: list[Finding]) -> list[Finding]:
        return self._baseline.new(findings) if self._baseline else findings

    def _refuse(self, path: str, cause: str) -> None:
        self.refusals.append(f"{self.shown(path)}: {cause.removeprefix(f'{path}: ')}")


def _workspace(
    config: Config, texts: dict[str, str], mends: bool, cache: str | None
) -> Workspace | CachedWorkspace:
    if not texts and not mends:  # the cache and the workers know only files as they are saved
        return CachedWorkspace(config, cache)
    from casewise.workspace.workspace import Workspace  # a run from the cache does not import mypy

    return Workspace(config, texts=texts)
