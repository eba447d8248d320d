"""protobuf-py and connectrpc: the cases against the real runtime, and schemas that are hard to come by."""

import shutil
import sys

import pytest

from support import SCHEMAS, assert_marked, check, mypy, ours, places, protoc_gen_py, run, write

USE = "from buf.till_pb import Sale\n\n\ndef f(sale: Sale) -> None:\n    print(sale.reference)\n"
SERVER = """
from buf.till_connect import TillSync

class Server(TillSync):
    def ring_up(self, request, ctx):
        print(request.digts)
"""


def damaged(folder, old, new):
    module = folder / "buf" / "till_pb.py"
    assert old in module.read_text()
    module.write_text(module.read_text().replace(old, new))
    write(folder, {"use.py": USE})
    return folder


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("b'\\n\\ntill.proto", "b'\\n\\x7ftill", "corrupt"),
        ("_DESC = ", "_OTHER = ", "holds no serialized descriptor"),
        ("        remark: str\n", "", "disagree"),
    ],
)
def test_a_damaged_module_is_a_missing_schema(project, old, new, cause):
    folder = damaged(project(), old, new)
    done = run(folder, "casewise", "check", "use.py")
    assert done.returncode != 0
    assert "[missing-schema]" in done.stdout
    assert cause in done.stdout
    assert [error.code for error in ours(mypy(folder, "use.py"))] == ["missing-schema"]


@pytest.mark.parametrize("statement", ["from buf.till_pb import Sale", "from buf import till_pb"])
@pytest.mark.parametrize("fault", ["absent", "truncated"])
def test_a_module_without_classes_is_a_missing_schema(project, statement, fault):
    folder = project()
    module = folder / "buf" / "till_pb.py"
    module.unlink() if fault == "absent" else module.write_text("class Sale(")
    write(folder, {"use.py": f"from protobuf import Oneof\n{statement}\n"})
    assert "use.py:2:1: error: Cannot" in run(folder, "casewise", "check", "use.py").stdout


@pytest.mark.parametrize("driver", ["check", "plugin"])
def test_deprecated_parts_of_a_schema(tmp_path, driver):
    schema = """
        syntax = "proto3";
        enum Tint { TINT_RED = 0; TINT_TEAL = 1 [deprecated = true]; TINT_BLUE = 2; }
        message Chip { option deprecated = true; oneof kind { int32 pin = 1 [deprecated = true]; } }
        message Sale {
          int32 price = 1 [deprecated = true];
          Chip chip = 2 [deprecated = true];
          Tint tint = 3;
        }
    """
    use = """
        from buf.old_pb import Chip, Sale, Tint

        def f(sale: Sale) -> None:
            sale.price, sale.chip, sale.tint = 1, Chip(), Tint.TEAL
            print(Sale(price=1, tint=Tint.BLUE), Tint.TEAL.name == "TEAL")

        def g(sale: Sale) -> None:
            print(sale.price is None)  # E: presence-test
            if sale.chip and sale.chip.kind:
                print(sale.chip.kind.field == "pni")  # E: impossible-case
            print(sale.tint.name == "TAEL")  # E: impossible-case
    """
    write(tmp_path, {"old.proto": schema, "use.py": use})
    protoc_gen_py(tmp_path, "old.proto")
    assert_marked(tmp_path, check(tmp_path) if driver == "check" else ours(mypy(tmp_path, "use.py")), driver)


def test_other_modules_may_end_in_pb(tmp_path):
    write(tmp_path, {"use.py": "from elsewhere import entity_pb\n"})
    assert check(tmp_path) == []


def test_the_library_need_not_be_installed(project):
    folder = project()
    run(folder, "venv", "--without-pip", folder / ".empty")
    python = folder / ".empty" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    write(folder, {"use.py": f'from protobuf import Oneof\n{USE}    sale.tender = Oneof("chp", 1)\n'})
    assert places(check(folder, "--python", python, "use.py", "buf")) == [("use.py", 7, "unknown-field")]


def test_the_plugin_types_the_request_of_a_server(project):
    folder = project()
    write(folder, {"use.py": f"{SERVER}        print(Chip().pin)\n\nfrom buf.till_pb import Chip\n"})
    assert places(ours(mypy(folder, "--check-untyped-defs", "use.py"))) == [("use.py", 5, "unknown-field")]


def test_connectrpc_with_the_messages_of_google(tmp_path):
    names = [shutil.copy(path, tmp_path) and path.name for path in SCHEMAS.glob("till*.proto")]
    protoc_gen_py(tmp_path, *names, options=["--connectrpc_opt=protobuf=google", "--python_out=buf"])
    write(tmp_path, {"use.py": SERVER})
    assert places(check(tmp_path, "use.py")) == [("use.py", 5, "unknown-field")]


def test_a_mend_names_an_attribute(project):
    folder = project()
    write(folder, {"use.py": USE + "    print(sale.tendr, sale.vouchr)\n"})
    run(folder, "casewise", "check", "--fix", "use.py")
    assert "print(sale.tender, sale.vouchr)" in (folder / "use.py").read_text()
