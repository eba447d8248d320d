"""The inputs of all questions: the text of files, where modules are, and the schemas."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from mypy.nodes import ImportBase

from casewise.analysis.engine import Analysis
from casewise.errors import CasewiseError
from casewise.flow.reaching import Reaching
from casewise.model.contracts import DEEPEST_CONTRACT
from casewise.model.library import Libraries
from casewise.project.memo import Key, Memo
from casewise.project.slots import SlotReader, no_slots
from casewise.schema.catalog import Catalog
from casewise.schema.finder import ModuleFinder
from casewise.syntax.index import ModuleIndex
from casewise.syntax.outline import edited_parts
from casewise.syntax.parsing import UnsupportedMypy, parse, parse_imports
from casewise.syntax.unit import Unit

P = ParamSpec("P")
T = TypeVar("T")

_LAYOUT: Key = ("layout",)
_QUESTIONS: dict[Hashable, Callable[..., Any]] = {}


@dataclass(frozen=True)
class Parsed:
    text: str
    index: ModuleIndex
    reaching: Reaching


class Insight(NamedTuple):
    """How much a driver may look at, beyond what is declared."""

    slots: SlotReader = no_slots
    depth: int = DEEPEST_CONTRACT  # of the contracts that it may ask for
    guesses_in: Unit | None = None  # a guess is never written to a slot, so only rules get to see one


class Layout(NamedTuple):
    checked: Collection[str]
    finder: ModuleFinder
    catalog: Catalog
    enum_packages: Callable[[], list[str]] = list  # the folders that `casewise generate` wrote


class Project:
    room = 16 * 2**20  # for spare trees, in bytes of source; they take some forty times as much memory

    def __init__(
        self,
        layout: Layout,
        read_text: Callable[[str], str],
        libraries: Libraries,
        make_analysis: Callable[[Project, Parsed, Insight], Analysis],
    ) -> None:
        self.memo = Memo()
        self.libraries = libraries
        self.draft: str | None = None  # a file whose syntax errors are passed over
        self._layout = layout
        self._read_text = read_text
        self._make_analysis = make_analysis
        self._parsed: dict[str, Parsed] = {}
        self._held: Collection[str] = ()
        self._spare: OrderedDict[str, int] = OrderedDict()  # the size of each other one, the stalest first
        self._failures: dict[str, CasewiseError] = {}
        self._spare_bytes = 0
        self._hashes: dict[str, set[int]] = {}  # of the texts that each file has had since it last changed

    @property
    def layout(self) -> Layout:
        """Which files there are, and the schemas in them."""
        self.memo.read(_LAYOUT)
        return self._layout

    def change(self, paths: Iterable[str], layout: Layout | None) -> set[Key]:
        """Takes in new texts, and perhaps a new layout. Gives the readers that see a difference."""
        inputs: list[Key] = [_LAYOUT] if layout else []
        self._layout = layout or self._layout
        for path in paths:
            inputs += self._read_again(path)
        return self.memo.change(inputs, self.ask, is_question)

    def ask(self, key: Key) -> Any:
        return _QUESTIONS[key[0]](self, *key[1:])

    def _read_again(self, path: str) -> list[Key]:
        """Gives the inputs that differ: for most keystrokes, the body of one function."""
        old = self._parsed.pop(path, None)
        self._spare_bytes -= self._spare.pop(path, 0)
        self._failures.pop(path, None)
        parts = None
        # A tree that was dropped and made again may already be of the new text, while answers are not.
        is_steady = len(self._hashes.pop(path, ())) == 1
        if old and is_steady:
            with suppress(Exception):  # it happens again in the file's own check, which reports it
                new = self.parsed(path)
                parts = edited_parts(old.text, old.index, new.text, new.index)
        if old:
            old.index.dispose()
        return [("text", path)] if parts is None else [("part", path, part) for part in parts]

    def _text(self, path: str) -> str:
        text = self._read_text(path)
        self._hashes.setdefault(path, set()).add(hash(text))
        return text

    def parsed(self, path: str) -> Parsed:
        """Raises if the file cannot be read or parsed."""
        self.memo.read(("text", path))
        if path in self._failures:
            raise self._failures[path]
        if path not in self._parsed:
            try:
                text = self._text(path)
                tree = parse(path, text, recover=path == self.draft)
                index = ModuleIndex(tree, lambda part: self.memo.read(("part", path, part)))
            except RecursionError:
                raise self._failures.setdefault(path, CasewiseError(f"{path}: nested too deeply")) from None
            except CasewiseError as error:
                self._failures[path] = error
                raise
            self._parsed[path] = Parsed(text, index, Reaching(index))
            self._note_as_spare(path)
        elif path in self._spare:
            self._spare.move_to_end(path)
        return self._parsed[path]

    def module(self, path: str) -> Parsed | None:
        """For a file that is only consulted.

        If it is checked too, its own check says what is wrong with it.
        """
        try:
            return self.parsed(path)
        except UnsupportedMypy:
            raise
        except CasewiseError:
            return None

    def imports(self, path: str) -> list[ImportBase]:
        """All of a module's, without the cost of its tree."""
        self.memo.read(("text", path))
        if path in self._parsed:
            return self._parsed[path].index.tree.imports
        try:
            return parse_imports(path, self._text(path))
        except CasewiseError:
            return []

    def analysis(self, module: Parsed, insight: Insight = Insight()) -> Analysis:  # noqa: B008
        """It lasts until the question, or the reader, that asks for it is done."""
        analysis = self._make_analysis(self, module, insight)
        self.memo.afterwards(analysis.dispose)
        return analysis

    def hold(self, paths: Collection[str]) -> None:
        """Keeps the trees of these files, in place of the last ones, however little room there is."""
        self._held, self._spare, self._spare_bytes = paths, OrderedDict(), 0
        for path in self._parsed:
            self._note_as_spare(path)

    def make_room(self) -> None:
        """Drops the spare trees that have been unused the longest. No analysis may be under way."""
        while self._spare_bytes > self.room:
            path, size = self._spare.popitem(last=False)
            self._spare_bytes -= size
            self._parsed.pop(path).index.dispose()

    def _note_as_spare(self, path: str) -> None:
        if path not in self._held:
            self._spare[path] = size = len(self._parsed[path].text)
            self._spare_bytes += size


def is_question(key: Key) -> bool:
    return key[0] in _QUESTIONS


Question = Callable[Concatenate[Project, P], T]


def question(in_a_circle: Any) -> Callable[[Question[P, T]], Question[P, T]]:
    """Keeps the answers of a function until something that it read changes.

    `in_a_circle` is what it gives to itself, as it may where modules import each other.
    """

    def decorate(work_out: Question[P, T]) -> Question[P, T]:
        name = work_out.__name__

        @wraps(work_out)
        def ask(project: Project, /, *arguments: P.args, **keywords: P.kwargs) -> T:
            answer: T = project.memo.ask((name, *arguments), work_out, project, in_a_circle)
            return answer

        _QUESTIONS[name] = ask
        return ask

    return decorate
