"""Just enough of the Language Server Protocol to ask for completions."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

_PATIENCE = 120  # seconds, after which a silent server is stopped


def completions(command, folder, source):
    """The labels offered at the `|` in `source`."""
    before = source.partition("|")[0].split("\n")
    file = folder / "edited.py"
    file.write_text(source.replace("|", ""))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "VIRTUAL_ENV": sys.prefix}
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        watchdog = threading.Timer(_PATIENCE, server.kill)
        watchdog.start()
        try:
            workspace = [{"uri": folder.as_uri(), "name": "sample"}]
            _ask(
                server,
                "initialize",
                {"processId": os.getpid(), "workspaceFolders": workspace, "capabilities": {}},
            )
            _send(server, method="initialized", params={})
            document = {"uri": file.as_uri(), "languageId": "python", "version": 1, "text": file.read_text()}
            _send(server, method="textDocument/didOpen", params={"textDocument": document})
            position = {"line": len(before) - 1, "character": len(before[-1])}
            found = _ask(server, "textDocument/completion", {"textDocument": document, "position": position})
            _ask(server, "shutdown", None)
            _send(server, method="exit")
        finally:
            watchdog.cancel()
    return [item["label"] for item in (found["items"] if isinstance(found, dict) else found)]


def _send(server, **message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    server.stdin.flush()


def _ask(server, method, parameters):
    _send(server, id=method, method=method, params=parameters)
    while True:
        headers = dict(line.split(b":", 1) for line in iter(server.stdout.readline, b"\r\n"))
        message = json.loads(server.stdout.read(int(headers[b"Content-Length"])))
        if "method" not in message:
            return message["result"]
        if "id" in message:
            _send(server, id=message["id"], result=None)
