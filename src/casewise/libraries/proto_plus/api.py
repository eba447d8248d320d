"""The names of proto-plus, and what it makes of the well-known types."""

from casewise.libraries.declaring import TYPES

NAME = "proto_plus"
RAW = "google"  # the library of the message inside a wrapper
EITHER = "proto_plus or raw"  # of a message that is wrapped or not, as a setting decides

MESSAGE_BASES = frozenset({"proto.Message", "proto.message.Message"})
ENUM_BASES = frozenset({"proto.Enum", "proto.enums.Enum"})

UNWRAPPED = "_pb"
CLASS_METHODS = frozenset(
    {"pb", "wrap", "serialize", "deserialize", "to_json", "from_json", "to_dict", "copy_from"}
)
OTHER_CLASS_ATTRIBUTES = frozenset({"meta", "mro"})
# A class that defines one of these may have any attribute, and take any keyword.
TAKING_OVER = frozenset({"__getattr__", "__getattribute__", "__setattr__", "__init__", "__new__"})

LIST_METHODS = frozenset(
    {"append", "extend", "insert", "remove", "pop", "sort", "reverse", "clear", "index", "count"}
)
MAP_METHODS = frozenset({"get", "keys", "values", "items", "update", "pop", "popitem", "clear", "setdefault"})

DATETIME, TIMEDELTA = "datetime.datetime", "datetime.timedelta"
_WRAPPED = {
    "float": "Double Float",
    "int": "Int64 UInt64 Int32 UInt32",
    "bool": "Bool",
    "str": "String",
    "bytes": "Bytes",
}
# The well-known types that are read as Python values, each with the kind of that; a `Value` may be any.
READ_AS = {
    **{f".google.protobuf.{name}Value": kind for kind, names in _WRAPPED.items() for name in names.split()},
    ".google.protobuf.Timestamp": DATETIME,
    ".google.protobuf.Duration": TIMEDELTA,
    ".google.protobuf.Struct": "dict",
    ".google.protobuf.ListValue": "list",
    ".google.protobuf.Value": "",
}
# These also take the string that JSON has for them.
FROM_TEXT = tuple(f".google.protobuf.{name}" for name in ("Timestamp", "Duration", "FieldMask"))
# These take whatever `int()` does.
WIDE_TYPES = frozenset(number for name, number in TYPES.items() if name.endswith("64"))
