"""What the functions of the standard library do, by their full names."""

from casewise.model.operations import Role


def _in(module: str, names: str) -> set[str]:
    return {f"{module}.{name}" for name in names.split()}


def _typing(names: str) -> set[str]:
    return _in("typing", names) | _in("typing_extensions", names)


_LOGGING = ("logging", "absl.logging", "loguru", "structlog", "warnings")
MOCKS = ("unittest.mock.", "mock.")
MODULES = (
    *("builtins", "typing", "typing_extensions", "collections", "abc", "types", "copy", "functools"),
    *("dataclasses", "contextlib", "itertools", "time", "datetime", "json", "math", "os", "sys", "pprint"),
    *("uuid", "base64", "binascii", "pickle", "struct", "zlib", "gzip", "unittest", "mock", "pytest"),
    *_LOGGING,
)

CASTS = _typing("cast")
CLAIMING_HANDLED = _typing("assert_never")
STOPPING = {
    *CLAIMING_HANDLED,
    *_in("builtins", "exit quit"),
    *_in("os", "_exit abort"),
    *_in("pytest", "fail skip exit"),
    "sys.exit",
}
# These change nothing, but what they give back may be, or hold, a part of what they were given.
PASSING_ON = {
    *_in(
        "builtins", "dict enumerate frozenset getattr iter list max min reversed set sorted tuple zip super"
    ),
    *_in("itertools", "chain islice zip_longest product"),
    *CASTS,
    "types.MappingProxyType",
}
_READING = {
    *_in("builtins", "abs all any ascii bool bytes callable float format hasattr hash hex id int isinstance"),
    *_in("builtins", "issubclass len print range repr round str sum type chr ord divmod"),
    *_in("copy", "copy deepcopy"),
    *_in("json", "dumps loads"),
    *STOPPING,
}
_READING_MODULES = tuple(
    f"{module}." for module in (*_LOGGING, "time", "datetime", "math", "os.path", "pprint")
)

LOGGER, DATETIME, TIMEDELTA = "logging.Logger", "datetime.datetime", "datetime.timedelta"
JSON = "JSON"  # what `json.loads` gives, or any part of that
ENVIRONMENT = "os.environ"
READING_THE_ENVIRONMENT = ("os.getenv", "os.environ.get")
TEXT_FILE = "io.TextIOWrapper"
HARMLESS_TYPES = {"str", "bytes", "int", "float", "bool", DATETIME, TIMEDELTA, LOGGER, JSON, TEXT_FILE}
_GIVING_BYTES = {
    *(
        f"base64.{alphabet}{way}code"
        for alphabet in ("b16", "b32", "b64", "b85", "a85", "urlsafe_b64", "standard_b64")
        for way in ("en", "de")
    ),
    *_in("binascii", "hexlify unhexlify a2b_hex b2a_hex a2b_base64 b2a_base64"),
    *_in("zlib", "compress decompress"),
    *_in("gzip", "compress decompress"),
    *("os.urandom", "pickle.dumps", "struct.pack", "builtins.bytes.fromhex"),
}
RESULTS = {
    **{f"builtins.{kind}": kind for kind in ("str", "bytes", "int", "float", "bool")},
    **dict.fromkeys(_in("builtins", "len hash id ord"), "int"),
    **dict.fromkeys(_in("builtins", "repr ascii format hex chr") | {"json.dumps"}, "str"),
    **dict.fromkeys(_in("builtins", "all any callable hasattr isinstance issubclass"), "bool"),
    **dict.fromkeys(
        _in("time", "time monotonic perf_counter mktime") | _in("math", "sqrt log exp pow"), "float"
    ),
    **dict.fromkeys(_in("time", "time_ns monotonic_ns") | _in("math", "floor ceil") | {"os.getpid"}, "int"),
    **dict.fromkeys(
        _in(DATETIME, "now utcnow today fromtimestamp utcfromtimestamp fromisoformat strptime"), DATETIME
    ),
    **dict.fromkeys(("builtins.input", "os.getcwd", "time.strftime"), "str"),
    **dict.fromkeys(_in("uuid", "uuid1 uuid4 uuid5 UUID"), "uuid.UUID"),
    **dict.fromkeys(_GIVING_BYTES, "bytes"),
    DATETIME: DATETIME,
    TIMEDELTA: TIMEDELTA,
    **dict.fromkeys(("logging.getLogger", "logging.LoggerAdapter", "structlog.get_logger"), LOGGER),
}
_TEXT = (
    "format join lower upper strip lstrip rstrip replace title capitalize removeprefix removesuffix casefold"
)
METHOD_RESULTS = {
    **{("str", name): "str" for name in _TEXT.split()},
    ("str", "encode"): "bytes",
    **{("bytes", name): "str" for name in ("decode", "hex")},
    ("int", "to_bytes"): "bytes",
    ("bytes", "join"): "bytes",
    (DATETIME, "timestamp"): "float",
    (TIMEDELTA, "total_seconds"): "float",
    (JSON, "get"): JSON,
    (TEXT_FILE, "read"): "str",
    **{(DATETIME, name): "str" for name in ("isoformat", "strftime")},
    **{(DATETIME, name): DATETIME for name in ("replace", "astimezone")},
    **{(LOGGER, name): LOGGER for name in ("getChild", "bind")},
}


def only_reads(fullname: str) -> bool:
    is_exception = fullname.startswith("builtins.") and fullname.endswith(("Error", "Exception"))
    return fullname in _READING or fullname.startswith(_READING_MODULES) or is_exception


# The role in which each of these needs its first argument.
NEEDS: dict[str, Role] = {
    **dict.fromkeys(_in("builtins", "list tuple set sorted len enumerate iter dict"), "a collection"),
    **dict.fromkeys(_in("builtins", "int float range hex oct bin chr"), "a number"),
    **dict.fromkeys(_in("json", "dumps dump"), "JSON"),
}
