import shutil

import pytest

from server.client import Client
from support import SCHEMAS, protoc, write

PARCEL = """
syntax = "proto3";
package post;

// Something to send.
message Parcel {
  // How it *travels*.
  oneof route {
    // By lorry, see [the map](command:evil) <b>é</b>.
    string road = 1;
    string rail = 2;  // Slow.
  }
  // For example:
  //
  //     parcel.grams = 5;
  //
  //     *a*
  // or none.
  optional int32 grams = 3;
  enum Size {
    SIZE_SMALL = 0;
    // Needs two hands.
    SIZE_LARGE = 1;
  }
  Size size = 4;
  map<string, Size> parts = 5;
}
"""


def finish(client):
    assert client.stop() == (0, "")


@pytest.fixture
def start(project):
    """Starts a server of the test's own, on a folder with the shared schemas."""
    clients = []

    def started(capabilities=None, files=None, **parameters):
        folder = project(None)
        write(folder, files or {})
        clients.append(Client(parameters.pop("folder", folder), capabilities, **parameters))
        return clients[-1]

    yield started
    for client in clients:
        finish(client)


@pytest.fixture(scope="session")
def editor(compiled, tmp_path_factory):
    """One server for all the tests that only type and ask."""
    folder = tmp_path_factory.mktemp("edited")
    shutil.copytree(compiled(None), folder, dirs_exist_ok=True)
    for module in ("plain_enums.py", "wrapped.py"):
        shutil.copy(SCHEMAS / module, folder)
    write(folder, {"parcel.proto": PARCEL, "pyproject.toml": '[tool.casewise]\nenable = ["missing-case"]'})
    protoc(folder, "parcel.proto", stubs=None)
    client = Client(folder, {"textDocument": {"hover": {"contentFormat": ["markdown"]}, "diagnostic": {}}})
    yield client
    finish(client)
