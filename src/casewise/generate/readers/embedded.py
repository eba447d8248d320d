"""Names the oneof of a compiled case enum, from the descriptor that protoc embeds in the file's class."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from casewise.errors import CasewiseError
from casewise.generate.bytecode.classfile import MALFORMED, ClassFile
from casewise.generate.bytecode.instructions import code_of
from casewise.generate.model import EnumModel


def oneof_of(case: EnumModel, load: Callable[[str], ClassFile | None]) -> str:
    """The oneof's full name, or "" if there is no descriptor, as in code for the lite runtime."""
    with suppress(*MALFORMED):
        for holder in filter(None, map(load, _holders(case, load))):
            for described in _cases_in(holder):
                # Shading moves the package, so only the classes can be compared.
                if described.classes == case.classes and _arms(described) == _arms(case):
                    return described.oneof
    return ""


def _arms(case: EnumModel) -> list[tuple[str, int | None]]:
    return [(constant.name, constant.number) for constant in case.constants]


def _holders(case: EnumModel, load: Callable[[str], ClassFile | None]) -> Iterator[str]:
    """The classes from which the message takes its descriptor."""
    message = load(case.binary_name.rpartition("$")[0].replace(".", "/"))
    for method in message.methods.values() if message else ():
        if method.name == "getDescriptor":
            yield from (
                reference.owner for reference in code_of(method).operands("get_static", "invoke_static")
            )


@lru_cache(maxsize=1)
def _cases_in(holder: ClassFile) -> list[EnumModel]:
    from casewise.generate.readers import protobuf  # most jars need not pay for importing protobuf

    pieces = []  # the strings of the initializer's first array
    for operation, operand, _ in code_of(holder.methods["<clinit>", "()V"]).instructions.values():
        if operation == "push" and operand and isinstance(operand[0], str):
            pieces.append(operand[0])
        elif operation.startswith("invoke"):
            pieces.clear()  # the arguments of a version check
        elif operation == "store":
            break
    with suppress(CasewiseError):
        file = protobuf.parse_file("".join(pieces).encode("latin-1"), holder.name)
        return [enum for enum in protobuf.enums_in(file, holder.name) if enum.oneof]
    return []
