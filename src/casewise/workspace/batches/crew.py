"""Workers in processes of their own, and the pipes to them. Only these pipes carry pickles."""

from __future__ import annotations

import os
import pickle
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from subprocess import PIPE, Popen
from typing import IO, Any

from casewise.errors import CasewiseError
from casewise.workspace.batches.jobs import Desk, Setup

# -P and the unset PYTHONPATH keep the project off the path until this process's own path is in place.
# The command handles Ctrl-C, also during the slow import.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from casewise.workspace.batches.remote import serve; serve()"
)
GREETING = "casewise worker"  # the line before the first pickle, since a `sitecustomize` may print


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


class Crew:
    def __init__(self, size: int, setup: Setup, desk: Desk) -> None:
        """Raises OSError if the processes cannot be started."""
        self._desk = desk
        self._inbox: SimpleQueue[tuple[int, str, Any]] = SimpleQueue()
        variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        isolation = ["-E"] * sys.flags.ignore_environment + ["-s"] * sys.flags.no_user_site
        command = [sys.executable, *isolation, "-P", "-c", _START, *sys.path]
        self._processes: list[Popen[bytes]] = []
        try:
            for at in range(size):
                # In a group of its own, a terminal's Ctrl-C does not reach it even while Python starts.
                self._processes += [Popen(command, stdin=PIPE, stdout=PIPE, env=variables, process_group=0)]
                threading.Thread(target=self._listen, args=[at], daemon=True).start()
        except OSError:
            self.dismiss()
            raise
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
            assert process.stdin
            with suppress(OSError):  # a message may be left that it never took
                process.stdin.close()

    def _send(self, at: int, message: object) -> None:
        pipe = self._processes[at].stdin
        assert pipe
        with suppress(OSError):  # the worker has died, which its listener reports
            send(pipe, message)

    def _listen(self, at: int) -> None:
        process = self._processes[at]
        assert process.stdout
        with suppress(Exception), process.stdout:  # a broken pickle may raise anything
            next(line for line in process.stdout if line.strip() == GREETING.encode())
            while True:
                kind, content = pickle.load(process.stdout)
                self._inbox.put((at, kind, content))
        process.kill()
        cause = f"a worker stopped with status {process.wait()}; with --workers 1, less memory is needed"
        self._inbox.put((at, "raised", CasewiseError(cause)))
