"""Carries values from function to function, in rounds, and redoes only what an edit reaches.

In round 0 every slot is unknown. In each later round a slot holds what the units wrote to it in the round
before. So the outcome does not depend on the order of the work, and what is known in any round is true. Each
unit keeps its runs for all rounds, and each slot its history. After an edit only those that come out
otherwise are redone, and a value that a circle of calls would keep alive is pushed past the last round.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from casewise.model.values import Values
from casewise.project.slots import Slot, SlotReader, Writes, joined, passed_on

ROUNDS = 12

UnitId = tuple[str, int]  # a path, and the position among the units of the file


class Outcome(NamedTuple):
    writes: Writes
    is_awake: bool  # it has to do with a message or an enum, so rules may find something


class Run(NamedTuple):
    reads: dict[Slot, Values]
    outcome: Outcome


Timeline = list[tuple[int, Run]]  # each run, with the first round in which it holds
History = tuple[tuple[int, Values], ...]
Contribution = tuple[tuple[int, Values | None], ...]  # None while the unit does not write the slot
Change = tuple[Slot, UnitId, Contribution]

_ALWAYS_UNKNOWN: History = ((0, ()),)


class Others:
    """The checked files whose units are run elsewhere. Here there are none."""

    def standing(self, slot: Slot) -> Mapping[UnitId, Contribution]:
        """What those write to a slot that are not being run."""
        return {}

    def swap(self, own: list[Change]) -> list[Change]:
        """Tells those that are being run at the same time what has changed here, and gives their changes."""
        return []


class Rounds:
    def __init__(self, run_unit: Callable[[UnitId, SlotReader], Outcome], others: Others) -> None:
        self._run_unit = run_unit
        self._others = others
        self._timelines: dict[UnitId, Timeline] = {}
        self._contributions: dict[Slot, dict[UnitId, Contribution]] = defaultdict(dict)
        self._histories: dict[Slot, History] = {}
        self._final: dict[Slot, Values] = {}
        self._readers: dict[Slot, set[UnitId]] = defaultdict(set)
        # The reads of attributes that see the writes to a slot. Any other read sees its own slot alone.
        self._seen_through: dict[Slot, set[Slot]] = defaultdict(set)

    def settle(self, edited: Iterable[UnitId], removed: Iterable[UnitId]) -> tuple[set[UnitId], set[Slot]]:
        """Runs units anew, and then all that they reach.

        Gives the units and the slots that may have changed.
        """
        fresh = {unit: self._timeline(unit, []) for unit in edited}
        fresh |= {unit: [] for unit in removed if unit not in fresh}
        touched: set[UnitId] = set()
        changed: set[Slot] = set()
        while True:
            fresh = {unit: new for unit, new in fresh.items() if new != self._timelines.get(unit)}
            touched.update(fresh)
            changes = [change for unit, timeline in fresh.items() for change in self._replace(unit, timeline)]
            changes += self._others.swap(changes)
            if not changes:
                return touched, changed
            slots = self._take_in(changes)
            changed |= slots
            fresh = {
                unit: self._timeline(unit, [run for _, run in self._timelines[unit]])
                for unit in sorted(self._misled_readers(slots))
            }

    def reads(self, unit: UnitId) -> set[Slot]:
        return {slot for _, run in self._timelines.get(unit, ()) for slot in run.reads}

    def writes(self, unit: UnitId) -> Iterator[tuple[Slot, Contribution]]:
        for slot in {slot for _, run in self._timelines.get(unit, ()) for slot in run.outcome.writes}:
            yield slot, self._contributions[slot][unit]

    def last_run(self, unit: UnitId) -> Run:
        return self._timelines[unit][-1][1]

    def final(self, slot: Slot) -> Values:
        """All that a slot holds in the end, and not only what is carried on."""
        if slot not in self._final:
            last = (contribution[-1][1] for contribution in self._contributions_to(slot))
            self._final[slot] = joined(slot, [values for values in last if values is not None])
        return self._final[slot]

    def history(self, slot: Slot) -> History:
        if slot not in self._histories:
            contributions = self._contributions_to(slot)
            history = _ALWAYS_UNKNOWN
            if contributions or slot.given:
                for start in sorted({0, *(start for one in contributions for start, _ in one)}):
                    writes = [values for one in contributions if (values := _at(one, start)) is not None]
                    if (values := passed_on(slot, writes)) != history[-1][1]:
                        history += ((start + 1, values),)
            self._histories[slot] = history
        return self._histories[slot]

    def _timeline(self, unit: UnitId, known: list[Run]) -> Timeline:
        timeline: Timeline = []
        current: int | None = 0
        while current is not None and current < ROUNDS:
            run = self._run(unit, current, known)
            timeline.append((current, run))
            changes = (start for slot in run.reads for start, _ in self._histories[slot] if start > current)
            current = min(changes, default=None)
        return timeline

    def _run(self, unit: UnitId, current: int, known: list[Run]) -> Run:
        for run in known:
            if all(_at(self.history(slot), current) == values for slot, values in run.reads.items()):
                return run
        reads: dict[Slot, Values] = {}

        def read(slot: Slot) -> Values:
            if slot not in reads:
                reads[slot] = _at(self.history(slot), current) or ()
            return reads[slot]

        return Run(reads, self._run_unit(unit, read))

    def _replace(self, unit: UnitId, timeline: Timeline) -> Iterator[Change]:
        for slot in self.reads(unit):
            self._readers[slot].discard(unit)
        old = dict(self.writes(unit))
        self._timelines[unit] = timeline
        for slot in self.reads(unit):
            self._readers[slot].add(unit)
        for slot in set(old).union(*(run.outcome.writes for _, run in timeline)):
            contribution = tuple(_changes((start, run.outcome.writes.get(slot)) for start, run in timeline))
            if contribution != old.get(slot):
                yield slot, unit, contribution

    def _take_in(self, changes: list[Change]) -> set[Slot]:
        """Gives the slots whose reads see them."""
        for slot, unit, contribution in changes:
            if contribution:
                self._contributions[slot][unit] = contribution
            else:
                del self._contributions[slot][unit]
        written = {slot for slot, _, _ in changes}
        return written.union(*(self._seen_through.get(slot, ()) for slot in written))

    def _misled_readers(self, slots: set[Slot]) -> set[UnitId]:
        misled: set[UnitId] = set()
        for slot in slots:
            self._final.pop(slot, None)
            old = self._histories.pop(slot, None)
            if self._readers.get(slot) and old != self.history(slot):
                misled |= self._readers[slot]
        return misled

    def _contributions_to(self, slot: Slot) -> list[Contribution]:
        """Those that differ, in an order that does not depend on that of the work."""
        found: list[Contribution] = []
        for source in slot.sources():
            if source is not slot:
                self._seen_through[source].add(slot)
            writers = self._contributions.get(source, {})
            if standing := self._others.standing(source):
                writers = {**standing, **writers}
            found += map(writers.__getitem__, sorted(writers))
        return list(dict.fromkeys(found)) if len(found) > 1 else found


def _at(changes: Contribution | History, current: int) -> Values | None:
    for start, values in reversed(changes):
        if start <= current:
            return values
    return None


def _changes(entries: Iterable[tuple[int, Values | None]]) -> Iterator[tuple[int, Values | None]]:
    previous = None
    for start, values in entries:
        if values != previous:
            yield start, (previous := values)
