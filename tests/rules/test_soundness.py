"""No run of a random program contradicts a finding in it.

For a long run: CASEWISE_EXAMPLES=20000 pytest tests/rules/test_soundness.py
"""

import inspect
import os
import random
import re
import sys
from collections import Counter
from contextlib import suppress
from itertools import product
from traceback import walk_stack

from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message_factory import GetMessages
from hypothesis import HealthCheck, given, settings

from casewise.workspace.config import Config
from casewise.workspace.workspace import Workspace
from rules.callees import ARMS
from rules.programs import programs
from support import protoc

EXAMPLES = int(os.environ.get("CASEWISE_EXAMPLES", "150"))
SEEDED = settings(
    max_examples=EXAMPLES, derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
RUNS_PER_ARM = 18
RULES = ("wrong-arm", "redundant-case", "arm-overwrite", "presence-test")
PROGRAM = "<program>"


class Failure(Exception):
    pass


class Flags:
    """Stands for the code that the checker cannot see."""

    def __init__(self, seed, order_class):
        self.random = random.Random(seed)
        self.order_class = order_class
        self.fuel = 4

    def next(self):
        return self.random.random() < 0.5

    def has_fuel(self):
        self.fuel -= 1
        return self.fuel > 0

    def may_fail(self):
        if self.next():
            raise Failure

    def order(self, arm=...):
        arm = self.random.choice([*ARMS, None]) if arm is ... else arm
        return self.order_class(**({arm: "g" if arm == "gift_code" else {}} if arm else {}))

    def edit(self, message):
        if isinstance(message, self.order_class):
            message.CopyFrom(self.order())
        else:
            message.number = "filled"
        return self.next()


class Log:
    """What happened on each line, in any run."""

    def __init__(self):
        self.events = set()

    def _note(self, event, lines_up=0):
        self.events.add((sys._getframe(2).f_lineno - lines_up, event))

    def _note_with_callers(self, event):
        frames = walk_stack(sys._getframe())
        self.events.update((line, event) for frame, line in frames if frame.f_code.co_filename == PROGRAM)

    def tested(self, outcome):
        self._note(bool(outcome))
        return outcome

    def matched(self):
        self._note(True, lines_up=1)

    def read(self, message, arm):
        self._note_with_callers(("set" if message.HasField(arm) else "unset", arm))
        if message.WhichOneof("payment") not in (arm, None):
            self._note_with_callers(("another is set", arm))

    def fills(self, arm):
        """An arm that is handed out to be set is not read, so no finding there is right."""
        self._note(("set", arm))

    def write(self, message, arm):
        self._note("kept" if message.WhichOneof("payment") in (arm, None) else "cleared")
        if message.HasField(arm):
            self._note("replaced itself")


def findings_in(paths, codes):
    """By file, the line, code and message of each. This runs in process, since starting takes longest."""
    found = {path: [] for path in paths}
    for finding in Workspace(Config(list(map(str, paths)), list(codes))).findings():
        assert finding.code in codes, finding
        found[paths[0].with_name(os.path.basename(finding.path))].append(
            (finding.span.line, finding.code, finding.message)
        )
    return found


def message_classes(folder, proto):
    """A generated module refuses to run on an older protobuf, but its descriptor works on any."""
    protoc(folder, "--descriptor_set_out=schema.pb", "--include_imports", proto, stubs=None)
    files = FileDescriptorSet.FromString((folder / "schema.pb").read_bytes()).file
    return GetMessages(files, DescriptorPool())


def contradiction_of(code, message):
    if code == "redundant-case":
        return "always true" not in message
    if code == "presence-test":
        return False  # each constant test of the programs is one that is true
    if code == "wrong-arm":
        arm = re.search(rf'\.({"|".join(ARMS)})"', message)[1]
        return "another is set" if "if no arm is set" in message else "set", arm
    return "replaced itself" if "default" in message else "kept"


def run_everywhere(source, order_class):
    log = Log()
    names = {"Order": order_class, "Flags": Flags, "Failure": Failure, "log": log}
    exec(compile(source.replace("from shop_pb2 import Order", ""), PROGRAM, "exec"), names)
    for arm, seed in product((*ARMS, None), range(RUNS_PER_ARM)):
        flags = Flags(f"{arm}{seed}", order_class)
        order = flags.order(arm)
        other = order if seed % 3 == 0 else flags.order()
        holder, orders = names["Holder"](flags.order(), flags), [flags.order(), flags.order()]
        with suppress(Failure, AssertionError):
            result = names["NAME"](order, other, holder, orders, seed % 2, flags)
            for yielded in result if inspect.isgenerator(result) else ():
                flags.edit(yielded)
    return log.events


def test_no_run_contradicts_a_finding(project):
    folder = project(None)
    order_class = message_classes(folder, "shop.proto")["cases.shop.Order"]
    path = folder / "program.py"
    confirmed = Counter()

    @SEEDED
    @given(programs)
    def holds(lines):
        path.write_text("\n".join(checked for checked, _ in lines))
        findings = findings_in([path], RULES)[path]
        events = run_everywhere("\n".join(run for _, run in lines), order_class) if findings else set()
        for line, code, message in findings:
            assert (line, contradiction_of(code, message)) not in events, (
                f"{line}: {message}\n{path.read_text()}"
            )
            is_at_call = code == "wrong-arm" and re.match(r" *(holder\.)?f\d\(", lines[line - 1][0])
            confirmed["wrong-arm at a call" if is_at_call else code] += any(ran == line for ran, _ in events)

    holds()
    print(f"Findings on lines that ran: {dict(confirmed)}")
    assert confirmed["wrong-arm"]
    assert confirmed["redundant-case"]
    assert confirmed["presence-test"]
    assert confirmed["wrong-arm at a call"]
