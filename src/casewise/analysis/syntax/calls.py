"""What calls do, as far as their names tell."""

import re

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr, Node

from casewise.schema.python_enums import last_name


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These change nothing, and what they give back is new.
_READING_FUNCTIONS = _words("""
    abs all any ascii bool bytes callable float format hasattr hash id int isinstance issubclass len print
    range repr round str sum type assert_never deepcopy MessageToDict MessageToJson MessageToString
""")
_READING_METHODS = _words("""
    WhichOneof HasField HasExtension ByteSize IsInitialized SerializeToString SerializePartialToString
    FindInitializationErrors Is TypeName ToDatetime ToTimedelta ToJsonString ToSeconds ToMilliseconds
    ToMicroseconds ToNanoseconds Name Value MessageToDict MessageToJson MessageToString deepcopy
    of valueOf forNumber getNumber ordinal toString equals compareTo assert_never
""")
_TEXT_METHODS = _words("format join startswith endswith lower upper strip lstrip rstrip split encode decode")
_LOG_METHODS = _words("debug info warn warning error exception critical fatal log")
# These change nothing, but what they give back may be, or hold, a part of what they were given.
_PASSING_FUNCTIONS = _words("""
    cast dict enumerate frozenset getattr iter list max min reversed set sorted tuple zip MappingProxyType
""")
_PASSING_METHODS = _words("get keys values items ListFields cast")
_COPYING_METHODS = _words("CopyFrom MergeFrom Pack")
_KEEPING_METHODS = _words("append appendleft add extend insert")
# Calling one of these on a submessage, or on a repeated field in it, makes its arm the one that is set.
SETTERS = _words("CopyFrom MergeFrom SetInParent Pack add append insert get_or_create")
GUARDS = _words("WhichOneof HasField of")
_EAGER = _words("all any dict extend frozenset join list max min next set sorted sum tuple update")
_ASSERTION = re.compile(r"_?assert(?!_?[rR]aises|Warns|Logs|_never)")
_LOGGER = re.compile(r"(^|_)(log|logging|warnings)$|logger$", re.IGNORECASE)
_SWALLOWER = re.compile(r"suppress|raises|ignore|catch|swallow|subtest|expect", re.IGNORECASE)


def callee_name(node: Node) -> str:
    return last_name(node.callee) if isinstance(node, CallExpr) else ""


def receiver(call: CallExpr) -> Expression | None:
    return call.callee.expr if isinstance(call.callee, MemberExpr) else None


def only_argument(call: CallExpr) -> Expression | None:
    return call.args[0] if len(call.args) == 1 and not call.arg_kinds[0].is_star() else None


def only_reads(call: CallExpr) -> bool:
    name = callee_name(call)
    if isinstance(call.callee, NameExpr):
        return name in _READING_FUNCTIONS or _is_standard_assertion(name)
    if name in _LOG_METHODS:
        owner = receiver(call)
        return owner is not None and bool(_LOGGER.search(last_name(owner) or callee_name(owner)))
    if name in _TEXT_METHODS:  # other classes have such methods too
        return isinstance(receiver(call), nodes.StrExpr) or all(
            isinstance(arg, nodes.StrExpr) for arg in call.args
        )
    return name in _READING_METHODS or _is_standard_assertion(name)


def changes_nothing(call: CallExpr) -> bool:
    passing = _PASSING_FUNCTIONS if isinstance(call.callee, NameExpr) else _PASSING_METHODS
    return callee_name(call) in passing or only_reads(call)


def copies_arguments(call: CallExpr) -> bool:
    return callee_name(call) in _COPYING_METHODS


def keeps_arguments(call: CallExpr) -> bool:
    """Whether it puts them, unchanged, in the container that it is called on."""
    return isinstance(call.callee, MemberExpr) and call.callee.name in _KEEPING_METHODS


def consumes_at_once(owner: Node) -> bool:
    """Whether the parent of a generator expression runs it on the spot."""
    return isinstance(owner, nodes.ListComprehension | nodes.SetComprehension) or callee_name(owner) in _EAGER


def is_assertion(node: Node) -> bool:
    return bool(_ASSERTION.match(callee_name(node)))


def swallows_errors(manager_name: str) -> bool:
    return bool(_SWALLOWER.search(manager_name))


def _is_standard_assertion(name: str) -> bool:
    return name.startswith(("assertEqual", "assertNot", "assertIn", "assertIs", "assertTrue", "assertFalse"))
