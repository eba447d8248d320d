"""Attributes that a Python enum, or a member of one, is sure not to have.

Code can add attributes to either at any time, and some of that code we do not see. So only a name that is
plainly meant as something else counts: as a member, as `name` or `value`, or as a method of the value.
"""

from __future__ import annotations

import builtins
from collections.abc import Iterator

from mypy.nodes import MemberExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.kinds import is_no_member_here
from casewise.analysis.trust import is_in_doubt
from casewise.model.operations import LookUpEnum, Operation, Unsupported
from casewise.model.values import ClassOf, Instance, Member, Plain, Typed, kind_of, sole
from casewise.schema.enums import PythonEnum
from casewise.spelling import did_you_mean, is_typo_of
from casewise.syntax.usage import call_of

_OF_EVERY_MEMBER = ("name", "value")
_OF_A_DICT = ("keys", "values", "items", "get")
_ANSWERING_ANY_NAME = ("__getattr__", "__getattribute__")
_SETTING_ATTRIBUTES = ("__new__", "__init__")


def missing_attributes(site: MemberExpr, analysis: Analysis) -> Iterator[Operation]:
    owner = sole(analysis.resolve(site.expr))
    enum = analysis.driver.schema(owner.type) if isinstance(owner, Typed) else None
    if not isinstance(enum, PythonEnum) or site.name in enum.members or site.name in enum.defines:
        return
    # A generated Java enum has its own attributes, which its library checks.
    if "java" in enum.traits or enum.is_decorated or site in analysis.index.stores:
        return
    if isinstance(owner, ClassOf) and enum.class_defines.isdisjoint((site.name, *_ANSWERING_ANY_NAME)):
        yield from _of_class(site, enum)
    elif isinstance(owner, Instance | Member) and enum.defines.isdisjoint(_ANSWERING_ANY_NAME):
        yield from _of_member(site, enum, analysis)


def _of_class(site: MemberExpr, enum: PythonEnum) -> Iterator[Operation]:
    name = site.name
    if name.startswith("_") or name == "mro" or _is_inherited(name, enum):
        return
    if name in _OF_EVERY_MEMBER:
        yield Unsupported(
            site, f'This is the class {enum.name}, and only a member has "{name}"', *_raising(name)
        )
    elif name in _OF_A_DICT:
        complaint = f'Enum {enum.name} has no "{name}"; loop over it, or use its __members__'
        yield Unsupported(site, complaint, *_raising(name))
    elif _is_spelled_as_a_member(name, enum):
        yield LookUpEnum(site, enum, "attribute", name, enum.members, "AttributeError")


def _is_spelled_as_a_member(name: str, enum: PythonEnum) -> bool:
    is_in_their_style = name[0].isupper() and any(own.isupper() == name.isupper() for own in enum.members)
    return is_in_their_style or any(
        own.lower() == name.lower() or is_typo_of(name, own) for own in enum.members
    )


def _of_member(site: MemberExpr, enum: PythonEnum, analysis: Analysis) -> Iterator[Operation]:
    name, start = site.name, f"A member of {enum.name} has no"
    if name in _OF_EVERY_MEMBER:
        yield from _of_name_or_value(site, enum, analysis)
        return
    if name.startswith("_") or _is_inherited(name, enum) or not enum.defines.isdisjoint(_SETTING_ATTRIBUTES):
        return
    if any(is_typo_of(name, own) for own in _OF_EVERY_MEMBER):
        yield Unsupported(site, f'{start} "{name}"{did_you_mean(name, _OF_EVERY_MEMBER)}', *_raising(name))
        return
    is_of_its_value = all(isinstance(one, str | int) and hasattr(one, name) for one in enum.values.values())
    if is_of_its_value and not (
        is_in_doubt(site.expr, "str", analysis) or is_no_member_here(site.expr, analysis)
    ):
        yield Unsupported(site, f'{start} "{name}"; use its .value', *_raising(name))


def _of_name_or_value(site: MemberExpr, enum: PythonEnum, analysis: Analysis) -> Iterator[Operation]:
    """`mode.value()` and `mode.value.name`."""
    value = sole(analysis.resolve(site))
    plain = kind_of(value) if value else None
    if not isinstance(plain, Plain) or plain.kind not in ("str", "int"):
        return
    user = analysis.index.parent(site)
    start = f"The {site.name} of a member of {enum.name} is a plain {plain.kind}"
    if call := call_of(site, analysis.index):
        yield Unsupported(call, f"{start}, and cannot be called", "TypeError")
    elif isinstance(user, MemberExpr) and user.name in _OF_EVERY_MEMBER:
        yield Unsupported(user, f'{start}, and has no "{user.name}"', *_raising(user.name))


def _is_inherited(name: str, enum: PythonEnum) -> bool:
    return any(hasattr(getattr(builtins, mixin), name) for mixin in enum.traits & {"int", "str"})


def _raising(name: str) -> tuple[str, str]:
    return "AttributeError", name
