"""Results are the same cold, warm and under dmypy, and follow an edit."""

import os

import pytest

from support import errors_in, mypy, places, protoc, run, write

SCHEMA = 'syntax = "proto3"; message M {{ oneof kind {{ int32 a = 1; {} }} {} }}'
FILES = {
    "colors.py": "import enum\nclass Color(enum.Enum):\n    RED = enum.auto()\n    BLUE = enum.auto()\n",
    "holder.py": "from m_pb2 import M\nfrom colors import Color\nclass Holder:\n    m: M\n    color: Color\n",
    "user.py": """
        from holder import Holder

        def f(holder: Holder) -> bool:
            return bool(holder.m.WhichOneof("kind") == "b")

        def g(holder: Holder) -> bool:
            return holder.color.name == "GREEN"
    """,
}
NO_GREEN, NO_B = ("user.py", 7, "impossible-case"), ("user.py", 4, "impossible-case")


def compile_schema(folder, inside="", outside=""):
    write(folder, {"m.proto": SCHEMA.format(inside, outside)})
    protoc(folder, "m.proto")


def edit(path, text):
    """Two edits within a second, to text of the same length, would look like none."""
    later = path.stat().st_mtime + 2
    path.write_text(text)
    os.utime(path, (later, later))


@pytest.fixture
def folder(tmp_path):
    write(tmp_path, FILES)
    compile_schema(tmp_path, inside="int32 b = 2;")
    return tmp_path


def test_a_warm_run(folder):
    assert places(mypy(folder, "user.py")) == [NO_GREEN]
    edit(folder / "user.py", (folder / "user.py").read_text() + "# only this module is checked again\n")
    assert places(mypy(folder, "user.py")) == [NO_GREEN]
    stub = (folder / "m_pb2.pyi").read_text()
    compile_schema(folder, outside="int32 b = 2;")
    assert (folder / "m_pb2.pyi").read_text() == stub
    assert places(mypy(folder, "user.py")) == [NO_B, NO_GREEN]
    edit(folder / "colors.py", FILES["colors.py"] + "    GREEN = enum.auto()\n")
    assert places(mypy(folder, "user.py")) == [NO_B]


def test_a_schema_behind_a_module_that_forwards_to_it(folder):
    (folder / "m_pb2.py").rename(folder / "real_pb2.py")
    forward = {"m_pb2.py": "from real_pb2 import *\n"}
    write(folder, forward)
    assert places(mypy(folder, "user.py")) == [NO_GREEN]
    compile_schema(folder, outside="int32 b = 2;")
    (folder / "m_pb2.py").replace(folder / "real_pb2.py")
    write(folder, forward)
    assert places(mypy(folder, "user.py")) == [NO_B, NO_GREEN]


def test_dmypy(folder):
    def daemon():
        return places(errors_in(run(folder, "mypy.dmypy", "run", "--", "user.py", timeout=120).stdout))

    write(folder, {"mypy.ini": "[mypy]\nplugins = casewise_mypy\n"})
    try:
        assert daemon() == [NO_GREEN]
        compile_schema(folder, inside="int32 other = 3;")
        assert daemon() == [NO_B, NO_GREEN]
        edit(folder / "colors.py", FILES["colors.py"] + "    GREEN = enum.auto()\n")
        assert daemon() == [NO_B]
        edit(folder / "user.py", "\n" + (folder / "user.py").read_text())
        assert daemon() == [("user.py", 5, "impossible-case")]
    finally:
        run(folder, "mypy.dmypy", "kill")
