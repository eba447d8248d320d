"""After any edits, a workspace gives the findings of a fresh run. So does one without the gate."""

import ast
import copy
import os
import random
import shutil
from pathlib import Path

import pytest

from casewise.rules import CODES
from casewise.syntax.index import ModuleIndex
from casewise.workspace.config import Config
from casewise.workspace.workspace import Workspace
from rules.folders import FOLDERS, copy_cases
from support import ROOT, protoc, write

CALLS = ROOT / "tests" / "check" / "calls"
EDITS = int(os.environ.get("CASEWISE_EXAMPLES", "12"))
PROGRAMS = ["attributes", "globals", "parameters", "reads_an_arm", "returns", "changes"]


def workspace_of(folder, **options):
    return Workspace(Config([str(folder)], list(CODES)), **options)


def edited(text, dice):
    """Drops a statement, or puts one name or string of the file in place of another."""
    tree = ast.parse(text)
    blocks = [
        node.body for node in ast.walk(tree) if isinstance(getattr(node, "body", None), list) and node.body
    ]
    kind, field = dice.choice(
        [(None, None), (ast.Name, "id"), (ast.Attribute, "attr"), (ast.Constant, "value")]
    )
    nodes = [node for node in ast.walk(tree) if kind and isinstance(node, kind)]
    if nodes:
        setattr(dice.choice(nodes), field, getattr(dice.choice(nodes), field))
    elif blocks:
        block = dice.choice(blocks)
        block[dice.randrange(len(block))] = ast.Pass()
    return ast.unparse(tree)


@pytest.mark.parametrize("program", PROGRAMS)
def test_random_edits(project, program):
    folder = project(None)
    shutil.copytree(CALLS / program, folder, dirs_exist_ok=True)
    paths = [folder / path.relative_to(CALLS / program) for path in sorted((CALLS / program).rglob("*.py"))]
    originals = {path: path.read_text() for path in paths}
    texts, unsaved = dict(originals), {}
    dice, workspace, seen = random.Random(program), workspace_of(folder), set()
    for _ in range(EDITS):
        path, action = (
            dice.choice(paths),
            dice.choices(["type", "save", "undo", "break", "delete"], [8, 3, 2, 1, 1])[0],
        )
        texts[path] = originals[path] if action == "undo" else edited(edited(texts[path], dice), dice)
        unsaved.pop(str(path), None)
        if action == "delete":
            path.unlink(missing_ok=True)
        elif action in ("save", "undo"):
            path.write_text(texts[path])
        else:
            unsaved[str(path)] = texts[path] + "\ndef broken(:" * (action == "break")
        workspace.update({str(path): unsaved.get(str(path))})
        fresh = workspace_of(folder)
        fresh.update(unsaved)
        findings = workspace.findings()
        assert findings == fresh.findings()
        assert not any("internal error" in finding.message for finding in findings)
        seen.add(tuple(findings))
    assert len(seen) > 2


