"""Enums from schemas, held against protoc's Java generator and real messages."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from casewise.enums.onnx import ValueCase
from casewise.runtime import OneofCase, ProtobufEnum
from generate.reflection import compare
from generate.support import PROTOS, write

CLASSIC = sorted(PROTOS.glob("*.proto"))
EDITIONS = sorted((PROTOS / "editions").glob("*.proto"))
JAVA_RUNTIME = Path(os.environ.get("PROTOBUF_JAR", "/usr/share/java/protobuf.jar"))  # where Debian puts it


def grpc_protoc(*arguments):
    subprocess.run([sys.executable, "-m", "grpc_tools.protoc", f"-I{PROTOS}", *arguments], check=True)


def java_from(schemas, folder):
    if not shutil.which("protoc"):
        pytest.skip("needs protoc on PATH, as that of grpcio-tools writes no Java")
    protoc = subprocess.run(["protoc", f"-I{PROTOS}", f"--java_out={folder}", *schemas], capture_output=True)
    if protoc.returncode and schemas == EDITIONS:
        pytest.skip("the protoc on PATH is older than edition 2024")
    assert protoc.returncode == 0, protoc.stderr
    return sorted(folder.rglob("*.java"))


def enums_declared_in(java_file):
    source = re.sub(r'"(?:\\.|[^"\\])*"|/\*.*?\*/|//[^\n]*', "", java_file.read_text(), flags=re.DOTALL)
    package = "".join(f"{name}." for name in re.findall(r"^package (\S+);", source, re.MULTILINE))
    scopes = []
    for token in re.finditer(r"\b(class|enum|interface) (\w+)[^{;]*\{|[{}]", source):
        scopes = scopes[:-1] if token[0] == "}" else [*scopes, token[2]]
        if token[1] == "enum":
            constants = re.findall(r"(\w+)\((?:-?\d+, )?(-?\d+)\)", source[token.end() :].partition(";")[0])
            yield package + "$".join(scopes), [(name, int(number)) for name, number in constants]


@pytest.mark.parametrize("schemas", [CLASSIC, EDITIONS], ids=["classic", "editions"])
def test_names_and_numbers_are_those_of_protocs_java(schemas, out, tmp_path):
    expected = dict(enum for file in java_from(schemas, tmp_path) for enum in enums_declared_in(file))
    out.generate(*schemas)
    numbers = {name: [member.value for member in enum] for name, enum in out.enums().items()}
    assert {
        name: list(zip(names, numbers[name], strict=True)) for name, names in out.constants().items()
    } == expected


def test_compiled_java_gives_the_same_enums_as_its_schema(jdk, new_output, tmp_path):
    if not JAVA_RUNTIME.exists():
        pytest.skip("needs protobuf's Java runtime; name its jar in PROTOBUF_JAR")
    sources = java_from(CLASSIC, tmp_path)
    javac = subprocess.run(
        ["javac", "-nowarn", "-cp", JAVA_RUNTIME, "-d", tmp_path, *sources], capture_output=True, text=True
    )
    if "RuntimeVersion" in javac.stderr:
        pytest.skip("the protoc on PATH is newer than protobuf's Java runtime")
    from_schema, from_classes = new_output(), new_output()
    from_schema.generate(*CLASSIC)
    assert "Not recovered" not in from_classes.generate(tmp_path)
    assert _facts(from_classes) == _facts(from_schema)
    assert compare(from_schema.enums(), [tmp_path, JAVA_RUNTIME])[0] == []


def _facts(output):
    return {
        name: (
            enum.__bases__[-1],
            repr(dict(enum.__members__)),
            vars(enum).get("_oneof_"),
            vars(enum).get("_closed_"),
        )
        for name, enum in output.enums().items()
    }


def test_every_form_of_a_schema_gives_the_same_package(new_output, tmp_path):
    pytest.importorskip("google.protobuf", minversion="6.32", reason="older releases lack edition 2024")
    grpc_protoc(f"--python_out={tmp_path}", *CLASSIC, *EDITIONS)
    grpc_protoc(f"-o{tmp_path / 'all.binpb'}", *CLASSIC, *EDITIONS)
    outputs = [new_output() for _ in range(3)]
    for output, source in zip(outputs, (PROTOS, tmp_path, tmp_path / "all.binpb"), strict=True):
        output.generate(source)
    assert outputs[0].files() == outputs[1].files() == outputs[2].files()
    assert {name for name in outputs[0].enums() if name.startswith("editions.")} == {
        "editions.NewStyleProto$Inside$KindCase",
        "editions.NewStyleProto$Tucked",
        "editions.OldStyle$Ajar",
        "editions.OldStyle$Shut",
        "editions.Outside$KindCase",
    }


def test_open_and_closed_enums_and_aliases(out):
    out.generate(*CLASSIC)
    color = out.module("shop.v1.awkwardnames2outerclass").Color
    assert issubclass(color, ProtobufEnum)
    assert [member.name for member in color] == ["COLOR_UNSET", "RED", "NEGATIVE", "FADED", "UNRECOGNIZED"]
    assert (color.CRIMSON, color.forNumber(5), color.forNumber(-1)) == (color.RED, color.RED, color.NEGATIVE)
    with pytest.raises(ValueError, match="unknown enum value"):
        color.UNRECOGNIZED.getNumber()
    state = out.module("com.example.legacy.order").State
    assert state.forNumber(-1).getNumber() == -1


def test_onnxs_schema_behaves_as_the_shipped_enum(out):
    onnx = pytest.importorskip("onnx")
    out.generate(Path(onnx.__file__).with_name("onnx.proto"), "--include", "Dimension.ValueCase")
    generated = out.module("onnx.onnx.tensorshapeproto.dimension").ValueCase
    assert issubclass(generated, OneofCase)
    assert (generated._java_class_, generated._oneof_) == (ValueCase._java_class_, ValueCase._oneof_)
    assert repr(generated.values()) == repr(ValueCase.values())
    assert generated.of(onnx.TensorShapeProto.Dimension(dim_param="n")) is generated.DIM_PARAM


def test_imports_are_found_from_the_root_of_the_tree_or_by_option(out, tmp_path):
    write(tmp_path / "src/a/b/base.proto", 'syntax = "proto3"; enum Base { ZERO = 0; }')
    user = 'syntax = "proto3"; import "a/b/base.proto"; message User { oneof kind { Base base = 1; } }'
    write(tmp_path / "src/a/c/grpc_tools/__init__.py", "raise SystemExit('imported')")
    out.generate(write(tmp_path / "src/a/c/one.proto", user))
    assert list(out.enums()) == ["One$User$KindCase"]
    elsewhere = write(tmp_path / "elsewhere/two.proto", user)
    assert "--proto-path" in out.refuse(elsewhere)
    out.generate(elsewhere, "-I", tmp_path / "src")
    assert list(out.enums()) == ["Two$User$KindCase"]


def test_variants_of_one_schema_in_a_folder(out, tmp_path):
    for name in "one", "two":
        write(tmp_path / f"{name}.proto", 'syntax = "proto3"; enum Same { ZERO = 0; }')
    out.generate(tmp_path)
    assert list(out.enums()) == ["One$Same", "Two$Same"]


def test_a_pb2_module_is_never_run(out, tmp_path):
    grpc_protoc(f"--python_out={tmp_path}", PROTOS / "named.proto")
    module = tmp_path / "named_pb2.py"
    module.write_bytes(b"\xef\xbb\xbfraise SystemExit\r\n" + module.read_bytes().replace(b"\n", b"\r\n"))
    out.generate(module)
    assert out.constants() == {"Chosen$Plain": ["ZERO", "UNRECOGNIZED"]}


def test_a_bad_schema_is_named_with_protocs_reason(out, tmp_path):
    printed = out.refuse(write(tmp_path / "bad.proto", 'syntax = "proto3"; enum E { A = 1 }'))
    assert "bad.proto: protoc cannot compile it" in printed
    assert 'Expected ";"' in printed
