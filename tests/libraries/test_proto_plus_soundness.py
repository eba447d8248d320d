"""No run on the real proto-plus contradicts a finding in a random program, spelled for proto-plus."""

import random
import re
import shutil
from collections import Counter

from hypothesis import given

from casewise.workspace.config import Config
from casewise.workspace.workspace import Workspace
from rules import test_soundness as soundness
from rules.programs import programs
from support import SCHEMAS

RULES = ["wrong-arm", "redundant-case", "arm-overwrite"]
NEVER_BROKEN = ["unknown-field", "illegal-write", "wrong-value", "wrong-api", "invalid-lookup"]
MESSAGE = r"((?:holder\.|self\.)?\w+(?:\[\w\])?)"
RAW = [r"\1._pb", r"Order.pb(\1)"]
# What a program says for plain protobuf, and the ways to say that here.
SPELLINGS = {
    r"\.HasField\(('(?!payment)\w+'|arm)\)": [r"(\2 in \1)", *(rf"{raw}.HasField(\2)" for raw in RAW)],
    r"\.ClearField\('(?!payment)(\w+)'\)": [r"\1.\2 = None", r"del \1.\2", r"\1._pb.ClearField('\2')"],
    r"\.CopyFrom\(": [r"Order.copy_from(\1, "],
    r"\.bank\.SetInParent\(\)": [r"\1.bank = {}", r"\1._pb.bank.SetInParent()"],
    r"\.(WhichOneof\(|HasField\('payment|ClearField\('payment|Clear\()": [rf"{raw}.\2" for raw in RAW],
    r"\.((?:card\.number|bank\.iban|gift_code) = 'w')": [r"\1.\2", *(rf"{raw}.\2" for raw in RAW)],
}


class Flags(soundness.Flags):
    def edit(self, message):
        if not isinstance(message, self.order_class):
            return super().edit(message)
        self.order_class.copy_from(message, self.order())
        return self.next()


def respelled(lines):
    dice = random.Random(len(lines))
    for checked, run in lines:
        for pattern, ways in SPELLINGS.items():
            way = dice.choice(ways)
            checked, run = (re.sub(rf"(?<![\w.]){MESSAGE}{pattern}", way, text) for text in (checked, run))
        yield (
            checked.replace("from shop_pb2 ", "from wrapped "),
            re.sub(rf"(?<=log\.)(read|write)\({MESSAGE},", r"\1(\2._pb,", run),
        )


def test_no_run_contradicts_a_finding(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(SCHEMAS)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    monkeypatch.setattr(soundness, "Flags", Flags)
    from wrapped import Order

    shutil.copy(SCHEMAS / "wrapped.py", tmp_path)
    path, confirmed = tmp_path / "program.py", Counter()

    @soundness.SEEDED
    @given(programs)
    def holds(lines):
        checked, run = map("\n".join, zip(*respelled(lines), strict=True))
        path.write_text(checked)
        findings = Workspace(Config([str(path)], RULES + NEVER_BROKEN)).findings()
        events = soundness.run_everywhere(run, Order) if findings else set()
        for finding in findings:
            line, place = finding.span.line, f"{finding.span.line}: {finding.message}\n{checked}"
            assert finding.code in RULES, place
            assert (line, soundness.contradiction_of(finding.code, finding.message)) not in events, place
            confirmed[finding.code] += any(ran == line for ran, _ in events)

    holds()
    print(f"Findings on lines that ran: {dict(confirmed)}")
    assert confirmed["wrong-arm"]
    assert confirmed["redundant-case"]
