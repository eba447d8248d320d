"""Results are the same cold, warm and under dmypy, and follow an edit."""

import os

import pytest

from support import errors_in, mypy, ours, places, protoc, run, write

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


@pytest.fixture(params=["warm", "parallel", "dmypy"])
def again(request, tmp_path):
    """Checks user.py once more, with what the run before has left."""

    def by_daemon():
        write(tmp_path, {"mypy.ini": "[mypy]\nplugins = casewise_mypy\nignore_missing_imports = True\n"})
        return errors_in(run(tmp_path, "mypy.dmypy", "run", "--", "user.py", timeout=120).stdout)

    def by_mypy():
        workers = ["-n", "2"] if request.param == "parallel" else []
        return mypy(tmp_path, "--ignore-missing-imports", *workers, "user.py")

    yield lambda: places(ours(by_daemon() if request.param == "dmypy" else by_mypy()))
    if request.param == "dmypy":
        run(tmp_path, "mypy.dmypy", "kill")


def test_a_class_statement_that_changes_while_its_types_do_not(tmp_path, again):
    files = {
        "plus.py": """
            import proto

            class M(proto.Message):
                a: int = proto.Field(proto.INT32, number=1, oneof="kind")
                b: int = proto.Field(proto.INT32, number=2, oneof="kind")
        """,
        "better.py": """
            from dataclasses import dataclass
            import betterproto2

            @dataclass(eq=False, repr=False)
            class M(betterproto2.Message):
                a: "int | None" = betterproto2.field(1, betterproto2.TYPE_INT32, optional=True, group="kind")
                b: "int | None" = betterproto2.field(2, betterproto2.TYPE_INT32, optional=True, group="kind")
        """,
        "user.py": """
            import better, plus

            def f() -> object:
                return plus.M(a=1, b=2)

            def g() -> object:
                return better.M(a=1, b=2)
        """,
    }
    write(tmp_path, files)
    found = [("user.py", 4, "arm-overwrite"), ("user.py", 7, "arm-overwrite")]
    assert again() == found
    for name in "plus.py", "better.py":
        edit(tmp_path / name, (tmp_path / name).read_text().replace("kind", "other", 1))
        found.pop(0)
        assert again() == found


def test_the_order_of_automatic_members(tmp_path, again):
    members = (
        "import enum\nclass Color(enum.IntEnum):\n    {} = 5\n    {} = enum.auto()\n    {} = enum.auto()\n"
    )
    user = "from colors import Color\ndef f() -> object:\n    return Color(1)\n"
    write(tmp_path, {"colors.py": members.format("RED", "BLUE", "GREEN"), "user.py": user})
    assert again() == [("user.py", 3, "invalid-lookup")]
    lines = (tmp_path / "colors.py").read_text().splitlines(keepends=True)
    edit(tmp_path / "colors.py", "".join([*lines[:2], *lines[3:], lines[2]]))
    assert again() == []


@pytest.mark.parametrize("stubs", ["protoc", None])
def test_a_schema_that_only_a_servicer_reaches(tmp_path, stubs):
    service = """
        syntax = "proto3";
        import "m.proto";
        message Request { M m = 1; }
        service Shop { rpc Buy(Request) returns (Request); }
    """
    user = """
        from http import HTTPStatus
        from shop_pb2_grpc import ShopServicer

        class Shop(ShopServicer):
            def Buy(self, request, context) -> None:
                print(request.m.WhichOneof("kind") == "b", HTTPStatus.OK)
    """
    write(tmp_path, {"shop.proto": service, "m.proto": SCHEMA.format("int32 b = 2;", ""), "user.py": user})
    protoc(tmp_path, "shop.proto", "m.proto", stubs=stubs)
    assert ours(mypy(tmp_path, "user.py")) == []
    write(tmp_path, {"m.proto": SCHEMA.format("", "int32 b = 2;")})
    protoc(tmp_path, "m.proto", stubs=stubs)
    assert places(ours(mypy(tmp_path, "user.py"))) == [("user.py", 6, "impossible-case")]
