"""The main loop of a worker's process. It ends when its pipes close."""

from __future__ import annotations

import gc
import os
import pickle
import sys
from typing import Any

from casewise.errors import CasewiseError, describe_crash
from casewise.schema.disk import watching
from casewise.schema.finder import ModuleFinder
from casewise.stack import DeepStack
from casewise.workspace.batches.crew import GREETING, send
from casewise.workspace.batches.ledger import PageName
from casewise.workspace.batches.worker import Worker


def serve() -> None:
    try:
        print(f"\n{GREETING}", flush=True)
    except OSError:  # the command has ended
        os._exit(0)
    gc.disable()  # as in the command
    DeepStack().submit(_serve).result()


def _serve() -> None:
    try:
        setup = _receive()
        finder = ModuleFinder(setup.search_path)
        with watching() as sightings:
            worker = Worker(setup, finder, _RemoteDesk())
            while (call := _receive())[0] != "seen":
                _tell("returned", getattr(worker, call[0])(*call[1]))
        _tell("returned", (sightings, finder.evidence()))
    except (CasewiseError, MemoryError) as error:
        _tell("raised", error)
    except Exception as error:
        _tell("raised", CasewiseError(describe_crash(error)))
    _receive()  # until it is dismissed


class _RemoteDesk:
    def page(self, name: PageName) -> list[bytes]:
        return list(_ask("page", name))

    def search(self, name: str) -> list[str]:
        return list(_ask("search", name))

    def swap(self, own: list[Any]) -> list[Any]:
        """The command only passes the bytes on."""
        return [one for passed in _ask("swap", pickle.dumps(own)) for one in pickle.loads(passed)]

    def tick(self) -> None:
        _tell("tick", None)


def _ask(kind: str, content: object) -> Any:
    _tell(kind, content)
    return _receive()


def _tell(kind: str, content: object) -> None:
    try:
        send(sys.stdout.buffer, (kind, content))
    except OSError:  # the command has ended
        os._exit(0)


def _receive() -> Any:
    try:
        return pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        os._exit(0)
