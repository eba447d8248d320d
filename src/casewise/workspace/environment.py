"""Where to look for imported packages. Nothing in an environment is run, not even its interpreter."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from glob import escape, glob
from importlib.util import find_spec

from casewise.programs import on_the_path
from casewise.schema.finder import ModuleFinder, Root, folders_above
from casewise.workspace.editables import with_additions
from casewise.workspace.ignoring import up_to_the_repository
from casewise.workspace.interpreters import of_interpreter, of_prefix, package_folders, text_of

# The standard library is read from its stubs, where enums are spelled out.
_MYPY = find_spec("mypy")
_TYPESHED = os.path.join(os.path.dirname((_MYPY and _MYPY.origin) or ""), "typeshed", "stdlib")
_DEEPEST_PACKAGE = 8
_USUAL_NAMES = ("venv", "env", ".env", ".conda", ".pixi/envs/default")


def module_finder(python: str | None, generated: Sequence[str], root: str) -> ModuleFinder:
    """The project's environment comes before casewise's own, wherever that is installed."""
    own = [folder for folder in sys.path if folder.endswith("-packages")]
    project = package_folders(python) if python else _discovered(root)
    # With no environment of its own, a project runs on whatever `python` means in the shell.
    sites = [*project, *own] if project else [*own, *_of_the_shell(own)]
    search_path: list[Root] = [
        os.getcwd(),
        root,
        _TYPESHED,
        *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep)),
        *(added for site in dict.fromkeys(sites) for added in with_additions(site)),
        *_schema_roots(generated),
    ]
    return ModuleFinder(list(dict.fromkeys(search_path)))


def _discovered(root: str) -> list[str]:
    # The members of a workspace share the environment at its top.
    folders = list(dict.fromkeys([*up_to_the_repository(root), os.getcwd()]))
    name = os.environ.get("UV_PROJECT_ENVIRONMENT") or ".venv"
    # pre-commit makes casewise's own environment the active one, which says nothing of the project.
    virtual = os.environ.get("VIRTUAL_ENV")
    if virtual == sys.prefix and os.environ.get("PRE_COMMIT"):
        virtual = None
    usual = (prefix for folder in folders for prefix in _usual_places(folder) if of_prefix(prefix))
    prefixes = [*(os.path.join(folder, name) for folder in folders), virtual]
    # conda's base environment is active in many a shell, so it does not displace the project's own.
    prefixes += next(usual, None), os.environ.get("CONDA_PREFIX")
    return [site for prefix in prefixes if prefix for site in of_prefix(prefix)]


def _usual_places(folder: str) -> Iterator[str]:
    yield from (os.path.join(folder, name) for name in _USUAL_NAMES)
    for pattern in ("*/pyvenv.cfg", "*/conda-meta"):
        yield from map(
            os.path.dirname, sorted(glob(os.path.join(escape(folder), pattern), include_hidden=True))
        )
    if interpreter := text_of(os.path.join(folder, ".pdm-python")).strip():
        yield os.path.dirname(os.path.dirname(os.path.join(folder, interpreter)))
    if os.path.isfile(os.path.join(folder, "poetry.lock")):
        yield from _kept_by_poetry(folder)
    # pipenv and virtualenvwrapper note in an environment which project it is for.
    for home in (os.environ.get("WORKON_HOME"), "~/.local/share/virtualenvs", "~/.virtualenvs"):
        notes = glob(os.path.join(escape(os.path.expanduser(home)), "*", ".project")) if home else []
        yield from (os.path.dirname(note) for note in sorted(notes) if text_of(note).strip() == folder)


def _kept_by_poetry(folder: str) -> Iterator[str]:
    """Poetry names an environment by a hash of the project's path."""
    from base64 import urlsafe_b64encode
    from hashlib import sha256

    digest = sha256(os.fsencode(os.path.normcase(os.path.realpath(folder)))).digest()
    caches = [
        os.environ.get("POETRY_CACHE_DIR"),
        f"{os.environ.get('XDG_CACHE_HOME') or '~/.cache'}/pypoetry",
        "~/Library/Caches/pypoetry",
        "~/AppData/Local/pypoetry/Cache",
    ]
    homes = [
        os.environ.get("POETRY_VIRTUALENVS_PATH"),
        *(f"{cache}/virtualenvs" for cache in caches if cache),
    ]
    pattern = f"*-{urlsafe_b64encode(digest).decode()[:8]}-py*"
    for home in filter(None, homes):
        yield from sorted(glob(os.path.join(escape(os.path.expanduser(home)), pattern)), reverse=True)


def _of_the_shell(own: list[str]) -> list[str]:
    installations = map(of_interpreter, on_the_path("python", "python3"))
    return next((sites for sites in installations if not set(sites).issubset(own)), [])


def _schema_roots(generated: Sequence[str]) -> list[str]:
    """Folders that a build may put on the path for its generated modules, but for ambiguous ones."""
    counts = Counter(map(os.path.basename, generated))
    folders = {os.path.dirname(path) for path in generated if counts[os.path.basename(path)] == 1}
    above = {parent for folder in folders for parent in list(folders_above(folder))[1:_DEEPEST_PACKAGE]}
    folders -= {os.path.dirname(path) for path in generated if counts[os.path.basename(path)] > 1}
    return sorted(folders | {folder for folder in above if not os.path.isfile(f"{folder}/__init__.py")})
