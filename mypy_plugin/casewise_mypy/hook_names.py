"""The names for which the plugin offers a hook: those of generated classes and enums, and what takes
a member.
"""

from collections.abc import Callable

HasSchema = Callable[[str], bool]  # true of an enum, a declared message, and a method of a generated client

# These matter only when they are given a member of an enum.
_TAKING_MEMBERS = {
    *(f"builtins.{owner}.{method}" for owner in ("str", "int") for method in ("__eq__", "__ne__")),
    *(f"builtins.{owner}.__contains__" for owner in ("tuple", "list", "set", "frozenset")),
    *(
        f"{owner}.{method}"
        for owner in ("builtins.dict", "typing.Mapping", "types.MappingProxyType")
        for method in ("__contains__", "__getitem__", "get")
    ),
}
# mypy calls a class method "valueOf of JavaEnum" where the class has an overloaded constructor, as `int` has.
_MIXED_IN = ("EnumTypeWrapper", " of JavaEnum", " of ProtobufEnum")
# Those of the libraries' `bases`. A program that uses none of them is spared importing the libraries.
DECLARING_PACKAGES = ("proto.", "protobuf.", "betterproto.", "betterproto2.")
DATACLASS_BASES = ("betterproto.Message", "betterproto2.Message")
_FORMATS = ("google.protobuf.json_format.", "google.protobuf.text_format.")


def is_generated(fullname: str) -> bool:
    return "_pb2." in fullname or "_pb2_grpc." in fullname


def needs_a_member(fullname: str) -> bool:
    return fullname in _TAKING_MEMBERS or fullname.rpartition(".")[2].startswith("assert")


def _wants_method(has_schema: HasSchema, fullname: str, owner: str) -> bool:
    return (
        is_generated(fullname)
        or needs_a_member(fullname)
        or fullname.endswith(_MIXED_IN)
        or has_schema(owner)
        or (owner.endswith("Client") and has_schema(fullname))
    )


def _wants_function(has_schema: HasSchema, fullname: str, owner: str) -> bool:
    return (
        is_generated(fullname)
        or has_schema(fullname)
        or fullname.startswith(_FORMATS)
        or fullname.endswith(".which_one_of")
    )


def _wants_attribute(has_schema: HasSchema, fullname: str, owner: str) -> bool:
    return is_generated(fullname) or owner == "enum.EnumMeta" or has_schema(owner)


WANTS = {
    "get_method_hook": _wants_method,
    "get_function_hook": _wants_function,
    "get_attribute_hook": _wants_attribute,
    "get_class_attribute_hook": _wants_attribute,
}
