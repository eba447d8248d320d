"""What is read from a `_pb2.py` agrees with protobuf's own runtime."""

import os
import random

import pytest
from google.protobuf import descriptor_pb2, struct_pb2
from google.protobuf.descriptor_pb2 import FileDescriptorProto

from casewise.errors import CasewiseError
from casewise.schema.descriptors import descriptors_in, read_module
from casewise.schema.finder import ModuleFinder
from casewise.schema.loader import SchemaLoader
from casewise.schema.protobuf import ProtoEnum
from casewise.schema.stubs import descriptor_from_stub
from support import PROTOC_PYTHON, run

ASK_THE_RUNTIME = """
import importlib, sys
pending = list(importlib.import_module(sys.argv[1]).DESCRIPTOR.message_types_by_name.values())
for message in pending:
    pending += message.nested_types
    for field in message.fields:
        oneof, enum = field.containing_oneof, field.enum_type
        print(field.full_name, field.has_presence, oneof and oneof.name, enum and enum.is_closed)
"""


def load(path):
    (schema,) = SchemaLoader(ModuleFinder([])).load(str(path))
    return schema


@pytest.mark.parametrize("module", ["shop_pb2", "legacy_pb2", "modern_pb2", "fleet_pb2"])
def test_presence_oneofs_and_closedness(project, module):
    folder = project(None)
    (folder / "ask.py").write_text(ASK_THE_RUNTIME)
    ours = [
        f"{message.full_name}.{name} {field.has_presence} {field.oneof and field.oneof.name} "
        f"{field.type.closed if isinstance(field.type, ProtoEnum) else None}"
        for message in load(folder / f"{module}.py").messages()
        for name, field in message.fields.items()
    ]
    assert sorted(ours) == sorted(run(folder, "ask", module, python=PROTOC_PYTHON).stdout.splitlines())


@pytest.mark.parametrize("module", [descriptor_pb2, struct_pb2])
def test_the_modules_that_ship_with_protobuf(module):
    for schema in SchemaLoader(ModuleFinder([])).load(module.__file__):
        assert {message.name for message in schema.proto.message_type} == set(
            module.DESCRIPTOR.message_types_by_name
        )


@pytest.mark.parametrize(
    "spelling",
    [
        "FileDescriptor(name='a', serialized_pb={bytes!r}, dependencies=[])",
        "FileDescriptor(serialized_pb=_b({text!a}))",
        "pool.AddSerializedFile(  # why\n    {head!r}\n    {tail!r},\n)",
        "'''AddSerializedFile(b'x')'''\n# AddSerializedFile(b'y')\npool.AddSerializedFile({bytes!r})",
    ],
)
def test_old_and_reformatted_modules(spelling):
    data = struct_pb2.DESCRIPTOR.serialized_pb
    source = spelling.format(bytes=data, text=data.decode("latin-1"), head=data[:9], tail=data[9:])
    assert descriptors_in(source, "a_pb2.py") == [descriptor_pb2.FileDescriptorProto.FromString(data)]


def test_a_damaged_module_gives_an_error_or_a_schema_that_can_be_used(project):
    folder = project(None)
    source, path = (folder / "shop_pb2.py").read_bytes(), folder / "damaged_pb2.py"
    start = source.index(b"AddSerializedFile")
    dice, outcomes = random.Random(0), set()
    for _ in range(int(os.environ.get("CASEWISE_EXAMPLES", "1500"))):
        damaged = bytearray(
            source[: dice.choice([len(source), len(source), dice.randrange(start, len(source))])]
        )
        for _ in range(dice.randint(1, 3)):
            damaged[dice.randrange(start, min(len(damaged), start + 2500) + 1) - 1] = dice.choice(
                b"0123x\\'(\n\xff"
            )
        path.write_bytes(damaged)
        loader = SchemaLoader(ModuleFinder([]))
        for schema in loader.load(str(path)):
            assert all(isinstance(name, str) for name in schema.names)
            for message in schema.messages():
                assert all(isinstance(name, str) for name in message.presence)
                assert all(
                    field.type is None or field.type.name is not None for field in message.fields.values()
                )
        assert all(cause.startswith(str(path)) for cause in loader.failures.values())
        outcomes.add(bool(loader.failures))
    assert outcomes == {True, False}


def test_an_unclosed_string_is_refused():
    with pytest.raises(CasewiseError, match="truncated"):
        descriptors_in("pool.AddSerializedFile(b'\\n" + "x" * 1_000_000, "a_pb2.py")


def test_a_blank_line_within_the_statement_that_holds_the_descriptor():
    data = struct_pb2.DESCRIPTOR.serialized_pb
    source = f"try:\n    pool.AddSerializedFile(\n\n{data!r})\n\nexcept TypeError:\n    pass\n"
    assert [file.name for file in descriptors_in(source, "a_pb2.py")] == ["google/protobuf/struct.proto"]


def test_only_a_real_star_import_forwards(project):
    folder = project(None)
    source = '"""\nfrom fleet_pb2 import *\n"""\nif True: from shop_pb2 \\\n  import*\n'
    (folder / "front_pb2.py").write_text(source)
    assert load(folder / "front_pb2.py").proto.name == "shop.proto"
    assert ModuleFinder([]).star_imported(source, str(folder / "a.py")) == [str(folder / "shop_pb2.py")]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_read(tmp_path):
    os.mkfifo(tmp_path / "a.py")
    with pytest.raises(CasewiseError, match=r"a\.py: not a regular file"):
        read_module(str(tmp_path / "a.py"))


@pytest.mark.parametrize(
    "data",
    [b"#\n#\n\xff", b'# coding: raw_unicode_escape\nx="\\ud800"', b"# coding: hex\n", b"# coding: no\n"],
)
def test_what_is_no_text_is_refused(tmp_path, data):
    (tmp_path / "a.py").write_bytes(data)
    with pytest.raises(CasewiseError, match=r"a\.py: "):
        read_module(str(tmp_path / "a.py"))


@pytest.mark.parametrize(
    "part",
    [
        {"service": [{"name": "BAD"}]},
        {"service": [{"name": "S", "method": [{"name": "M", "input_type": "BAD"}]}]},
        {"extension": [{"name": "BAD"}]},
        {"message_type": [{"name": "M", "field": [{"name": "a", "json_name": "BAD"}]}]},
    ],
)
def test_any_name_that_is_not_utf_8_is_refused(part):
    data = FileDescriptorProto(**part).SerializeToString().replace(b"BAD", b"\xff" * 3)
    with pytest.raises(CasewiseError, match="corrupt"):
        descriptors_in(f"pool.AddSerializedFile({data!r})", "a_pb2.py")


def test_a_damaged_stub(tmp_path):
    stub = """class M(Message):
    _ClearFieldArgType: TypeAlias = Literal["a", _ClearFieldArgType]
    def ClearField(self, field_name: _ClearFieldArgType) -> None: ...
"""
    (path := tmp_path / "a_pb2.pyi").write_text(stub)
    assert list(load(path).types["M"].fields) == ["a"]
    path.write_text(stub.replace('"a"', r'"\ud800"'))
    with pytest.raises(CasewiseError, match=r"a_pb2\.pyi: the name of a field"):
        descriptor_from_stub(str(path))


def test_a_module_of_too_many_lines_is_refused():
    with pytest.raises(CasewiseError, match=r"a_pb2\.py: more than the limit of 500,000 lines"):
        descriptors_in("x = 1\n" * 500_001 + "pool.AddSerializedFile(b'')", "a_pb2.py")
