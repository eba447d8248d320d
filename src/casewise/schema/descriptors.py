"""Finds and decodes the serialized descriptors in a `_pb2.py`."""

from __future__ import annotations

import ast
import re
import warnings
from importlib.util import decode_source
from typing import TYPE_CHECKING

from casewise.errors import CasewiseError

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto

MAX_MODULE_BYTES = 64 * 2**20

_GAP = r"(?:\s|\\\n|#.*+)*+"
_STRING = "|".join(
    rf"{quote}(?:[^\\{quote[0]}]++|\\[\s\S]|(?!{quote}){quote[0]})*+{quote}"
    for quote in ("'''", '"""', "'", '"')
)
# Parsing a whole module costs far more than matching the one literal. Comments and other strings are
# matched only to step over them. `_b("...")` is how protoc spelled bytes for Python 2.
_TOKEN = re.compile(
    rf"(?:AddSerializedFile{_GAP}\(|serialized_pb{_GAP}=){_GAP}(?:(?:_b)?\({_GAP})*+"
    rf"(?P<literal>(?:[bBrR]{{0,2}}(?:{_STRING}){_GAP})++)(?=[,)])|#.*+|{_STRING}|(?P<unclosed>['\"])"
)


def read_module(path: str) -> str:
    """The text of a `_pb2.py`."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_MODULE_BYTES + 1)
        if len(data) > MAX_MODULE_BYTES:
            raise CasewiseError(f"{path}: larger than the limit of {MAX_MODULE_BYTES // 2**20} MiB")
        return decode_source(data)
    except OSError as error:
        raise CasewiseError(f"{path}: {error.strerror}") from error
    except (SyntaxError, ValueError, LookupError) as error:
        raise CasewiseError(f"{path}: {error}") from error


def descriptors_in(source: str, path: str) -> list[FileDescriptorProto]:
    """Every descriptor in a module: none if it only re-exports, two if it serves two protobuf versions."""
    descriptors = []
    for token in _TOKEN.finditer(source):
        if token["unclosed"]:
            raise CasewiseError(f"{path}: a string is not closed; the file may be truncated")
        if token["literal"]:
            descriptors.append(_decode(token["literal"], path))
    return descriptors


def _decode(literal: str, path: str) -> FileDescriptorProto:
    # protobuf takes 20 ms to import, which code without schemas need not pay.
    from google.protobuf.descriptor_pb2 import FileDescriptorProto
    from google.protobuf.message import DecodeError

    try:
        with warnings.catch_warnings(action="ignore"):  # old protoc wrote escapes that Python now warns of
            value = ast.literal_eval(f"({literal}\n)")
        data = value.encode("latin-1") if isinstance(value, str) else value
        file = FileDescriptorProto.FromString(data)
    except (SyntaxError, ValueError, DecodeError) as error:
        raise CasewiseError(f"{path}: the serialized descriptor is corrupt") from error
    if not all(isinstance(name, str) for name in _names(file)):  # protobuf gives bytes for what is not UTF-8
        raise CasewiseError(f"{path}: the serialized descriptor is corrupt")
    return file


def _names(file: FileDescriptorProto) -> list[str]:
    names = [file.name, file.package, *file.dependency]
    messages, enums = list(file.message_type), list(file.enum_type)
    for message in messages:
        messages += message.nested_type
        enums += message.enum_type
        names += [message.name, *(oneof.name for oneof in message.oneof_decl)]
        for field in message.field:
            names += field.name, field.type_name
    return names + [enum.name for enum in enums] + [value.name for enum in enums for value in enum.value]
