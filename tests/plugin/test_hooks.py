"""What the hooks load, whom they leave room for, and the ways in which mypy goes through a function."""

import pytest

from casewise.libraries import LIBRARIES
from casewise_mypy.hook_names import DECLARING_PACKAGES
from support import assert_marked, errors_in, mypy, ours, places, run, write

TELLING = """
from mypy.plugin import Plugin

def tell(ctx):
    ctx.api.fail("seen", ctx.cls)

class Telling(Plugin):
    def get_customize_class_mro_hook(self, fullname):
        return tell if fullname == "a.Plain" else None

    def get_base_class_hook(self, fullname):
        return tell if fullname == "enum.IntEnum" else None

def plugin(version):
    return Telling
"""
FAULTY = """
from casewise.rules.runner import Rules
from casewise_mypy import plugin

def at(self, site, analysis, at=Rules.at):
    if site.line in (3, 7):
        raise KeyError("planted")
    return at(self, site, analysis)

Rules.at = at
"""


def test_later_plugins_get_their_class_hooks(tmp_path):
    user = "import enum\nclass Plain: ...\nclass Color(enum.IntEnum):\n    RED = 1\n"
    write(tmp_path, {"telling.py": TELLING, "a.py": user})
    errors = mypy(tmp_path, "a.py", plugins="casewise_mypy, telling.py")
    assert [(error.line, error.message) for error in errors] == [(2, "seen"), (3, "seen")]


def test_the_notes_of_mypy_stay_as_they_are(tmp_path):
    """Some rest on the tree of a module that we are done with."""
    files = {
        "a.py": "from http import HTTPStatus\ndef status() -> int:\n    return HTTPStatus.OK\n",
        "b.py": "from a import HTTPStatus, status\nprint(HTTPStatus.OK)\nstatus(strict=True)\n",
        "mypy.ini": "[mypy]\nplugins = casewise_mypy\n",
    }
    write(tmp_path, files)
    assert 'note: "status" defined in "a"' in run(tmp_path, "mypy", "b.py").stdout


def test_a_fault_of_ours_is_an_error_and_mypy_goes_on(tmp_path):
    user = """
        import enum

        class Color(enum.Enum):
            RED = 1

        def f() -> object:
            return Color(2), Color(3)

        def g() -> int:
            Color(4)
            return ""
    """
    write(tmp_path, {"faulty.py": FAULTY, "a.py": user, "mypy.ini": "[mypy]\nplugins = faulty.py\n"})
    errors = errors_in(run(tmp_path, "mypy", "a.py").stdout)
    assert [(error.line, error.code, "planted" in error.message) for error in errors] == [
        (3, "syntax", True),
        (7, "syntax", True),
        (10, "invalid-lookup", False),
        (11, "return-value", False),
    ]


def test_the_analysis_is_imported_only_for_code_that_needs_it(tmp_path):
    def imported(*arguments):
        lines = run(tmp_path, "mypy", *arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.splitlines()
        return {line.rpartition("|")[2].strip() for line in lines}

    files = {
        "mypy.ini": "[mypy]\nplugins = casewise_mypy\n",
        "plain.py": "class Failure(ValueError): ...\ndef f(text: str) -> bool:\n    return text == 'a'\n",
        "colors.py": "import enum\nclass Color(enum.Enum):\n    RED = 1\nprint(Color(1))\n",
    }
    write(tmp_path, files)
    assert "casewise.libraries" not in imported("plain.py")
    assert "casewise.libraries" in imported("colors.py")
    assert not imported("colors.py") & {"casewise.libraries", "casewise_mypy.offers"}


def test_each_library_is_imported_for_its_bases():
    assert {f"{base.partition('.')[0]}." for base in LIBRARIES.bases} == set(DECLARING_PACKAGES)


def test_the_output_of_protoc_is_left_alone(project):
    folder = project()
    mistake = 'from shop_pb2 import Order\nOrder().HasField("crad")\n'
    write(folder, {"a.py": mistake, "a_pb2_grpc.py": mistake})
    assert places(mypy(folder, "a.py", "a_pb2_grpc.py")) == [("a.py", 2, "invalid-lookup")]


@pytest.mark.parametrize("flags", [[], ["--no-local-partial-types"]], ids=" ".join)
def test_code_that_mypy_copies_or_goes_through_twice(project, flags):
    user = """
        from collections.abc import Iterable
        from typing import Generic, TypeVar
        from shop_pb2 import Card, Order

        T = TypeVar("T", str, bytes)

        class Reader(Generic[T]):
            def card(self, order: Order) -> Card | None:
                return order.card  # E: presence-test

            def text(self, order: Order, default: T) -> T:
                def inner() -> bool:
                    return order.HasField("crad")  # E: invalid-lookup

                return default if order.WhichOneof("payment") == "crad" else default  # E: impossible-case

        def around_a_nested_function(order: Order) -> str:
            if order.WhichOneof("contact") != "phone":
                return ""

            def inner(other: Order) -> bool:
                return other.HasField("crad")  # E: invalid-lookup

            return order.email  # E: wrong-arm

        def in_a_lambda(orders: list[Order]) -> object:
            return sorted(orders, key=lambda order: order.HasField("crad"))  # E: invalid-lookup

        def second_time_round(orders: Iterable[Order]) -> None:
            last: Order | None = None
            for order in orders:
                if last is not None:
                    print(last.HasField("crad"))  # E: invalid-lookup
                last = order

        class Deferred:
            def early(self) -> bool:
                return bool(self.order.HasField("crad"))  # E: invalid-lookup

            def later(self) -> None:
                self.order = Order()
    """
    folder = project()
    write(folder, {"a.py": user})
    assert_marked(folder, ours(mypy(folder, *flags, "a.py")), "plugin")
