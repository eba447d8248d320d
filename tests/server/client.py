"""An editor's side of the protocol, over the real pipe. It shares no code with the server or with pygls."""

import json
import queue
import re
import subprocess
import sys
import tempfile
import textwrap
import threading
from pathlib import Path

_PATIENCE = 120  # seconds, after which a silent server counts as stuck
_ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
CURSOR = "‸"


class Client:
    def __init__(self, folder, capabilities=None, initialize=True, **parameters):
        self.folder = Path(folder)
        self.texts, self.versions = {}, {}
        self.inbox = []  # what the server has sent unasked, and no test has waited for yet
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._messages = queue.Queue()
        self._last_id = 0
        self.process = subprocess.Popen(
            [sys.executable, "-m", "casewise", "server"],
            cwd=Path(sys.executable).parent,  # an editor may start it anywhere
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )
        threading.Thread(target=self._read, daemon=True).start()
        if initialize:
            self.initialize(capabilities, **parameters)

    def initialize(self, capabilities=None, **parameters):
        parameters = {"processId": None, "rootUri": self.folder.as_uri(), **parameters}
        answer = self.request("initialize", capabilities=capabilities or {}, **parameters)
        self.capabilities = answer["capabilities"]
        self.notify("initialized")

    def stop(self):
        """Gives the exit status, and the log."""
        if self.process.poll() is None:
            self._send(id="last", method="shutdown")
            self._until(lambda message: message.get("id") == "last")
            self._send(method="exit")
        status = self.process.wait(_PATIENCE)
        self._log.seek(0)
        return status, self._log.read().decode()

    def notify(self, method, **parameters):
        self._send(method=method, params=parameters)

    def ask(self, method, **parameters):
        """Gives the id of the request, and does not wait."""
        self._last_id += 1
        self._send(id=self._last_id, method=method, params=parameters or None)
        return self._last_id

    def answer(self, request_id):
        return self._until(lambda message: message.get("id") == request_id and "method" not in message)

    def request(self, method, **parameters):
        answer = self.answer(self.ask(method, **parameters))
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def wait_for(self, method, fits=lambda parameters: True):
        return self._until(lambda one: one.get("method") == method and fits(one.get("params"))).get("params")

    def uri(self, name):
        return (self.folder / name).as_uri()

    def type(self, text, name="a.py"):
        """Opens the file with this text, or replaces its text. Gives the position of the CURSOR in it."""
        text = textwrap.dedent(text).removeprefix("\n") if text.startswith("\n ") else text
        lines = re.split("\r\n|\r|\n", text.partition(CURSOR)[0])
        text = text.replace(CURSOR, "")
        if name in self.texts:
            self.change([{"text": text}], name)
        else:
            self.versions[name] = 1
            document = {"uri": self.uri(name), "languageId": "python", "version": 1, "text": text}
            self.notify("textDocument/didOpen", textDocument=document)
        self.texts[name] = text
        return {"line": len(lines) - 1, "character": self.units(lines[-1])}

    def change(self, changes, name="a.py"):
        self.versions[name] += 1
        document = {"uri": self.uri(name), "version": self.versions[name]}
        self.notify("textDocument/didChange", textDocument=document, contentChanges=changes)

    def close(self, name="a.py"):
        del self.texts[name]
        self.notify("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def pushed(self, name="a.py"):
        """The next diagnostics for the latest version."""
        wanted = self.uri(name), self.versions[name] if name in self.texts else None
        method = "textDocument/publishDiagnostics"
        return self.wait_for(method, lambda one: (one["uri"], one.get("version")) == wanted)["diagnostics"]

    def about(self, method, name="a.py", **parameters):
        return self.request(f"textDocument/{method}", textDocument={"uri": self.uri(name)}, **parameters)

    def at_cursor(self, method, text, name="a.py"):
        return self.about(method, name, position=self.type(text, name))

    def units(self, text):
        codec, width = _ENCODINGS[self.capabilities["positionEncoding"]]
        return len(text.encode(codec, "surrogatepass")) // width

    def covered(self, span, name="a.py"):
        return self.texts[name][self._offset(span["start"], name) : self._offset(span["end"], name)]

    def edited(self, edits, name="a.py"):
        text = self.texts[name]
        for edit in reversed(edits):
            start, end = (self._offset(edit["range"][side], name) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        return text

    def _offset(self, position, name):
        starts = [0, *(end.end() for end in re.finditer("\r\n|\r|\n", self.texts[name]))]
        start = starts[position["line"]]
        codec, width = _ENCODINGS[self.capabilities["positionEncoding"]]
        return start + len(
            self.texts[name][start:].encode(codec)[: position["character"] * width].decode(codec)
        )

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _read(self):
        pipe = self.process.stdout
        while first := pipe.readline():
            headers = dict(line.split(b":", 1) for line in (first, *iter(pipe.readline, b"\r\n")))
            self._messages.put(json.loads(pipe.read(int(headers[b"Content-Length"]))))
        self._messages.put(None)

    def _until(self, fits):
        while not (found := next(filter(fits, self.inbox), None)):
            message = self._messages.get(timeout=_PATIENCE)
            assert message, f"The server has ended: {self.stop()}"
            if "id" in message and "method" in message:
                self._send(id=message["id"], result=None)
            self.inbox.append(message)
        self.inbox.remove(found)
        return found
