"""Workers in processes of their own, and the pipes to them. Only these pipes carry pickles."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from casewise.errors import CasewiseError
from casewise.workspace.batches.jobs import Desk, Setup

# -P and the unset PYTHONPATH keep the project off the path until this process's own path is in place.
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; from casewise.workspace.batches.remote import serve; serve()"
)


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


class Crew:
    def __init__(self, size: int, setup: Setup, desk: Desk) -> None:
        self._desk = desk
        self._inbox: SimpleQueue[tuple[int, str, Any]] = SimpleQueue()
        variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        command = [sys.executable, "-P", "-c", _START, *sys.path]
        self._processes = [
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables)
            for _ in range(size)
        ]
        for at in range(size):
            threading.Thread(target=self._listen, args=[at], daemon=True).start()
        for at in range(size):
            self._send(at, setup)

    def run(self, method: str, arguments: Sequence[tuple[object, ...]]) -> list[Any]:
        """Calls a method of each worker, and serves them until all have returned."""
        for at, given in enumerate(arguments):
            self._send(at, (method, given))
        returned: dict[int, Any] = {}
        swapped: dict[int, bytes] = {}
        while len(returned) < len(arguments):
            at, kind, content = self._inbox.get()
            if kind == "returned":
                returned[at] = content
            elif kind == "raised":
                raise content
            elif kind == "tick":
                self._desk.tick()
            elif kind != "swap":
                self._send(at, getattr(self._desk, kind)(content))
            elif len(swapped := swapped | {at: content}) == len(arguments):
                for one in swapped:
                    self._send(one, [passed for other, passed in swapped.items() if other != one])
                swapped = {}
        return [returned[at] for at in sorted(returned)]

    def dismiss(self) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.wait()

    def _send(self, at: int, message: object) -> None:
        pipe = self._processes[at].stdin
        assert pipe
        with suppress(OSError):  # the worker has died, which its listener reports
            send(pipe, message)

    def _listen(self, at: int) -> None:
        process = self._processes[at]
        assert process.stdout
        with suppress(EOFError, pickle.UnpicklingError), process.stdout:
            while True:
                kind, content = pickle.load(process.stdout)
                self._inbox.put((at, kind, content))
        cause = f"a worker stopped with status {process.wait()}; with --workers 1, less memory is needed"
        self._inbox.put((at, "raised", CasewiseError(cause)))
