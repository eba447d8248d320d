"""Compiles `.proto` files to descriptors with the protoc in grpcio-tools."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from casewise.errors import CasewiseError
from casewise.generate.model import EnumModel
from casewise.generate.readers.files import read_bytes
from casewise.generate.readers.protobuf import enums_in, parse_set
from casewise.progress import with_progress

_IMPORT = re.compile(rb"""\bimport\s{1,9}(?:(?:public|weak|option)\s{1,9})?["']([\w./-]{1,200})["']""")


def read_protos(paths: Sequence[Path], import_folders: Sequence[Path]) -> dict[Path, list[EnumModel]]:
    """The enums that each file defines itself."""
    if find_spec("grpc_tools") is None:
        raise CasewiseError(
            f'{paths[0]}: reading .proto files needs grpcio-tools: pip install "casewise[proto]"'
        )
    folders = [_absolute(folder) for folder in import_folders]
    by_root: dict[Path, list[Path]] = {}
    for path in paths:
        by_root.setdefault(_root(_absolute(path), folders), []).append(path)
    enums: dict[Path, list[EnumModel]] = {}
    for root, group in with_progress(by_root.items(), "Compiling schemas"):
        try:
            enums |= _compile(group, root, folders)
        except CasewiseError:
            # Files that are variants of each other cannot be compiled together.
            for path in group:
                enums |= _compile([path], root, folders)
    return enums


def _absolute(path: Path) -> Path:
    """A link keeps its own name, which gives the Java class its name."""
    return Path(os.path.abspath(path))


def _root(path: Path, folders: Sequence[Path]) -> Path:
    """The folder that the file's imports are relative to."""
    imports = [name.decode() for name in _IMPORT.findall(read_bytes(path))[:100]]
    given = (folder for folder in folders if folder in path.parents)
    found = (folder for folder in path.parents if any(os.path.isfile(folder / name) for name in imports))
    return next(given, None) or next(found, path.parent)


def _compile(paths: Sequence[Path], root: Path, folders: Sequence[Path]) -> dict[Path, list[EnumModel]]:
    names = {_absolute(path).relative_to(root).as_posix(): path for path in paths}
    includes = [f"-I{folder}" for folder in (".", *folders, *root.parents)]
    with TemporaryDirectory() as scratch:
        output, listing = Path(scratch, "set"), Path(scratch, "files")
        listing.write_bytes(b"\n".join(os.fsencode(f"./{name}") for name in names))
        # -P keeps Python from importing anything that lies beside the schema.
        command = [sys.executable, "-P", "-m", "grpc_tools.protoc", *includes, f"-o{output}", f"@{listing}"]
        protoc = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", errors="replace")
        if protoc.returncode:
            reasons = "\n".join(protoc.stderr.splitlines()[:10])
            hint = "\nName the folder of its imports with --proto-path." * ("not found" in reasons)
            raise CasewiseError(f"{paths[0]}: protoc cannot compile it:\n{reasons}{hint}")
        files = parse_set(output.read_bytes(), str(paths[0]))
    return {names[file.name]: enums_in(file, str(names[file.name])) for file in files}
