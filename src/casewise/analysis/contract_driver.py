"""The part of a driver that answers with contracts.

A driver only has to find a function, and keep the answers.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from casewise.analysis import (
    contracts,
    member_parameters,
    optional_values,
    private_messages,
    serializing,
    trust,
)
from casewise.analysis.case_contracts import case_contract_of
from casewise.model.contracts import CaseContract, Effects, NoneUse, Part, Told, Usage, ViewKey
from casewise.model.driver import Driver
from casewise.model.values import Ref

T = TypeVar("T")

# Each takes a function, an analysis of its module, and any further arguments.
CLAUSES: dict[str, Callable[..., Any]] = {
    reader.__name__: reader
    for reader in (
        *(contracts.stops, contracts.asserts, contracts.effects, contracts.told, case_contract_of),
        *(private_messages.builds, private_messages.usage, serializing.serializes),
        *(member_parameters.compared_plainly, member_parameters.used_as_members),
        contracts.fills,
        optional_values.none_use,
        trust.result_is_hearsay,
    )
}


class ContractDriver(Driver):
    @abstractmethod
    def clause(self, function: Ref, reader: Callable[..., T], *arguments: Hashable) -> T | None:
        """What one of `CLAUSES` gives for a function, if its body can be relied on."""

    def stops(self, function: Ref) -> bool:
        return bool(self.clause(function, contracts.stops))

    def asserts(self, function: Ref) -> bool:
        return bool(self.clause(function, contracts.asserts))

    def effects(self, function: Ref) -> Effects | None:
        return self.clause(function, contracts.effects)

    def fills(self, function: Ref, parameter: str) -> bool:
        return bool(self.clause(function, contracts.fills, parameter))

    def result_is_hearsay(self, function: Ref) -> bool:
        return bool(self.clause(function, trust.result_is_hearsay))

    def told(self, function: Ref) -> Told | None:
        return self.clause(function, contracts.told)

    def builds(self, function: Ref) -> bool:
        return bool(self.clause(function, private_messages.builds))

    def usage(self, function: Ref, parameter: str) -> Usage | None:
        return self.clause(function, private_messages.usage, parameter)

    def serializes(self, function: Ref, parameter: str) -> str | None:
        return self.clause(function, serializing.serializes, parameter)

    def compared_plainly(self, function: Ref) -> frozenset[str]:
        return self.clause(function, member_parameters.compared_plainly) or frozenset()

    def used_as_members(self, function: Ref) -> frozenset[str]:
        return self.clause(function, member_parameters.used_as_members) or frozenset()

    def none_use(self, function: Ref, parameter: str) -> NoneUse | None:
        return self.clause(function, optional_values.none_use, parameter)

    def case_contract(self, function: Ref, part: Part, view: ViewKey) -> CaseContract | None:
        return self.clause(function, case_contract_of, part, view)
