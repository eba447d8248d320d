"""Finds mistyped fields on values of unknown type, where class statements declare the messages.

Such messages have no method that gives them away. So no type is guessed, and nothing follows from a guess but
one finding: a name that nothing defines, one slip away from a field of a message that fits all else.
"""

from __future__ import annotations

import datetime
from collections.abc import Iterator
from functools import cached_property

from mypy.nodes import AwaitExpr, CallExpr, DictExpr, Expression, MemberExpr, NameExpr

from casewise.analysis.engine import Analysis
from casewise.model.operations import Construct, Operation, ReadField
from casewise.model.values import NONE, SOMETHING, Instance, Typed, Value, Values
from casewise.project.guessing.evidence import Evidence, Gatherer
from casewise.project.guessing.lexicon import Lexicon, lexicons_for, methods_named
from casewise.project.identity import identity
from casewise.project.project import Project, question
from casewise.project.sources import library_method
from casewise.schema.protobuf import Message
from casewise.spelling import is_evident_typo_of
from casewise.syntax.shapes import method_name
from casewise.syntax.unit import Unit
from casewise.syntax.usage import call_of

_OF_PYTHON = {
    name for kind in (dict, list, set, str, int, datetime.datetime, Exception) for name in dir(kind)
}
# The support that a guess needs. Another object may well have `mode` where a message has `code`, and even
# more so `displayName`, `target_id` or `auto_model` for `display_name`, `target_ids` or `auto_mode`.
_FOR_SEVERAL_WORDS, _FOR_ONE_WORD, _FOR_A_VARIANT = 0, 2, 3
_FROM_ITS_ORIGIN = 2  # the field or the method that it came from gives that message
_MOST_CANDIDATES = 100


@question(())
def suspect_units(project: Project, path: str) -> tuple[int, ...]:
    """The positions of the units of a module that use a name close to a field's, or pass a dict."""
    lexicons = lexicons_for(project, path)
    module = project.module(path) if lexicons else None
    if module is None:
        return ()
    suspects = {name for name in module.index.names_used() if _meant_by(name, lexicons)}
    return tuple(
        at
        for at, unit in enumerate(module.index.units())
        if any(map(_has_a_dict, unit.calls))
        or any(type(node) is MemberExpr and node.name in suspects for node in unit.nodes)
    )


def _meant_by(word: str, lexicons: list[Lexicon]) -> list[str]:
    is_right = any(name in lexicon.holders for lexicon in lexicons for name in (word, f"{word}_"))
    if is_right or word in _OF_PYTHON or word.startswith("_") or word.isupper():
        return []
    return [name for lexicon in lexicons for name in lexicon.meant_by(word)]


def _has_a_dict(call: CallExpr) -> bool:
    return bool(method_name(call)) and any(isinstance(given, DictExpr) for given in call.args)


