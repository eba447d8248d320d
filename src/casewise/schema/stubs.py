"""Recovers a descriptor from a mypy-protobuf stub, for packages that ship no `_pb2.py`.

Such a stub names each message's fields in `ClearField`, those with presence in `HasField`, and the
arms in the overloads of `WhichOneof`. It gives no numbers, so enums are left out.
"""

import ast
from collections.abc import Iterator

from google.protobuf.descriptor_pb2 import DescriptorProto, FeatureSet, FileDescriptorProto

from casewise.errors import CasewiseError
from casewise.schema.descriptors import parse_module, read_module


def descriptor_from_stub(path: str) -> FileDescriptorProto:
    stub = parse_module(read_module(path), path)
    try:
        messages = list(_messages(stub.body))
    except UnicodeError as error:  # a lone surrogate
        raise CasewiseError(f"{path}: the name of a field is no text") from error
    if not any(message.field or message.nested_type for message in messages):
        raise CasewiseError(f"{path}: names no fields, and there is no _pb2.py beside it")
    return FileDescriptorProto(syntax="editions", message_type=messages)


def _messages(body: list[ast.stmt]) -> Iterator[DescriptorProto]:
    for node in body:
        if isinstance(node, ast.ClassDef) and [_last_name(base) for base in node.bases] == ["Message"]:
            yield _message(node)


def _message(node: ast.ClassDef) -> DescriptorProto:
    aliases = {_last_name(item.target): item.value for item in node.body if isinstance(item, ast.AnnAssign)}
    methods = [item for item in node.body if isinstance(item, ast.FunctionDef)]
    properties = {method.name: method.returns for method in methods}

    def literals(annotation: ast.expr | None) -> Iterator[str]:
        pending, seen = [annotation], set()  # a damaged stub's aliases may form a circle
        for part in (part for one in pending if one for part in ast.walk(one)):
            if isinstance(part, ast.Constant) and isinstance(part.value, str):
                yield part.value
            elif isinstance(part, ast.Name) and part.id.startswith(("_Which", "_HasField", "_ClearField")):
                pending.append(None if part.id in seen else aliases.get(part.id))
                seen.add(part.id)

    def signatures(name: str) -> Iterator[tuple[str, ast.expr | None]]:
        for method in methods:
            if method.name == name:
                for parameter in method.args.posonlyargs + method.args.args:
                    yield from ((text, method.returns) for text in literals(parameter.annotation))

    oneofs = {name: list(literals(returns)) for name, returns in signatures("WhichOneof")}
    oneof_index = {arm: index for index, arms in enumerate(oneofs.values()) for arm in arms}
    present = dict(signatures("HasField"))
    message = DescriptorProto(name=node.name, nested_type=_messages(node.body))
    for name in oneofs:
        message.oneof_decl.add(name=name)
    for name in [*oneof_index, *(name for name, _ in signatures("ClearField") if name not in oneof_index)]:
        if name in oneofs:
            continue
        field = message.field.add(name=name, oneof_index=oneof_index.get(name))
        field.proto3_optional = oneofs.get(f"_{name}") == [name]
        if name not in present:
            field.options.features.field_presence = FeatureSet.IMPLICIT
        if name in properties:  # only messages and containers are read-only
            field.type = field.TYPE_MESSAGE
            field.label = field.LABEL_OPTIONAL if name in present else field.LABEL_REPEATED
    return message


def _last_name(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")
