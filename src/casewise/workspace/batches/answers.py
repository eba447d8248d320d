"""Files the answers that one file got about another, and tells whom an edit concerns.

Each question has a home: the file that it is about, or its own name if it is about the whole project. What
a home asks itself is not filed, since it is worked out again whenever anything that the home read changes.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

from casewise.project.guessing.census import CENSUS, WHOLE_PROJECT
from casewise.project.memo import Key
from casewise.project.modules import imported_modules, schemas_behind
from casewise.project.project import Project, is_question
from casewise.workspace.batches.ledger import Reader
from casewise.workspace.batches.plain import NotPlain, as_text, from_text

_TEXT = "text"  # stands for the file itself, where the rules of another file have read it
_UNKNOWN = ""  # an answer that is not plain data or went round a circle, and so counts as changed
_is_path = cache(os.path.isabs)


def home_of(key: Key) -> str:
    for argument in key[1:]:
        path = getattr(argument, "path", argument)
        if type(path) is str and _is_path(path):
            return path
    return str(key[0])


class Answers:
    def __init__(self, project: Project, ledger: Reader) -> None:
        self._project = project
        self._ledger = ledger
        self._names: dict[str, set[str]] = {}  # of the questions on each home's page

    def recall(self, key: Key) -> list[object]:
        """The filed answer, in a list that is empty if there is none."""
        home = home_of(key)
        if home not in self._names:
            self._names[home] = {text.partition(" ")[0] for text in self._ledger.page("answers", home)}
        if key[0] not in self._names[home]:
            return []
        answer = self._ledger.page("answers", home).get(_key_text(key))
        return [from_text(answer)] if answer else []

    def file(self, also: Iterable[Key] = ()) -> None:
        """Those that have been asked since the last time, and `also` these, whoever has asked."""
        askers: dict[tuple[str, Key], set[str]] = defaultdict(
            set, {(home_of(key), key): set() for key in also}
        )
        cached_home = cache(home_of)
        for key, readers in self._project.memo.take_readers().items():
            if len(key) == 1 and not is_question(key):
                continue  # the layout, which the cache compares by itself
            home = cached_home(key)
            for reader in readers:
                if (asker := cached_home(reader)) != home:
                    # A question that reads the text of another file is filed there too.
                    filed = key if is_question(key) else reader if is_question(reader) else (_TEXT,)
                    askers[home, filed].add(asker)
        for (home, key), homes in askers.items():
            text = _key_text(key)
            self._ledger.patches["askers", home][text] = list(homes)
            if home != cached_home(key) or text not in self._ledger.page("answers", home):
                self._ledger.patches["answers", home][text] = self._answer_text(key) if text else _UNKNOWN

    def concerned_by(self, edited: set[str], files_came_or_went: bool) -> set[str]:
        """The homes that may come out otherwise. Afterwards the ledger's patches hold true answers."""
        waiting, done = edited | (WHOLE_PROJECT if files_came_or_went else set()), set[str]()
        memo = self._project.memo
        # Any stored answer may rest on an edited file. These rest on import statements alone.
        if all(self._imports_the_same(path) for path in edited):
            memo.recall = lambda key: self.recall(key) if key[0] == schemas_behind.__name__ else []
        while waiting:
            if waiting <= WHOLE_PROJECT:  # the census is up to date by now, and spares parsing every file
                memo.recall = lambda key: self.recall(key) if key[0] in CENSUS else []
            home = min(waiting - WHOLE_PROJECT or waiting)
            done.add(home)
            waiting = waiting.union(self._misled_by(home, home in edited)) - done
        return done

    def _imports_the_same(self, path: str) -> bool:
        self._project.make_room()
        text = _key_text((imported_modules.__name__, path))
        return self._asked_again(text) == self._ledger.page("answers", path).get(text)

    def _misled_by(self, home: str, is_edited: bool) -> Iterator[str]:
        """Asks a home's questions again, and gives those who got another answer."""
        self._project.make_room()
        for text, old in self._ledger.page("answers", home).items():
            if is_edited or text != _key_text((_TEXT,)):
                new = self._asked_again(text)
                if new != old or new == _UNKNOWN:
                    yield from self._ledger.page("askers", home).get(text, ())
                    self._ledger.patches["answers", home][text] = new

    def _asked_again(self, text: str) -> str:
        name, _, arguments = text.partition(" ")
        with suppress(Exception):  # it happens again to whoever reads it, and is reported there
            key = (name, *from_text(arguments))
            self._project.ask(key)
            return self._answer_text(key)
        return _UNKNOWN

    def _answer_text(self, key: Key) -> str:
        with suppress(NotPlain, KeyError):
            return as_text(self._project.memo.answer(key))
        return _UNKNOWN


def _key_text(key: Key) -> str:
    with suppress(NotPlain):
        return f"{key[0]} {as_text(key[1:])}"
    return _UNKNOWN
