"""The random programs of test_soundness.py, spelled for betterproto and run on its two runtimes."""

import importlib
import inspect
import re
import sys
from collections import Counter
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings

from rules import test_soundness as google
from rules.callees import ARMS
from rules.dataclass_messages import GENERATORS, betterproto_packages
from rules.programs import programs
from support import write

MESSAGE = r"([\w.\[\]]+)"
FOR_BOTH = [
    (r"\bis None\b", "== ''"),
    (r"\bis not None\b", "!= ''"),
    (r"(case |, )None\b", r"\1''"),
    (rf"('\w+') in {MESSAGE}", r"\2.HasField(\1)"),
    (rf"{MESSAGE}\.HasField\('payment'\)", r"bool(\1.WhichOneof('payment'))"),
    (rf"{MESSAGE}\.HasField\(('gift_code'|arm)\)", r"(\1.WhichOneof('payment') == \2)"),
    (rf"^( *)kind = {MESSAGE}\.WhichOneof\('payment'\)$", r"\1kind, _ = which_one_of(\2, 'payment')"),
    (rf"{MESSAGE}\.WhichOneof\(([^()]*)\)", r"which_one_of(\1, \2)[0]"),
    (rf"{MESSAGE}\.(ClearField\('payment'\)|Clear\(\))", r"flags.edit(\1)"),
    (r"\.bank\.SetInParent\(\)", ".bank = Bank()"),
    (rf"log\.fills\('card'\); renumber\({MESSAGE}\.card\)", r"log.read(\1, 'card'); renumber(\1.card)"),
]
SPELLINGS = {
    "beta": [
        *FOR_BOTH,
        (rf"{MESSAGE}\.HasField\(([^()]*)\)", r"hasattr(\1, \2)"),
        (rf"{MESSAGE}\.ClearField\('\w+'\)", r"flags.edit(\1)"),
        (r"\.CopyFrom\(flags\.order\(\)\)", ".parse(bytes(flags.order()))"),
        (rf"\bcard = {MESSAGE}\.card$", r"card = getattr(\1, 'card', Card())"),
    ],
    "second": [
        *FOR_BOTH,
        (rf"{MESSAGE}\.HasField\('(\w+)'\)", r"(\1.\2 is not None)"),
        (r"\.ClearField\('(\w+)'\)", r".\1 = None"),
        (rf"{MESSAGE}\.CopyFrom\(flags\.order\(\)\)", r"flags.edit(\1)"),
    ],
}


class Flags(google.Flags):
    def __init__(self, seed, store):
        super().__init__(seed, store.Order)
        self.store = store

    def order(self, arm=...):
        arm = self.random.choice([*ARMS, None]) if arm is ... else arm
        values = {"card": self.store.Card(), "bank": self.store.Bank(), "gift_code": "g"}
        return self.order_class(**({arm: values[arm]} if arm else {}))

    def edit(self, message):
        if not isinstance(message, self.order_class):
            return super().edit(message)
        vars(message).update(vars(self.order()))
        return self.next()


class Log(google.Log):
    def read(self, message, arm):
        """A message of betterproto2 that holds two arms is spoilt already."""
        self._note_with_callers(("set" if arms_of(message) == [arm] else "unset", arm))

    def write(self, message, arm):
        self.read(message, arm)
        self._note("kept" if arms_of(message) in ([arm], []) else "cleared")


def arms_of(message):
    return [arm for arm in ARMS if getattr(message, arm, None) is not None]


def respelled(line, package):
    if "shop_pb2" in line:
        return (
            f"from {package}.store import Bank, Card, Order; from {GENERATORS[package]} import which_one_of"
        )
    for pattern, replacement in SPELLINGS[package]:
        line = re.sub(pattern, replacement, line)
    return line


def run_everywhere(source, store):
    log = Log()
    names = {"Flags": Flags, "Failure": google.Failure, "log": log}
    exec(compile(source, google.PROGRAM, "exec"), names)
    for arm, seed in product((*ARMS, None), range(google.RUNS_PER_ARM)):
        flags = Flags(f"{arm}{seed}", store)
        order = flags.order(arm)
        other = order if seed % 3 == 0 else flags.order()
        holder, orders = names["Holder"](flags.order(), flags), [flags.order(), flags.order()]
        # The last two come from an arm that is not set, and from asking for the case while two are.
        with suppress(google.Failure, AssertionError, AttributeError, RuntimeError):
            result = names["NAME"](order, other, holder, orders, seed % 2, flags)
            for yielded in result if inspect.isgenerator(result) else ():
                flags.edit(yielded)
    return log.events


@pytest.mark.parametrize("package", GENERATORS)
def test_no_run_contradicts_a_finding(package, tmp_path, monkeypatch):
    write(tmp_path, betterproto_packages())
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    store = importlib.import_module(f"{package}.store")
    path = tmp_path / "program.py"
    confirmed = Counter()

    @settings(google.SEEDED, max_examples=google.EXAMPLES // 2)
    @given(programs)
    def holds(lines):
        checked, run = ("\n".join(respelled(pair[side], package) for pair in lines) for side in (0, 1))
        path.write_text(checked)
        findings = google.findings_in([path], google.RULES)[path]
        events = run_everywhere(run, store) if findings else set()
        for line, code, message in findings:
            assert (line, google.contradiction_of(code, message)) not in events, (
                f"{line}: {message}\n{checked}"
            )
            confirmed[code] += any(ran == line for ran, _ in events)

    holds()
    print(f"Findings on lines that ran: {dict(confirmed)}")
    assert confirmed["wrong-arm"]
    assert confirmed["redundant-case"]
