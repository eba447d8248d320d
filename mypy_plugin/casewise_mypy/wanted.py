"""The names for which the plugin offers a hook. Each hides the hooks of other plugins, so it claims few."""

from collections.abc import Callable

IsEnum = Callable[[str], bool]

_MESSAGE_METHODS = {
    "WhichOneof",
    "HasField",
    "ClearField",
    "Value",
    "Name",
    "__contains__",
    "__eq__",
    "__ne__",
}
_ENUM_METHODS = {
    "valueOf",
    "forNumber",
    "of",
    "getNumber",
    "ordinal",
    "toString",
    "equals",
    "__eq__",
    "__ne__",
}
_ENUM_ATTRIBUTES = {"name", "value", "__members__"}
ASSERTIONS = {"assertEqual", "assertNotEqual", "assertIn", "assertNotIn", "assertIs", "assertIsNot"}
# mypy names a class method in this way where the class has an overloaded constructor, as `int` and `str` do.
_OF_MIXINS = {
    *("Value of _EnumTypeWrapper", "Name of _EnumTypeWrapper", "Value of EnumTypeWrapper"),
    *(
        "Name of EnumTypeWrapper",
        "valueOf of JavaEnum",
        "valueOf of ProtobufEnum",
        "forNumber of ProtobufEnum",
    ),
}
# These matter only when they are given a member of an enum.
TAKING_MEMBERS = {
    *(f"builtins.{owner}.{method}" for owner in ("str", "int") for method in ("__eq__", "__ne__")),
    *(f"builtins.{owner}.__contains__" for owner in ("tuple", "list", "set", "frozenset")),
    *(
        f"{owner}.{method}"
        for owner in ("builtins.dict", "typing.Mapping", "types.MappingProxyType")
        for method in ("__contains__", "__getitem__", "get")
    ),
}


def _wants_method(is_enum: IsEnum, fullname: str, owner: str, name: str) -> bool:
    if "_pb2." in fullname:
        return name in _MESSAGE_METHODS
    return (
        fullname in TAKING_MEMBERS
        or fullname in _OF_MIXINS
        or name in ASSERTIONS
        or (name in _ENUM_METHODS and is_enum(owner))
    )


def _wants_function(is_enum: IsEnum, fullname: str, owner: str, name: str) -> bool:
    return "_pb2." in fullname or is_enum(fullname)


def _wants_attribute(is_enum: IsEnum, fullname: str, owner: str, name: str) -> bool:
    if "_pb2." in fullname:  # mypy-protobuf declares an enum's constants in its metaclass
        return not name.endswith(("_FIELD_NUMBER", "__")) or owner.endswith("TypeWrapper")
    return name in _ENUM_ATTRIBUTES and (owner == "enum.EnumMeta" or is_enum(owner))


def _wants_class_attribute(is_enum: IsEnum, fullname: str, owner: str, name: str) -> bool:
    return "_pb2." in fullname or is_enum(owner)


WANTS = {
    "get_method_hook": _wants_method,
    "get_function_hook": _wants_function,
    "get_attribute_hook": _wants_attribute,
    "get_class_attribute_hook": _wants_class_attribute,
}
