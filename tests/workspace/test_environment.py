"""Packages are found where the environment's own Python finds them, and nothing in it is run."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

from casewise.errors import CasewiseError
from casewise.workspace.environment import module_finder
from casewise.workspace.interpreters import package_folders
from support import write


@pytest.fixture
def root(tmp_path, monkeypatch):
    (root := tmp_path.resolve() / "project").mkdir()
    monkeypatch.chdir(root)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH", "XDG_CACHE_HOME", "UV_PROJECT_ENVIRONMENT"):
        monkeypatch.delenv(name, raising=False)
    return root


def make_venv(prefix, **options):
    """Gives its folder of packages, which holds `shop`."""
    prefix = os.path.abspath(prefix)
    venv.create(prefix, symlinks=True, **options)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": prefix}))
    write(packages, {"shop.py": ""})
    return packages


def find(module, python=None):
    return module_finder(python, [], os.getcwd()).find(module, os.path.abspath("app.py"))


def ask(python, code):
    return subprocess.run(
        [python, "-c", code], capture_output=True, text=True, check=True
    ).stdout.splitlines()


def as_python_finds(module, python=".venv/bin/python"):
    return ask(python, f"import {module}; print({module}.__file__)")[0]


@pytest.mark.parametrize("name", [".venv", "venv", "env", ".venv311", "../.venv"])
def test_the_usual_places(root, name):
    write(root, {"../.git/HEAD": ""})
    assert str(make_venv(name) / "shop.py") == find("shop")


@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "CONDA_PREFIX", "UV_PROJECT_ENVIRONMENT", "PATH"])
def test_the_active_environment(root, monkeypatch, variable):
    packages = make_venv("../active")
    if variable == "CONDA_PREFIX":
        os.unlink("../active/pyvenv.cfg")
    prefix = root.parent / "active"
    # pre-commit puts its own environment before the one that was active.
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{prefix / 'bin'}"
    monkeypatch.setenv(variable, path if variable == "PATH" else str(prefix))
    assert find("shop") == str(packages / "shop.py")


def test_an_environment_that_pipenv_keeps(root):
    packages = make_venv("../home/.local/share/virtualenvs/project-x")
    assert find("shop") is None
    write(packages.parents[2], {".project": str(root)})
    assert find("shop") == str(packages / "shop.py")


def test_the_projects_packages_come_before_casewises_own(root):
    write(packages := make_venv(".venv"), {"pathspec.py": ""})
    finder, importer = module_finder(None, [], str(root)), str(root / "app.py")
    assert finder.find("pathspec", importer) == str(packages / "pathspec.py")
    for module in ("shop", "enum", "google.protobuf.any_pb2"):
        assert finder.is_installed(finder.find(module, importer))
    assert not finder.is_installed(importer)


@pytest.mark.parametrize("python", [sys._base_executable, "/usr/bin/python3"])
@pytest.mark.parametrize("kind", ["itself", "venv", "venv with system packages"])
def test_the_folders_are_those_that_python_uses(root, python, kind):
    if not os.path.exists(python):
        pytest.skip(f"needs {python}")
    os.makedirs(ask(python, "import site; print(site.getusersitepackages())")[0])
    if kind != "itself":
        options = ["--system-site-packages"] * (kind != "venv")
        subprocess.run([python, "-m", "venv", "--without-pip", *options, "env"], check=True)
        python = "env/bin/python"
    sites = ask(python, "import site; print(site.getusersitepackages(), *site.getsitepackages(), sep='\\n')")
    used = [folder for folder in ask(python, "import sys; print(*sys.path, sep='\\n')") if folder in sites]
    assert package_folders(python) == used


def test_path_files(root):
    packages = make_venv(".venv")
    write(root.parent, dict.fromkeys(["a/one.py", "b/two.py", "c/three.py", "d/four.py"], ""))
    lines = ["# a", f"{root.parent}/a ", f"import site; site.addsitedir({str(root.parent / 'b')!r})"]
    lines += [f"import sys; sys.path.append({str(root.parent / 'd')!r}); open('ran', 'w')"]
    write(packages, {"a.pth": "\r\n".join(lines), "z.pth": "import (", root.parent / "b/more.pth": "../c"})
    modules = ["one", "two", "three", "four"]
    found = [find(module) for module in modules]
    assert not os.path.exists("ran")
    assert found == [as_python_finds(module) for module in modules]


def test_an_editable_install_by_setuptools(root):
    pytest.importorskip("setuptools")
    setup = "packages=['acme.schemas'], py_modules=['lone'], package_dir={'acme.schemas': 'other'}"
    files = {"setup.py": f"import setuptools; setuptools.setup(name='lib', version='1', {setup})"}
    write(root.parent / "lib", files | dict.fromkeys(["other/__init__.py", "other/shop.py", "lone.py"], ""))
    ask(
        sys.executable,
        "import os, setuptools.build_meta as b; os.chdir('../lib'); b.build_editable('../wheels')",
    )
    with ZipFile(next(root.parent.glob("wheels/*.whl"))) as wheel:
        wheel.extractall(make_venv(".venv"))
    for module in ("acme.schemas", "acme.schemas.shop", "lone"):
        assert find(module) == as_python_finds(module)
    assert find("setup") is None


def test_an_editable_install_by_hatch_or_pdm(root):
    editables = pytest.importorskip("editables")
    write(root.parent, {"lib/acme/__init__.py": "", "lib/acme/shop.py": ""})
    project = editables.EditableProject("lib", root.parent / "lib")
    project.map("acme", "acme")
    write(make_venv(".venv"), dict(project.files()))
    assert find("acme.shop") == str(root.parent / "lib/acme/shop.py")


def test_a_named_interpreter_is_not_run(root):
    packages = make_venv("../env")
    os.unlink("../env/bin/python")
    for name in ("../env/bin/python", "tool.sh"):
        write(root, {name: "#!/bin/sh\ntouch ran\n"})
        os.chmod(name, 0o755)
    assert find("shop", "../env/bin/python") == find("shop", "../env") == str(packages / "shop.py")
    for python in ("tool.sh", "nowhere", "."):
        with pytest.raises(CasewiseError, match=f"^{python}: "):
            find("shop", python)
    assert not os.path.exists("ran")


def test_a_finder_forgets(root):
    finder, importer = module_finder(None, [], str(root)), str(root / "app.py")
    assert finder.find("fresh", importer) is None
    write(root, {"fresh.py": ""})
    finder.forget()
    assert finder.find("fresh", importer) == str(root / "fresh.py")