@pytest.mark.parametrize("cases", FOLDERS)
def test_random_edits_inside_functions(project, cases):
    """After these, the other functions of the file are not looked at again."""
    folder = project(None)
    copy_cases(folder, [cases])
    workspace, dice = workspace_of(folder), random.Random(cases)
    trees = {path: ast.parse(Path(path).read_bytes()) for path in sorted(workspace.files)}
    workspace.update({path: ast.unparse(tree) for path, tree in trees.items()})
    workspace.findings()
    functions = [
        (p, one) for p, tree in trees.items() for one in ast.walk(tree) if type(one) is ast.FunctionDef
    ]
    for _ in range(max(1, EDITS // 12)):
        for path, function in dice.choices(functions, k=20):
            _, other = dice.choice([one for one in functions if one[0] == path])
            borrowed = copy.deepcopy(dice.choice([*other.body, ast.Pass()]))
            at = dice.randrange(len(function.body))
            function.body[at : at + dice.randrange(2)] = [borrowed]
            workspace.update({path: ast.unparse(trees[path])})
            findings = workspace.findings()
        fresh = workspace_of(folder)
        fresh.update({path: ast.unparse(tree) for path, tree in trees.items()})
        assert findings == fresh.findings()


ACROSS_FUNCTIONS = """
from shop_pb2 import Order
KINDS = ["card", "nothing_like_it"]
latest = Order()
class Cart:
    def fill(self, order):
        {}
    def ask(self):
        return self.order.HasField("crad"), latest.HasField("bnak")
def pay(order: Order, cart: Cart):
    if order.WhichOneof("payment") not in KINDS:
        return order.card
    if order.HasField("email"):
        cart.fill(order)
        return order.phone
"""


@pytest.mark.parametrize(
    "body",
    [
        "self.order: Order = order.unknown",
        "self.order = Order()",
        "KINDS.clear()",
        "global latest; latest = order.unknown",
        "order.phone = 'x'",
        "raise ValueError",
        "import lost_pb2",
        "print(\n\n)",
    ],
)
def test_an_edit_of_one_function_that_bears_on_another(project, body):
    folder = project(None)
    before, after = map(ACROSS_FUNCTIONS.format, ("print()", body))
    write(folder, {"a.py": before.encode()})
    workspace, path = workspace_of(folder), str(folder / "a.py")
    first = workspace.findings()
    workspace.update({path: after})
    fresh = workspace_of(folder)
    fresh.update({path: after})
    assert workspace.findings() == fresh.findings() != first
    workspace.update({path: None})
    assert workspace.findings() == first


def test_an_edit_of_a_body_spares_the_other_functions(project, monkeypatch):
    folder = project(None)
    text = "from shop_pb2 import Order\ndef f(o: Order):\n    return {}\ndef g(o: Order):\n    return o.id\n"
    write(folder, {"a.py": text.format("o.id")})
    workspace = workspace_of(folder)
    assert workspace.findings() == []
    unit_at, positions = ModuleIndex.unit_at, set()
    monkeypatch.setattr(ModuleIndex, "unit_at", lambda index, at: positions.add(at) or unit_at(index, at))
    workspace.update({str(folder / "a.py"): text.format('o.HasField(\n"x")')})
    assert [finding.code for finding in workspace.findings()] == ["invalid-lookup"]
    assert positions == {0, 1}


def test_a_file_that_is_read_again_before_its_change_is_told(project, monkeypatch):
    monkeypatch.setattr("casewise.project.project.Project.room", 0)
    folder = project(None)
    text = 'from shop_pb2 import Order\ndef f(o: Order):\n    return o.HasField("{}")\n'
    write(folder, {"a.py": text.format("card"), "b.py": ""})
    workspace = workspace_of(folder)
    assert workspace.findings() == []
    write(folder, {"a.py": text.format("crad")})
    workspace._project.parsed(str(folder / "a.py"))
    workspace.update({str(folder / "a.py"): None})
    assert [finding.code for finding in workspace.findings()] == ["invalid-lookup"]


def test_a_type_that_only_a_circle_of_calls_holds_is_dropped(project):
    folder = project(None)
    circle = """
        def ping(box):
            box.order = box.spare
            box.spare = box.order
            return box.order.first is None
    """
    start = "from shop_pb2 import Order\nfrom circle import ping\nclass Box:\n    order: Order\nping(Box())\n"
    write(folder, {"circle.py": circle, "start.py": start})
    workspace = workspace_of(folder)
    assert [finding.code for finding in workspace.findings()] == ["presence-test"]
    workspace.update({str(folder / "start.py"): start.replace("ping(Box())", "")})
    assert workspace.findings() == []


def test_an_edited_schema(tmp_path):
    schema = 'syntax = "proto3"; message M {{ oneof kind {{ int32 a = 1; int32 {} = 2; }} }}'
    program = 'from m_pb2 import M\ndef f(m: M):\n    return m.WhichOneof("kind") == "b"\n'
    write(tmp_path, {"m.proto": schema.format("b"), "a.py": program})
    workspace = workspace_of(tmp_path)

    def codes_after(*changed):
        workspace.update({str(tmp_path / name): None for name in changed})
        return [finding.code for finding in workspace.findings()]

    assert codes_after() == []
    write(tmp_path, {"m.proto": schema.format("c")})
    assert codes_after("m.proto") == ["impossible-case"]
    protoc(tmp_path, "m.proto", stubs=None)
    write(tmp_path, {"m.proto": schema.format("b")})
    assert codes_after("m.proto", "m_pb2.py") == ["stale-schema", "impossible-case"]


def test_an_edit_redoes_only_what_it_reaches(project, monkeypatch):
    folder = project(None)
    helper = "def size(order):\n    return order.first is None\n"
    caller = "from shop_pb2 import Order\nfrom helper import size\ndef f():\n    return size(Order())\n"
    write(folder, {"helper.py": helper, "caller.py": caller, "other.py": "from helper import size\n"})
    workspace = workspace_of(folder)
    before = workspace.findings()
    project_of, analysed = workspace._project, set()
    analysis = project_of.analysis
    monkeypatch.setattr(
        project_of,
        "analysis",
        lambda module, *rest: analysed.add(module.index.path) or analysis(module, *rest),
    )
    workspace.update({str(folder / "caller.py"): f"# A comment\n{caller}"})
    assert workspace.findings() == before != []
    assert analysed == {str(folder / "caller.py")}


def test_the_gate_hides_nothing(project):
    folder = project(None)
    copy_cases(folder, FOLDERS)
    shutil.copytree(CALLS, folder / "calls")
    findings = workspace_of(folder).findings()
    assert len(findings) > 200
    assert findings == workspace_of(folder, gate=False).findings()
