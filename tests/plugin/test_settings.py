"""The plugin among mypy's own settings, other plugins and kinds of stub."""

import os
import shutil
import sysconfig
import venv
from pathlib import Path

import pytest

from support import marks, mypy, ours, places, protoc, write

MISTAKE = """
from shop_pb2 import Order

def f(order: Order) -> bool:
    return bool(order.WhichOneof("payment") == "crad")
"""


def test_ignore_comments(project):
    folder = project()
    comments = ["type: ignore[impossible-case]", "casewise: ignore[impossible-case]", "casewise: ignore"]
    files = {f"quiet{n}.py": f"{MISTAKE.rstrip()}  # {comment}\n" for n, comment in enumerate(comments)}
    files["loud.py"] = f"{MISTAKE.rstrip()}  # casewise: ignore[wrong-arm]\n"
    write(folder, files)
    assert places(mypy(folder, "--warn-unused-ignores", *files)) == [("loud.py", 4, "impossible-case")]


def test_a_mistake_that_mypy_finds_too(project):
    """It stays ignored where mypy's error is, and is ours to report where that code is off."""
    folder = project()
    header, mistake = "from shop_pb2 import Order\n", "Order(crad=None)"
    files = {
        "ignored.py": header + f"{mistake}  # type: ignore[call-arg]\n" * 2,
        "off.py": f'# mypy: disable-error-code="call-arg"\n{header}{mistake}\n{mistake}\n',
    }
    write(folder, files)
    assert places(mypy(folder, *files)) == [("off.py", line, "unknown-field") for line in (3, 4)]


def test_the_comments_of_a_shadow_file(project):
    folder = project()
    quiet = f"{MISTAKE.rstrip()}  # casewise: ignore\n"
    write(folder, {"a.py": MISTAKE, "b.py": quiet, "unsaved-a": quiet, "unsaved-b": MISTAKE})
    shadows = ["--shadow-file", "a.py", "unsaved-a", "--shadow-file", "b.py", "unsaved-b"]
    assert places(mypy(folder, *shadows, "a.py", "b.py")) == [("b.py", 4, "impossible-case")]


