"""Which schemas a file was checked against, for the summary of a run."""

from __future__ import annotations

from collections.abc import Iterable

from casewise.model.findings import Tally
from casewise.model.values import Ref
from casewise.project.guessing.guesser import candidates_among
from casewise.project.memo import Key
from casewise.project.modules import schema_files
from casewise.project.project import Project, question
from casewise.project.schema_imports import summary_of_imports
from casewise.project.sources import declared_schema
from casewise.schema.declared import Declaration

_GIVING_SCHEMAS = {one.__name__ for one in (schema_files, candidates_among, declared_schema)}


def gives_schemas(key: Key) -> bool:
    return key[0] in _GIVING_SCHEMAS


def tally(project: Project, path: str, asked: Iterable[Key]) -> Tally:
    """Those that it imports, and those that its rules have `asked` for."""
    imports = summary_of_imports(project, path)
    read: set[str] = set()
    wanted = set(imports.located)
    for _, subject in asked:
        if isinstance(subject, Ref):
            read.update([subject.path] if isinstance(declared_schema(project, subject), Declaration) else ())
        else:
            wanted.update(subject if isinstance(subject, tuple) else [str(subject)])
    read = read.union(*(_behind(project, one) for one in wanted))
    not_read = frozenset(one for one in wanted if not _behind(project, one))
    return Tally(frozenset(read), not_read, frozenset(imports.not_found))


@question(())
def _behind(project: Project, path: str) -> tuple[str, ...]:
    """A generated module may only re-export others."""
    return tuple(schema.path for schema in schema_files(project, path))
