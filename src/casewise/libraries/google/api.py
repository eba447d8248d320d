"""The names that the runtime gives every message, container and enum."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


ASKS_CASE, ASKS_PRESENCE, CLEARS = "WhichOneof", "HasField", "ClearField"

READING = _names("""
    WhichOneof HasField HasExtension ByteSize IsInitialized SerializeToString SerializePartialToString
    FindInitializationErrors FromString UnknownFields
""")
HANDING_OUT = _names("ListFields")
# On a submessage, these make its arm the one that is set.
FILLING = _names("CopyFrom MergeFrom SetInParent ParseFromString MergeFromString")
EMPTYING = _names("Clear ClearField ClearExtension DiscardUnknownFields")
METHODS = READING | HANDING_OUT | FILLING | EMPTYING
OTHER_ATTRIBUTES = _names("DESCRIPTOR Extensions RegisterExtension")

_UNITS = ("JsonString", "Nanoseconds", "Microseconds", "Milliseconds", "Seconds")
_FROM_UNITS, _TO_UNITS = (frozenset(way + unit for unit in _UNITS) for way in ("From", "To"))
# The methods that the runtime adds to the well-known types: those that read, and those that fill.
WELL_KNOWN: dict[str, tuple[frozenset[str], frozenset[str]]] = {
    "google.protobuf.Any": (_names("Is TypeName Unpack"), _names("Pack")),
    "google.protobuf.Timestamp": (
        _TO_UNITS | {"ToDatetime"},
        _FROM_UNITS | {"FromDatetime", "GetCurrentTime"},
    ),
    "google.protobuf.Duration": (_TO_UNITS | {"ToTimedelta"}, _FROM_UNITS | {"FromTimedelta"}),
    "google.protobuf.FieldMask": (
        _names("ToJsonString IsValidForDescriptor MergeMessage"),
        _names("FromJsonString AllFieldsFromDescriptor CanonicalFormFromMask Union Intersect"),
    ),
    "google.protobuf.Struct": (
        _names("keys values items"),
        _names("update get_or_create_list get_or_create_struct"),
    ),
    "google.protobuf.ListValue": (_names("items"), _names("append extend add_struct add_list")),
}
# These do not show their owner to be a message.
LIKE_BUILTINS = _names("keys values items update append extend")
# These fill an argument instead: its position and its name.
FILLING_AN_ARGUMENT = {"Unpack": (0, "msg"), "MergeMessage": (1, "destination")}

CONTAINER_READING = _names("get keys values items index count GetEntryClass")
CONTAINER_FILLING = _names("add append insert get_or_create setdefault")
CONTAINER_CHANGING = _names("extend update MergeFrom remove pop popitem clear sort reverse")
CONTAINER_METHODS = CONTAINER_READING | CONTAINER_FILLING | CONTAINER_CHANGING

ENUM_METHODS = _names("Name Value keys values items")
ENUM_ATTRIBUTES = ENUM_METHODS | _names("DESCRIPTOR ValueType V")

_JSON, _TEXT = "google.protobuf.json_format", "google.protobuf.text_format"
MODULES = (_JSON, _TEXT, "google.protobuf.message")
FORMATTING = {
    *(f"{_JSON}.{name}" for name in ("MessageToDict", "MessageToJson")),
    *(f"{_TEXT}.{name}" for name in ("MessageToString", "MessageToBytes", "PrintMessage")),
}
# These fill their argument `message`, the second, and return it.
PARSING = {
    *(f"{_JSON}.{name}" for name in ("Parse", "ParseDict")),
    *(f"{_TEXT}.{name}" for name in ("Parse", "Merge", "ParseLines", "MergeLines")),
}

_WRAPPED = ("Double", "Float", "Int64", "UInt64", "Int32", "UInt32", "Bool", "String", "Bytes")
WRAPPERS = frozenset(f"google.protobuf.{name}Value" for name in _WRAPPED)
TIMESTAMP, DURATION, VALUE = (f"google.protobuf.{name}" for name in ("Timestamp", "Duration", "Value"))
STRUCT, LIST_VALUE, FIELD_MASK = (f"google.protobuf.{name}" for name in ("Struct", "ListValue", "FieldMask"))
# What some release of protobuf converts to each of these, even in an assignment.
CONVERTED = {
    TIMESTAMP: _names("datetime.datetime"),
    DURATION: _names("datetime.timedelta"),
    STRUCT: _names("dict itself"),
    LIST_VALUE: _names("list tuple set str bytes dict itself"),
}
# The stubs also promise `index` and `count`, which only the runtime in pure Python has.
LIST_METHODS = _names("append extend insert remove pop sort reverse clear MergeFrom")
MAP_METHODS = _names("get keys values items update pop popitem clear setdefault MergeFrom GetEntryClass")
DESCRIPTOR_ATTRIBUTES = _names("""
    name full_name file fields fields_by_name fields_by_number fields_by_camelcase_name nested_types
    nested_types_by_name enum_types enum_types_by_name enum_values_by_name extensions extensions_by_name
    extension_ranges oneofs oneofs_by_name containing_type is_extendable has_options syntax index options
""")
NULL_VALUE = "google.protobuf.NullValue"
TO_DICT, PARSE_DICT = f"{_JSON}.MessageToDict", f"{_JSON}.ParseDict"
# The kinds of value that each of these takes first.
TAKING = {
    **dict.fromkeys(("ParseFromString", "MergeFromString", "FromString"), ("bytes",)),
    **dict.fromkeys(_FROM_UNITS, ("int", "bool")),
    **dict.fromkeys(
        ("FromJsonString", f"{_JSON}.Parse", f"{_TEXT}.Parse", f"{_TEXT}.Merge"), ("str", "bytes")
    ),
    **dict.fromkeys(("Pack", *FORMATTING), ("message",)),
    "FromDatetime": ("datetime.datetime",),
    "FromTimedelta": ("datetime.timedelta",),
}
TAKING_ONE = (FILLING - {"SetInParent"}) | {ASKS_CASE, ASKS_PRESENCE, CLEARS}  # besides the message itself
