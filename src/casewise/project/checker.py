"""Checks the files of a project: first the rounds that carry values across calls, then the rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple, cast

from mypy.nodes import Node

from casewise.analysis.engine import Analysis
from casewise.analysis.operations import sites_in
from casewise.errors import CasewiseError, SourceError, describe_crash
from casewise.model.findings import Finding, Tally
from casewise.model.values import Values
from casewise.project.gate import is_awake, meets_tracked_values
from casewise.project.guessing.slips import Slips, suspect_units
from casewise.project.memo import Key
from casewise.project.outside import with_outside
from casewise.project.placing import placed
from casewise.project.project import Insight, Layout, Project
from casewise.project.rounds import Others, Outcome, Rounds, UnitId
from casewise.project.schema_imports import missing_names, schema_imports, summary_of_imports
from casewise.project.slots import Slot, SlotReader
from casewise.project.tally import gives_schemas, tally
from casewise.project.writes import writes_of
from casewise.rules import CODES, UNUSED_IGNORE
from casewise.rules.runner import Reported, Rules
from casewise.syntax.parsing import UnsupportedMypy
from casewise.syntax.spans import Span

Progress = Callable[[Sequence[str]], Iterable[str]]


class _Result(NamedTuple):
    findings: list[Finding]
    reads: dict[Slot, Values]  # by the rules
    at_the_gate: dict[Slot, Values]


class Checker:
    def __init__(
        self,
        project: Project,
        codes_for: Callable[[str], Sequence[str]],
        paths: Iterable[str],
        others: Others,
        *,
        gate: bool = True,
    ) -> None:
        """With `gate`, rules skip the functions in which the resolver meets no message and no enum."""
        self.rounds = Rounds(self._run_unit, others)
        self._project = project
        self._codes_for = codes_for
        self._gate = gate
        self._unit_counts: dict[str, int] = {}
        self._failures: dict[str, Finding] = {}
        self._results: dict[str, _Result] = {}
        self._latest = ""
        self._edited = set(paths)
        self._is_settled = False
        self._stale: set[UnitId] = set()
        self._quiet: dict[UnitId, dict[Slot, Values]] = {}  # units with no report, and what they read
        self._schemas: dict[str, set[Key]] = defaultdict(set)  # the questions by which rules got them

    def change(self, paths: Sequence[str], layout: Layout | None) -> None:
        affected = self._project.change(paths, layout)
        checked = self._project.layout.checked
        self._edited.update(paths, set(checked).symmetric_difference(self._unit_counts) if layout else ())
        for stage, path, unit in cast("set[tuple[str, str, UnitId | None]]", affected):
            self._results.pop(path, None)
            if stage == "rounds":
                self._edited.add(path)
                self._stale.update([unit] if unit else ())
            elif unit:
                self._quiet.pop(unit, None)

    def findings(self, path: str) -> list[Finding]:
        self.settle()
        if path in self._failures:
            return [self._failures[path]]
        if path not in self._results:
            result = _Result([], {}, {})
            self._project.make_room()
            try:
                with self._project.memo.reading(("rules", path, None)):
                    result.findings.extend(self._run_rules(path, result.reads, result.at_the_gate))
            except Exception as error:
                result.findings.append(failure(path, error))
            self._results[path] = result
        return self._results[path].findings

    def settle(self, progress: Progress = iter) -> None:
        if self._is_settled and not self._edited:
            return
        self._is_settled = True
        paths, self._edited = sorted(self._edited), set()
        old = {(path, at) for path in paths for at in range(self._unit_counts.pop(path, 0))}
        intact = {unit for unit in old - self._stale if unit[0] not in self._failures}
        self._stale = set()
        units, slots = self.rounds.settle(
            (unit for path in progress(paths) for unit in self._units_of(path) if unit not in intact),
            ((path, at) for path, at in old if at >= self._unit_counts.get(path, 0)),
        )
        for path in {*paths, *(path for path, _ in units)}:
            self._results.pop(path, None)
        for path, result in list(self._results.items()):
            seen = result.at_the_gate | result.reads
            if any(self.rounds.final(slot) != seen[slot] for slot in slots.intersection(seen)):
                del self._results[path]

    def tally(self, path: str) -> Tally:
        """The schemas that a file has been checked against."""
        if any(finding.code == "syntax" for finding in self.findings(path)):
            return Tally()
        with self._project.memo.reading(("rules", path, None)):
            return tally(self._project, path, self._schemas.get(path, ()))

    def dispose(self) -> None:
        """Breaks its cycle, so that it is freed without a collection."""
        vars(self).clear()

    def reads(self, path: str) -> dict[Slot, bool]:
        """The slots that its findings rest on. True for those that rules saw, and not the gate alone."""
        by_rounds = (slot for unit in self.units(path) for slot in self.rounds.reads(unit))
        by_rules = self._results[path].reads if path in self._results else ()
        return dict.fromkeys(by_rounds, False) | dict.fromkeys(by_rules, True)

    def units(self, path: str) -> list[UnitId]:
        return [(path, at) for at in range(self._unit_counts.get(path, 0))]

    def final_slots(self) -> SlotReader:
        self.settle()
        return with_outside(self._project, self.rounds.final)

    def _units_of(self, path: str) -> list[UnitId]:
        project = self._project
        self._failures.pop(path, None)
        project.make_room()
        if path not in project.layout.checked:
            return []
        self._unit_counts[path] = 0
        try:
            with project.memo.reading(("rounds", path, None)):
                self._unit_counts[path] = len(project.parsed(path).index.units())
            summary_of_imports(project, path)  # while the tree is at hand
        except Exception as error:
            self._failures[path] = failure(path, error)
        return self.units(path)

    def _run_unit(self, unit_id: UnitId, slots: SlotReader) -> Outcome:
        project, (path, position) = self._project, unit_id
        if path != self._latest:
            self._latest = path
            project.make_room()
        try:
            with project.memo.reading(("rounds", path, unit_id)):
                module = project.parsed(path)
                unit = module.index.unit_at(position)
                analysis = project.analysis(module, Insight(with_outside(project, slots)))
                writes = writes_of(unit, analysis, project, to_callees=True)
                return Outcome(writes, meets_tracked_values(unit, analysis))
        except Exception as error:
            self._failures[path] = failure(path, error)
            return Outcome({}, False)

    def _run_rules(
        self, path: str, reads: dict[Slot, Values], at_the_gate: dict[Slot, Values]
    ) -> list[Finding]:
        def read(slot: Slot) -> Values:
            return reads.setdefault(slot, self.rounds.final(slot))

        def peek(slot: Slot) -> Values:
            return at_the_gate.setdefault(slot, self.rounds.final(slot))

        project = self._project
        positions = range(self._unit_counts[path])
        awake = [at for at in positions if not self._gate or is_awake(self.rounds.last_run((path, at)), peek)]
        codes, suspects = self._codes_for(path), suspect_units(project, path)
        is_idle = not awake and not suspects
        if is_idle and not summary_of_imports(project, path).has_problems and UNUSED_IGNORE not in codes:
            return []
        rules = _rules(tuple(codes))
        module = project.parsed(path)
        analysis = project.analysis(module)
        units = module.index.units()
        imports = (*schema_imports(units, analysis, project), *missing_names(units, analysis, project))
        reported = list(rules.on(imports, analysis))
        for at in awake:
            seen = self._quiet.get((path, at))
            if seen is None or any(read(slot) != values for slot, values in seen.items()):
                reported += self._rules_in_unit((path, at), rules, read)
        for unit in map(module.index.unit_at, suspects):
            analysis = project.analysis(module, Insight(with_outside(project, read), guesses_in=unit))
            reported += map(_as_a_guess, rules.on(Slips(project, analysis, unit).operations(), analysis))
        return placed(path, reported, module, codes)

    def _rules_in_unit(self, unit_id: UnitId, rules: Rules, final: SlotReader) -> list[Reported]:
        project, (path, position) = self._project, unit_id
        seen: dict[Slot, Values] = {}
        self._quiet.pop(unit_id, None)
        with project.memo.reading(("rules", path, unit_id)) as frame:
            slots = with_outside(project, lambda slot: seen.setdefault(slot, final(slot)))
            module = project.parsed(path)
            unit = module.index.unit_at(position)
            analysis = project.analysis(module, Insight(slots, guesses_in=unit))
            found = ((node, one) for node in sites_in(unit, module.index) for one in rules.at(node, analysis))
            without_guesses = cache(lambda: project.analysis(module, Insight(slots)))
            reported = [_doubting_guesses(one, node, without_guesses) for node, one in found]
        self._schemas[path].update(filter(gives_schemas, frame.reads))
        if not reported:  # a report holds nodes and line numbers, which the next edit may outdate
            self._quiet[unit_id] = seen
        return reported


def _doubting_guesses(one: Reported, site: Node, without_guesses: Callable[[], Analysis]) -> Reported:
    """A mend stays evident only if the rules come to it without guessing a type."""
    if not any(mend.is_evident for mend in one.report.mends):
        return one
    sure = _rules((one.code,)).at(site, without_guesses())
    return one if any(other.report.mends == one.report.mends for other in sure) else _as_a_guess(one)


def _as_a_guess(one: Reported) -> Reported:
    mends = tuple(mend._replace(is_evident=False) for mend in one.report.mends)
    return one._replace(report=one.report._replace(mends=mends))


@cache
def _rules(codes: tuple[str, ...]) -> Rules:
    """A comment that hides a finding of a rule that is off is not unused, so to tell that, all rules run."""
    return Rules(CODES if UNUSED_IGNORE in codes else codes)


def failure(path: str, error: Exception) -> Finding:
    """Whatever goes wrong with one file, the others are still checked, and the run does not pass."""
    if isinstance(error, UnsupportedMypy | MemoryError):
        raise error
    line, column = (error.line, error.column) if isinstance(error, SourceError) else (1, 1)
    if isinstance(error, CasewiseError):
        cause = str(error).removeprefix(f"{path}: ")
    else:
        cause = "nested too deeply" if isinstance(error, RecursionError) else describe_crash(error)
    return Finding(path, Span(line, column, line, column + 1), "syntax", f"Cannot check this file: {cause}")
