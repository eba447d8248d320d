"""The manual's examples work as they are written."""

import re
import shlex
import tomllib

import pytest

from support import ROOT, check, errors_in, places, run, write

PARTIAL = """
from shop_pb2 import Order

def f(order: Order) -> object:
    return order.card or {"email": 1}[order.WhichOneof("contact")]
"""


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


def test_the_readme_shows_what_the_examples_print():
    pytest.importorskip("onnx")
    assert run(ROOT / "examples", "show").returncode == 0


def test_the_first_run(tmp_path):
    write(tmp_path, {"shop.proto": block("check.md", "proto"), "app.py": block("check.md", "python")})
    command, _, printed = block("check.md", "console").partition("\n")
    assert run(tmp_path, *shlex.split(command.removeprefix("$ "))).stdout == printed


def test_the_settings_for_mypy(project):
    folder = project()
    files = {
        "a.py": PARTIAL,
        "b.py": block("setup.md", "python"),
        "pyproject.toml": block("setup.md", "toml"),
    }
    write(folder, files)
    found = places(errors_in(run(folder, "mypy", "a.py", "b.py").stdout))
    assert found == [("a.py", 4, "missing-case"), ("a.py", 4, "presence-test")]


def test_the_settings_for_the_command(project):
    folder = project(None)
    write(folder, {"a.py": PARTIAL, "vendor/b.py": PARTIAL, "pyproject.toml": block("check.md", "toml")})
    assert run(folder, "venv", "--without-pip", ".venv").returncode == 0
    assert places(check(folder)) == [("a.py", 4, "missing-case")]


def test_the_commands_for_ci_and_pre_commit(project):
    folder = project(None)
    write(folder, {"a.py": PARTIAL})
    hook = re.search(r"entry: (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())[1]
    assert run(folder, *shlex.split(block("setup.md", "sh"))).stdout.startswith("::error file=a.py,line=4")
    assert run(folder, *shlex.split(hook)).stdout.startswith("a.py:4:12: error")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8")) if page.suffix == ".md" else []
    return {"", *(re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings)}


def test_links_lead_somewhere():
    links = [
        (page.parent / (name or page.name), anchor)
        for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]
        for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [
        (page, anchor) for page, anchor in links if not page.exists() or anchor not in anchors(page)
    ] == []


def test_the_oldest_versions_tested_are_those_declared():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    for name, version in re.findall(r'"(mypy|protobuf)==(\d+\.\d+)', (ROOT / "run.py").read_text()):
        assert f"{name}>={version}" in declared
