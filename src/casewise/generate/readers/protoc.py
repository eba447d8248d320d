"""Reads the enums of `.proto` files."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from casewise.errors import CasewiseError
from casewise.generate.model import EnumModel
from casewise.generate.readers.protobuf import enums_in
from casewise.schema.compiler import Compiler
from casewise.schema.finder import ModuleFinder
from casewise.schema.loader import SchemaLoader
from casewise.schema.roots import Roots


class ProtoReader:
    def __init__(self, paths: Sequence[Path], import_folders: Sequence[Path]) -> None:
        # A link keeps its own name, which gives the Java class its name.
        absolute = list(map(os.path.abspath, paths))
        finder = ModuleFinder(sys.path)
        roots = Roots(finder, [], lambda: absolute, [str(folder) for folder in import_folders])
        self._compiler = Compiler(roots, SchemaLoader(finder).load)

    def read(self, path: Path) -> list[EnumModel]:
        """The enums that the file defines itself."""
        if path.name != path.name.encode(errors="replace").decode():
            raise CasewiseError(f"{path}: its name, which gives the Java class its own, is not valid UTF-8")
        return enums_in(self._compiler.descriptor(os.path.abspath(path)), str(path))