def test_a_schema_in_the_environment_of_another_python(project, tmp_path_factory):
    folder, environment = project(), tmp_path_factory.mktemp("environment")
    venv.create(environment, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", dict.fromkeys(("base", "platbase"), str(environment)))
    shutil.copytree(
        Path(sysconfig.get_path("purelib"), "google-stubs"), Path(paths["purelib"], "google-stubs")
    )
    shutil.move(folder / "shop_pb2.py", paths["purelib"])
    write(folder, {"a.py": MISTAKE.replace('== "crad"', '== "card" or order.HasField("crad")')})
    errors = mypy(folder, "--python-executable", Path(paths["scripts"], "python"), "a.py")
    assert places(errors) == [("a.py", 4, "invalid-lookup")]


def test_codes_can_be_disabled_for_one_module(project):
    folder = project()
    write(
        folder,
        {"a.py": MISTAKE, "b.py": MISTAKE, "c.py": f'# mypy: disable-error-code="impossible-case"{MISTAKE}'},
    )
    errors = mypy(folder, "a.py", "b.py", "c.py", config="[mypy-a]\ndisable_error_code = impossible-case")
    assert [error.file for error in errors] == ["b.py"]


def test_unannotated_functions_follow_check_untyped_defs(project):
    folder = project()
    write(folder, {"a.py": 'from shop_pb2 import Order\ndef f():\n    Order().HasField("crad")\n'})
    assert mypy(folder, "a.py") == []
    assert places(mypy(folder, "--check-untyped-defs", "a.py")) == [("a.py", 3, "invalid-lookup")]


@pytest.mark.parametrize("plugins", ["casewise_mypy, pydantic.mypy", "pydantic.mypy, casewise_mypy"])
def test_beside_pydantic(project, plugins):
    folder = project()
    model = """
    import enum
    from pydantic import BaseModel

    class Color(enum.Enum):
        RED = "red"

    class Paint(BaseModel):
        color: Color

    class Stored(BaseModel, use_enum_values=True):
        color: Color

    def f(paint: Paint, stored: Stored) -> bool:
        number: int = paint.color.value
        return paint.color == "red" or stored.color == "red" or bool(Paint())
    """
    write(folder, {"model.py": model})
    expected = [
        ("model.py", 14, "assignment"),
        ("model.py", 15, "call-arg"),
        ("model.py", 15, "impossible-case"),
    ]
    assert places(mypy(folder, "model.py", plugins=plugins)) == expected


def test_a_finding_does_not_change_the_overload_that_mypy_picks(project):
    folder = project()
    program = """
    from typing import overload
    from shop_pb2 import Order

    @overload
    def pick(x: bool) -> int: ...  # type: ignore[overload-overlap]
    @overload
    def pick(x: object) -> str: ...
    def pick(x: object) -> object: ...

    def f(order: Order) -> int:
        return pick(order.HasField("crad"))  # E: invalid-lookup
    """
    write(folder, {"a.py": program})
    assert places(mypy(folder, "a.py")) == marks(folder, "plugin")


def test_a_hash_that_is_patched_in_on_import(project):
    folder = project()
    use = "from shop_pb2 import Order\nseen = {}\nseen[Order()] = 1\n"
    patch = "from shop_pb2 import Order\nOrder.__hash__ = lambda self: 1  # type: ignore\n"
    files = {"sdk/__init__.py": patch, "sdk/inner.py": use, "app/__init__.py": "", "app/patches.py": patch}
    files |= {"app/a.py": f"import sdk.inner\n{use}", "app/b.py": f"from . import patches\n{use}"}
    write(folder, {**files, "alone.py": use})
    assert places(ours(mypy(folder, "alone.py", "app", "sdk"))) == [("alone.py", 3, "wrong-api")]


def test_the_type_of_a_number_in_the_stubs_of_mypy_protobuf(project):
    folder = project("mypy-protobuf")
    user = """
        from shop_pb2 import Order, Status

        def f(number: int) -> Order:
            convert = Order.Line.Unit.ValueType
            first = Order.Line(unit=convert(number))
            Status(number)
            return Order(status=Status.ValueType(number), history=[Status.V(1)], first=first)
    """
    write(folder, {"a.py": user})
    assert {error.line for error in mypy(folder, "a.py")} == {6}


def test_a_stub_only_package(project):
    folder = project("mypy-protobuf")
    program = """
    from shop.shop_pb2 import Order

    def f(order: Order) -> str:
        if order.WhichOneof("payment") == "crad":  # E: impossible-case
            return ""
        return order.email if order.HasField("phone") else ""  # E: wrong-arm
    """
    write(folder, {"a.py": program, "typings/shop/__init__.pyi": ""})
    (folder / "shop_pb2.pyi").rename(folder / "typings/shop/shop_pb2.pyi")
    assert places(mypy(folder, "a.py", config="mypy_path = typings")) == marks(folder, "plugin")


def test_stubs_in_a_folder_of_their_own(project):
    folder = project()
    write(folder, {"a.py": MISTAKE, "typings/empty.pyi": ""})
    (folder / "shop_pb2.pyi").rename(folder / "typings/shop_pb2.pyi")
    assert places(mypy(folder, "a.py", config="mypy_path = typings")) == [("a.py", 4, "impossible-case")]


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", b"x = pool.AddSerializedFile(b'\\n\\xff')", b"x = '"])
def test_an_unreadable_schema_is_reported_once_in_each_module(project, damage):
    """Or a warm run would pass once the first module has stopped using it."""
    folder = project()
    write(
        folder, {"a.py": MISTAKE + MISTAKE.replace("def f", "def g"), "b.py": MISTAKE, "shop_pb2.py": damage}
    )
    assert places(mypy(folder, "a.py", "b.py")) == [(name, 1, "missing-schema") for name in ("a.py", "b.py")]


def test_case_of_is_a_guard(tmp_path):
    schema = """
    syntax = "proto2";
    package onnx;
    message TensorShapeProto {
      message Dimension { oneof value { int64 dim_value = 1; string dim_param = 2; } }
    }
    """
    program = """
    from casewise.enums.onnx import ValueCase
    from shape_pb2 import TensorShapeProto

    def f(dim: TensorShapeProto.Dimension) -> object:
        case = ValueCase.of(dim)
        if case is ValueCase.DIM_PARAM:
            return dim.dim_value  # E: wrong-arm
        if dim.HasField("dim_param"):  # E: redundant-case
            return None
        return dim.dim_param if case.name == "DIM_VALUE" else None  # E: wrong-arm
    """
    write(tmp_path, {"shape.proto": schema, "a.py": program})
    protoc(tmp_path, "shape.proto")
    assert places(ours(mypy(tmp_path, "a.py"))) == marks(tmp_path, "plugin")