class Slips:
    def __init__(self, project: Project, analysis: Analysis, unit: Unit) -> None:
        self._project = project
        self._analysis = analysis
        self._unit = unit
        self._lexicons = lexicons_for(project, analysis.index.path)

    def operations(self) -> Iterator[Operation]:
        for node in self._unit.nodes:
            if isinstance(node, CallExpr) and _has_a_dict(node) and self._is_unknown(node.callee):
                yield from self._in_request(node)
            elif isinstance(node, MemberExpr) and (meant := _meant_by(node.name, self._lexicons)):
                is_open = self._is_unknown(node.expr) and not call_of(node, self._analysis.index)
                if is_open and methods_named(self._project, node.name) is None:
                    yield from self._of_attribute(node, meant)

    def _is_unknown(self, expr: Expression) -> bool:
        return {SOMETHING, NONE}.issuperset(self._analysis.resolve(expr))

    def _methods_named(self, call: CallExpr) -> list[Value]:
        """What libraries make of the methods of the checked code that have its name."""
        named = methods_named(self._project, method_name(call)) or ()
        return [method for ref in named if (method := library_method(self._project, ref))]

    def _in_request(self, call: CallExpr) -> Iterator[Operation]:
        """A mistyped key in `client.get({...})`, where the class of `client` is unknown.

        Every client with such a method must refuse the key, and one must take all the other keys.
        """
        resolver, refusals = self._analysis.resolver, []
        for method in self._methods_named(call):
            found = list(self._analysis.libraries.by_name[method.library].operations(call, method, resolver))
            refusals.append([one for one in found if isinstance(one, Construct) and _unknown_keys(one)])
        for built in (
            next((one for one in refusals if all(map(_has_only_slips, one))), ()) if all(refusals) else ()
        ):
            if all(any(_unknown_keys(built) <= _unknown_keys(one) for one in other) for other in refusals):
                yield Construct(call, built.message, [one for one in built.arguments if not one.field], True)

    def _of_attribute(self, site: MemberExpr, meant: list[str]) -> Iterator[Operation]:
        evidence = self._evidence.found[identity(site.expr, self._analysis)]
        ids = [
            (name, one)
            for name in meant
            for lexicon in self._lexicons
            for one in lexicon.holders.get(name, ())
        ]
        fits = []
        for name, type_id in ids if len(ids) <= _MOST_CANDIDATES else ():
            if isinstance(message := self._analysis.driver.schema(type_id), Message):
                support = self._support(site, name, message, evidence)
                fits += [(support, message)] if support >= self._needed(site.name, name) else []
        if fits:
            yield ReadField(site, max(fits, key=lambda fit: fit[0])[1], None)

    def _needed(self, word: str, meant: str) -> int:
        is_compound = "_" in meant.strip("_")
        is_camel_case = is_compound and "_" not in word and not word.islower()
        is_plural = word.removesuffix("s") == meant.removesuffix("s")
        is_worded = all(any(part in one.words for one in self._lexicons) for part in word.split("_"))
        if is_camel_case or is_plural or is_worded or word == meant.replace("_", ""):
            return _FOR_A_VARIANT
        return _FOR_SEVERAL_WORDS if is_compound else _FOR_ONE_WORD

    @cached_property
    def _evidence(self) -> Gatherer:
        gatherer = Gatherer(self._analysis)
        gatherer.gather(self._unit)
        return gatherer

    def _support(self, site: MemberExpr, meant: str, message: Message, evidence: Evidence) -> int:
        """How much else points at this message; negative if something rules it out."""
        others = {name for name in evidence.attributes if name != site.name and not name.startswith("_")}
        others -= self._analysis.libraries.probes
        if not all(name in message.fields or f"{name}_" in message.fields for name in others):
            return -1
        support = sum(1 + ("_" in name) for name in others)
        held = message.fields[meant].type
        if isinstance(held, Message) and not message.fields[meant].repeated:
            inner = (name for outer, name in evidence.inner_attributes if outer == site.name)
            support += 2 * any(name in held.fields for name in inner)
        origins = (
            *self._held_by(evidence.route[-1] if evidence.route else ""),
            *self._results_for(site.expr),
        )
        return support + _FROM_ITS_ORIGIN * any(
            isinstance(one, Typed) and one.type == message.id for one in origins
        )

    def _held_by(self, name: str) -> Iterator[Value]:
        """What the fields of a name hold."""
        holders = [one for lexicon in self._lexicons for one in lexicon.holders.get(name, ())]
        for holder in holders[:_MOST_CANDIDATES]:
            message = self._analysis.driver.schema(holder)
            if isinstance(message, Message) and (held := message.fields[name].type):
                yield Instance(held.id)

    def _results_for(self, owner: Expression) -> Values:
        """What a local holds if it comes from a client's method, going by the name of that."""
        analysis = self._analysis
        if not isinstance(owner, NameExpr) or owner not in analysis.index.variables:
            return ()
        found: list[Value] = []
        for binding in analysis.reaching.seen_by(owner).bindings:
            call = binding.value.expr if isinstance(binding.value, AwaitExpr) else binding.value
            for method in self._methods_named(call) if isinstance(call, CallExpr) else ():
                assert isinstance(call, CallExpr)
                result = analysis.resolver.semantics(method).call(method, call, analysis.resolver)
                found += analysis.resolver.follow(result, binding.route)
        return tuple(found)


def _unknown_keys(built: Construct) -> set[str]:
    return {one.name for one in built.arguments if one.field is None}


def _has_only_slips(built: Construct) -> bool:
    return all(
        any(is_evident_typo_of(key, name) for name in built.message.fields) for key in _unknown_keys(built)
    )
