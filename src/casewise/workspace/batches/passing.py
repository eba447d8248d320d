"""Passes the values of slots between a batch and the files outside it, through the ledger."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, partial
from hashlib import sha256
from itertools import starmap

from casewise.model.values import Ref
from casewise.project.checker import Checker
from casewise.project.gate import waking
from casewise.project.rounds import Change, Contribution, Others, Rounds, UnitId
from casewise.project.slots import Slot
from casewise.workspace.batches.ledger import Reader
from casewise.workspace.batches.plain import as_text, from_text

_BY_RULES = "!"  # starts the digest of a slot that rules have seen


class Passing(Others):
    def __init__(
        self, ledger: Reader, batch: Collection[str], swap: Callable[[list[Change]], list[Change]]
    ) -> None:
        self._ledger = ledger
        self._batch = batch
        self._swap = swap
        self._written: dict[str, dict[str, dict[UnitId, str]]] = {}  # by owner, then by slot
        self._slot_text = cache(_slot_text)
        self._as_text = cache(as_text)
        self._from_text = cache(from_text)

    def swap(self, own: list[Change]) -> list[Change]:
        return self._swap(own)

    def standing(self, slot: Slot) -> Mapping[UnitId, Contribution]:
        owner = slot.owner.path
        if owner not in self._written:
            by_slot = self._written.setdefault(owner, {})
            for path, slots in self._ledger.page("writes", owner).items():
                for text, contributions in slots.items() if path not in self._batch else ():
                    by_slot.setdefault(text, {}).update(
                        ((path, at), one) for at, one in enumerate(contributions)
                    )
        writers = self._written[owner] and self._written[owner].get(self._slot_text(slot))
        return {unit: self._from_text(text) for unit, text in writers.items()} if writers else {}

    def file(self, checker: Checker, paths: Iterable[str]) -> set[str]:
        """What these files have written and read. Gives those outside the batch that would see otherwise."""
        seen = cache(partial(self._seen, checker.rounds))
        changed: dict[str, set[str]] = defaultdict(set)  # the slots of each owner
        for path in paths:
            writes = self._writes_of(checker, path)
            reads: dict[str, dict[str, str]] = defaultdict(dict)
            for slot, by_rules in checker.reads(path).items():
                for ref in (slot.owner, *slot.ancestors):
                    reads[ref.path][self._slot_text(slot)] = seen(slot, by_rules)
            owners, former = {*writes, *reads}, self._ledger.page("owners", path)
            for owner in owners.union(former):
                old = self._ledger.page("writes", owner).get(path, {}) if owner in former else {}
                new = writes.get(owner, {})
                if new != old:
                    changed[owner].update(text for text in {*old, *new} if old.get(text) != new.get(text))
                    self._ledger.patches["writes", owner][path] = new or None
                if owner in reads or owner in former:
                    self._ledger.patches["reads", owner][path] = reads.get(owner)
            self._ledger.patches["owners", path] |= dict.fromkeys(former) | dict.fromkeys(owners, True)
        return {path for owner, slots in changed.items() for path in self._misled(owner, slots, seen)}

    def _writes_of(self, checker: Checker, path: str) -> dict[str, dict[str, list[str]]]:
        writes: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for unit in checker.units(path):
            for slot, contribution in checker.rounds.writes(unit):
                texts = writes[slot.owner.path].setdefault(self._slot_text(slot), [])
                if (text := self._as_text(contribution)) not in texts:
                    texts.append(text)
        return writes

    def _misled(self, owner: str, changed: set[str], seen: Callable[[Slot, bool], str]) -> Iterable[str]:
        @cache
        def differs(text: str, digest: str) -> bool:
            slot = _slot_from(text, owner)
            sources = (self._slot_text(one) for one in slot.sources() if one.owner.path == owner)
            return not changed.isdisjoint(sources) and seen(slot, digest.startswith(_BY_RULES)) != digest

        for path, reads in self._ledger.page("reads", owner).items():
            if path not in self._batch and any(starmap(differs, reads.items())):
                yield path

    def _seen(self, rounds: Rounds, slot: Slot, by_rules: bool) -> str:
        history, final = rounds.history(slot), rounds.final(slot) if by_rules else waking(rounds.final(slot))
        is_blank = len(history) == 1 and not final
        digest = "" if is_blank else sha256(self._as_text((history, final)).encode()).hexdigest()[:24]
        return _BY_RULES * by_rules + digest


def _slot_text(slot: Slot) -> str:
    """For the page of its owner, where most need no path."""
    return as_text(slot) if slot.ancestors or slot.given else f"{slot.kind} {slot.owner.name} {slot.name}"


def _slot_from(text: str, owner: str) -> Slot:
    if text.startswith("["):
        slot: Slot = from_text(text)
        return slot
    kind, owner_name, name = text.split(" ", 2)
    return Slot(kind, Ref(owner, owner_name), name)  # type: ignore[arg-type]
