"""Bad input gets an error that names it, and leaves the output alone."""

import os
import re
import struct
import subprocess
import sys

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from casewise.generate.model import MAX_CONSTANTS
from generate.support import HERE, PROTOS, write, write_jar


def fuzz(rounds, *samples):
    pytest.importorskip("resource")
    result = subprocess.run(
        [sys.executable, HERE / "fuzz.py", "1", str(rounds), *samples], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert 0 < int(re.match(r"\d+", result.stdout)[0]) < rounds


def test_fuzzed_class_files(classes):
    fuzz(600, *(path for path in sorted(classes.rglob("*$*.class")) if "State" not in path.name))


def test_fuzzed_jars(classes, tmp_path):
    name = "zoo/Values$Twins.class"
    fuzz(400, write_jar(tmp_path / "one.jar", {name: (classes / name).read_bytes()}))


def test_fuzzed_descriptors(tmp_path):
    outputs = [f"-o{tmp_path / 'set.binpb'}", f"--python_out={tmp_path}"]
    subprocess.run(
        [sys.executable, "-m", "grpc_tools.protoc", f"-I{PROTOS}", *outputs, *PROTOS.glob("*.proto")],
        check=True,
    )
    fuzz(500, *sorted(tmp_path.iterdir()))


def test_fuzzed_pages():
    fuzz(500, HERE / "pages" / "Signal.txt")


@pytest.mark.parametrize(
    "name", ["x.jar", "x.jmod", "x.class", "x.binpb", "x.html", "x_pb2.py", "x.proto", "x.exe"]
)
@pytest.mark.parametrize("content", [b"", b"\xca\xfe\xba\xbe\0\0\0\x3d\xff\xff"], ids=["empty", "junk"])
def test_a_file_that_is_not_what_its_name_says(out, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert name in out.refuse(tmp_path / name)


def test_a_missing_source_and_a_pipe(out, tmp_path):
    assert "gone.jar: no such file" in out.refuse(tmp_path / "gone.jar")
    os.mkfifo(tmp_path / "pipe.jar")
    assert "not a regular file" in out.refuse(tmp_path / "pipe.jar")
    assert "found no public enum" in out.refuse(tmp_path)


def test_truncated_jars_and_classes(zoo_jar, classes, out, tmp_path):
    out.generate(zoo_jar, "--include", "Twins")
    (tmp_path / "cut.jar").write_bytes(zoo_jar.read_bytes()[:-30])
    assert "cut.jar: cannot be unpacked" in out.refuse(tmp_path / "cut.jar")
    whole = (classes / "zoo/Values$Twins.class").read_bytes()
    for length in range(0, len(whole), 37):
        jar = write_jar(tmp_path / "inner.jar", {"zoo/Values$Twins.class": whole[:length]})
        assert "inner.jar!zoo/Values$Twins.class: not a valid class file" in out.refuse(jar)


def test_zip_bombs(out, tmp_path):
    bomb = write_jar(tmp_path / "bomb.jar", {f"E{n}.class": bytes(2**24) for n in range(5)})
    assert "bomb.jar: its classes expand to over the limit" in out.refuse(bomb)
    liar = tmp_path / "liar.jar"
    liar.write_bytes(bomb.read_bytes().replace(struct.pack("<I", 2**24), struct.pack("<I", 100)))
    assert "liar.jar!E0.class: cannot be unpacked" in out.refuse(liar)


@pytest.mark.parametrize("name", ["big.class", "big.html", "big.binpb", "big.proto", "big_pb2.py"])
def test_an_oversized_file(out, tmp_path, name):
    with open(tmp_path / name, "wb") as file:
        file.truncate(2**26 + 1)
    assert f"{name}: larger than the limit of {16 if name == 'big.html' else 64} MiB" in out.refuse(
        tmp_path / name
    )


def test_links_that_loop(out, tmp_path):
    write(tmp_path / "docs/Signal.txt", (HERE / "pages/Signal.txt").read_text())
    (tmp_path / "docs/up").symlink_to(tmp_path)
    (tmp_path / "self.jar").symlink_to(tmp_path / "self.jar")
    assert "1 enum with 3 constants" in out.generate(tmp_path)


def descriptor_set(path, names, package="p", enum="E"):
    values = [{"name": name, "number": number} for number, name in enumerate(names)]
    file = {"name": "f.proto", "package": package, "enum_type": [{"name": enum, "value": values}]}
    (path / "set.binpb").write_bytes(FileDescriptorSet(file=[file]).SerializeToString())
    return path / "set.binpb"


def test_huge_enums(out, tmp_path):
    names = [f"V{number}" for number in range(MAX_CONSTANTS + 1)]
    assert "more than the limit of 20000 constants" in out.refuse(descriptor_set(tmp_path, names))
    out.generate(descriptor_set(tmp_path, names[:3000]))
    assert out.module("p.f").E.forNumber(2999).name == "V2999"


def test_impossible_names(out, tmp_path):
    assert "two constants named 'A'" in out.refuse(descriptor_set(tmp_path, ["A", "A"]))
    assert "empty name" in out.refuse(descriptor_set(tmp_path, ["A"], package="../.."))
    assert "too long" in out.refuse(descriptor_set(tmp_path, ["A"], enum="E" * 300))


def test_text_from_an_input_stays_text(out, tmp_path):
    text = '/x"""\nraise SystemExit\\'
    out.generate(descriptor_set(tmp_path, [text], package=text, enum=text))
    assert out.constants() == {f"{text}.F${text}": [text]}
