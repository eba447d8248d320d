"""The names of betterproto and betterproto2."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each is a library to the rules, since they differ in what an unset arm does.
ANY_BETA = "betterproto"  # only what holds for every release
LAST_BETA = "betterproto 2.0.0b7"
SECOND = "betterproto2"

PACKAGES = (ANY_BETA, SECOND)
ONLY_IN_LAST_BETA = "betterproto.enum"
WELL_KNOWN = "betterproto.lib"  # generated code like any other

MESSAGE_BASES = _names("betterproto.Message betterproto2.Message")
ENUM_BASES = _names("betterproto.Enum betterproto.enum.Enum betterproto2.Enum betterproto2.enum_.Enum")
ASKS_CASE = _names("betterproto.which_one_of betterproto2.which_one_of")
ASKS_IF_SENT = "betterproto.serialized_on_wire"
VALIDATES = "__pydantic_fields__"  # an attribute of a class that pydantic constructs

READING = _names("SerializeToString dump to_dict to_json to_pydict is_set")
PARSING = _names("parse load FromString from_dict from_json from_pydict")
METHODS = READING | PARSING

ENUM_METHODS = _names("from_string try_value")
ENUM_ATTRIBUTES = _names("""
    name value proto_name betterproto_value_to_renamed_proto_names betterproto_renamed_proto_names_to_value
""")

CONTAINER_READING = _names("get keys values items index count copy")
CONTAINER_CHANGING = _names("append insert extend update setdefault remove pop popitem clear sort reverse")


def package_of(library: str) -> str:
    return library.partition(" ")[0]
