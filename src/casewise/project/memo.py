"""Remembers the answers to questions about the project, and what each answer was worked out from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from graphlib import CycleError, TopologicalSorter
from itertools import filterfalse
from typing import Any, TypeVar

T = TypeVar("T")
_MOST_ANSWERS = 50_000
_UNASKED = object()

Key = tuple[Hashable, ...]  # the name of a question or of an input, then its arguments


class _Frame:
    __slots__ = ("circle", "endings", "key", "provisional", "reads")

    def __init__(self, key: Key, depth: int) -> None:
        self.key = key
        self.reads: set[Key] = set()
        self.circle = depth  # that of the outermost open question that this one has led back to
        self.provisional: list[Key] = []
        self.endings: list[Callable[[], None]] = []


class Memo:
    def __init__(self) -> None:
        self.recall: Callable[[Key], list[Any]] | None = None  # gives an earlier run's answer, if that stands
        self._answers: dict[Key, Any] = {}
        # Answers that went round a circle, each with the other questions in it. Those work it out anew, so
        # that no answer depends on where the circle was entered first.
        self._circles: dict[Key, tuple[Any, list[Key]]] = {}
        self._readers: dict[Key, set[Key]] = defaultdict(set)
        self._frames = [_Frame((), 0)]
        # The questions being worked out, and those that were answered on the strength of one of them.
        self._open: dict[Key, tuple[int, Any]] = {}

    def read(self, key: Key) -> None:
        """Notes that the current question depends on an input."""
        self._frames[-1].reads.add(key)

    def take_readers(self) -> Mapping[Key, Set[Key]]:
        """Those of each input and question, for a caller that keeps track of changes in place of `change`."""
        taken, self._readers = self._readers, defaultdict(set)
        self._frames[0].reads.clear()
        return taken

    def make_room(self, is_kept: Callable[[Key], bool]) -> bool:
        """Drops answers if there are many, and says whether it did. No question may be open."""
        if is_crowded := len(self._answers) > _MOST_ANSWERS:
            self._answers = {key: answer for key, answer in self._answers.items() if is_kept(key)}
            self._circles = {}
        return is_crowded

    def answer(self, key: Key) -> Any:
        """Raises KeyError if it has none that holds for every asker."""
        return self._answers[key]

    def afterwards(self, ending: Callable[[], None]) -> None:
        """Calls it when the current reader is done, if there is one."""
        if len(self._frames) > 1:
            self._frames[-1].endings.append(ending)

    def ask(self, key: Key, work_out: Callable[..., Any], subject: object, in_a_circle: Any) -> Any:
        """`work_out` is called with the subject, and then the arguments in the key."""
        frame = self._frames[-1]
        frame.reads.add(key)
        if (answer := self._answers.get(key, _UNASKED)) is not _UNASKED:
            return answer
        if key in self._open:
            depth, answer = self._open[key]
            frame.circle = min(frame.circle, depth)
            return answer
        if self._circles and key in self._circles:
            answer, others = self._circles[key]
            if self._open.keys().isdisjoint(others):
                return answer
        if self.recall and (recalled := self.recall(key)):
            return self._answers.setdefault(key, recalled[0])
        depth = len(self._frames)
        self._open[key] = depth, in_a_circle
        self._frames.append(own := _Frame(key, depth))
        try:
            answer = work_out(subject, *key[1:])
        except BaseException:
            self._close(own)
            raise
        finally:
            self._leave()
        if own.circle < depth:
            # Asked first, it might have come out otherwise, so it is kept only until the circle is done.
            self._open[key] = own.circle, answer
            frame.circle = min(frame.circle, own.circle)
            frame.provisional += (key, *own.provisional)
        elif own.provisional:
            self._close(own)
            self._circles[key] = answer, own.provisional
        else:
            self._close(own)
            self._answers[key] = answer
        return answer

    def _close(self, frame: _Frame) -> None:
        for key in (frame.key, *frame.provisional):
            del self._open[key]

    @contextmanager
    def reading(self, reader: Key) -> Iterator[_Frame]:
        """All that is asked within counts as read by `reader`."""
        self._frames.append(frame := _Frame(reader, len(self._frames)))
        try:
            yield frame
        finally:
            self._leave()

    def _leave(self) -> None:
        frame = self._frames.pop()
        for ending in frame.endings:
            ending()
        readers, reader = self._readers, frame.key
        for key in frame.reads:
            readers[key].add(reader)

    def change(
        self, inputs: Iterable[Key], ask_again: Callable[[Key], Any], is_question: Callable[[Key], bool]
    ) -> set[Key]:
        """Takes in that some inputs have changed.

        Gives the readers, other than questions, that see a difference.
        """
        old: dict[Key, Any] = {}
        readers: dict[Key, set[Key]] = {}
        pending = list(dict.fromkeys(inputs))
        doubted: dict[Key, set[Key]] = {key: set() for key in pending}  # each with those of them that it read
        for key in pending:
            if key in self._answers:
                old[key] = self._answers.pop(key)
            elif key in self._circles:
                old[key] = self._circles.pop(key)[0]
            readers[key] = self._readers.pop(key, set())
            for question in filter(is_question, readers[key]):
                if question not in doubted:
                    pending.append(question)
                doubted.setdefault(question, set()).add(key)

        def is_as_before(key: Key) -> bool:
            try:
                return key in old and ask_again(key) == old[key]
            except Exception:  # it happens again to whoever reads it, and is reported there
                return False

        # An answer stands if all that it read has come out as before.
        unchanged: set[Key] = set()
        for key in _in_order(doubted):
            if key in old and doubted[key] and doubted[key] <= unchanged:
                self._answers.setdefault(key, old[key])
                for read in doubted[key]:
                    self._readers[read].add(key)
                unchanged.add(key)
            elif any(map(is_question, readers[key])) and is_as_before(key):
                unchanged.add(key)

        affected: set[Key] = set()
        for key in pending:
            watchers = set(filterfalse(is_question, readers[key]))
            if watchers - affected and (key in unchanged or is_as_before(key)):
                self._readers[key] |= watchers
            else:
                affected |= watchers
        self._frames[0].reads.clear()
        return affected


def _in_order(reads: dict[T, set[T]]) -> Iterator[T]:
    """Each after all that it read. Those in a circle, and behind one, are left out."""
    sorter = TopologicalSorter(reads)
    with suppress(CycleError):
        sorter.prepare()
    while ready := sorter.get_ready():
        yield from ready
        sorter.done(*ready)
