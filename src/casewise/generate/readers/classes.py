"""Reads the enums of jars and class files: first their names, then, with every source known, their values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from casewise.generate.bytecode.classfile import ClassFile, nest_of
from casewise.generate.bytecode.evaluation import evaluate
from casewise.generate.lookups.tables import add_lookups
from casewise.generate.model import Base, EnumModel
from casewise.generate.readers import compiled, embedded
from casewise.generate.readers.archive import Place
from casewise.generate.readers.classpath import ClassPath, well_formed
from casewise.generate.selection import Selection
from casewise.progress import with_progress


class ClassReader:
    def __init__(self, selection: Selection, path: ClassPath) -> None:
        self._path = path
        self._selection = selection
        self._outlined: dict[str, tuple[EnumModel, ClassFile, Place]] = {}  # the first of each name

    def outlines(self, file: Path) -> Iterator[tuple[EnumModel, list[str]]]:
        """The wanted enums, still without constants, each with the names of its constants' fields."""
        for place, enum in self._path.add(file, self._selection.may_take):
            with well_formed(f"{place}: {enum.name}"):
                model, public = compiled.outline(enum)
            model.source = str(place)
            if self._selection.takes(model, public):
                self._outlined.setdefault(model.binary_name, (model, enum, place))
                yield model, [constant.name for constant in enum.constants]

    def fill(self, chosen: Mapping[str, EnumModel]) -> None:
        """Complete those outlines that are among the enums to be generated."""
        class_names = {name.replace(".", "/") for name in chosen}
        nests: dict[tuple[Place, str], dict[ClassFile, EnumModel]] = {}
        for model, enum, place in self._outlined.values():
            if chosen.get(model.binary_name) is model:
                nests.setdefault((place, nest_of(enum.name)), {})[enum] = model
        self._outlined.clear()
        for place, nest in with_progress(list(nests), "Evaluating enums"):
            models, load = nests.pop((place, nest)), self._path.loader(place)  # decoded code is large
            with well_formed(f"{place}: {nest}"):
                for evaluation in evaluate(sorted(models, key=lambda enum: enum.name), load):
                    model = models[evaluation.enum]
                    compiled.fill(model, evaluation, class_names)
                    add_lookups(model, evaluation.enum, load)
                    if model.base is Base.ONEOF:
                        model.oneof = embedded.oneof_of(model, load)
                        model.left_out += [] if model.oneof else ["of()"]
