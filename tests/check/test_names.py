"""How `casewise check` finds out what an expression is."""

import pytest

from support import check, errors_in, marks, places, protoc, run, write

IMPORTS = {
    "lib/__init__.py": "from .protos import Order as Purchase, shop_pb2 as schema\n",
    "lib/protos/__init__.py": "from . import shop_pb2\nfrom .shop_pb2 import *\n",
    "lib/kinds.py": """
        import enum
        from typing import NoReturn
        from lib import Purchase

        CARD = "crad"
        KINDS = ("card", "email", "bnak")
        setting = "none"

        class Base(enum.Enum):
            def label(self): ...

        class Size(Base):
            SMALL = 1

        class Cart:
            size: Size

            def __init__(self, order: Purchase):
                self.order = order

        def load() -> "Purchase": ...

        def fail() -> NoReturn: ...
    """,
    "app/__init__.py": "",
    "app/main.py": """
        import http
        import lib
        import lib.protos.shop_pb2
        from lib import Purchase, kinds
        from lib.kinds import CARD, KINDS, Cart, Size, fail, load, setting

        def renamed():
            Purchase(email="", phone="")  # E: arm-overwrite

        def dotted():
            lib.protos.shop_pb2.Order(status="PAID")  # E: invalid-lookup

        def module_alias():
            lib.schema.Status.Value("PAID")  # E: invalid-lookup

        def helper():
            order = load()
            return order.card or None  # E: presence-test

        def attribute(cart: Cart):
            return cart.order.email is None  # E: presence-test

        def enum_attribute(cart: Cart):
            return cart.size == "SMALL"  # E: impossible-case

        def constants(order: Purchase):
            kind = order.WhichOneof("payment")
            return kind == CARD or kind in KINDS or kind == setting  # E: impossible-case impossible-case

        def enums():
            kinds.Size["SMAL"]  # E: invalid-lookup
            Size(2)  # E: invalid-lookup
            http.HTTPMethod("FETCH")  # E: invalid-lookup

        def stops(order: Purchase):
            if not order.HasField("email"):
                fail()
            return order.phone  # E: wrong-arm

        def narrowed(thing):
            if isinstance(thing, Purchase):
                return thing.card is None  # E: presence-test
            return thing.card is None
    """,
}

UNANNOTATED = """
import shop_pb2

def typo(order):
    return order.WhichOneof("payment") == "crad"  # E: impossible-case

def asked_and_read(order):
    return order.gift_code if order.HasField("giftcode") else ""  # E: invalid-lookup

def through_fields(order):
    for line in order.lines:
        if line.HasField("free"):
            return line.cents  # E: wrong-arm

def one_of_two_messages(message):
    return message.WhichOneof("action") in ("deploy", "scale") or message.WhichOneof("action") is None

def fits_neither(message):
    return message.WhichOneof("action") == "acepted"  # E: impossible-case

def unknown_oneof(thing):
    return thing.WhichOneof("shape") == "circle"

def known_name_on_an_unknown_message(thing):
    return thing.WhichOneof("payment") in ("cash", "cheque") and thing.till

def two_types_in_turn(first, second):
    message = first
    found = message.WhichOneof("payment") == "card"
    message = second
    return found and message.WhichOneof("limit") == "steps"

def either_type(message, is_job):
    return message.WhichOneof("limit") if is_job else message.WhichOneof("payment")

def serves_two_messages(message):
    return message.WhichOneof("action") in ("deploy", "scale", "rollback", "refused")

def like_a_well_known_type(value):
    return value.WhichOneof("kind") in ("string_value", "bool_value", "bytes_value")

def too_little(thing):
    return thing.HasField("emails")

def nothing_says_message(thing):
    return thing.card or thing.email is None

def wrong_annotation(job: shop_pb2.Card):
    return job.WhichOneof("limit") == "steps" and job.steps
"""


def test_imports_annotations_and_helpers(project):
    folder = project(None)
    write(folder, IMPORTS)
    (folder / "shop_pb2.py").rename(folder / "lib/protos/shop_pb2.py")
    assert places(check(folder, "app")) == marks(folder, "check")


def test_inference_from_names(project):
    folder = project(None)
    write(folder, {"a.py": UNANNOTATED})
    assert places(check(folder)) == marks(folder, "check")


def test_a_message_of_a_missing_package_is_not_guessed_at(project):
    folder = project(None)
    program = """
    from billing import invoice_pb2

    def f(invoice: invoice_pb2.Invoice, other):
        return invoice.WhichOneof("payment") == "cards" or other.WhichOneof("payment") == "cards"
    """
    write(folder, {"a.py": program})
    done = run(folder, "casewise", "check", ".")
    assert done.returncode == 2
    assert places(errors_in(done.stdout)) == [("a.py", 1, "missing-schema")]


def test_schemas_in_a_folder_that_the_build_puts_on_the_path(project):
    folder = project(None)
    program = """
    from acme.v1 import shop_pb2
    from legacy_pb2 import Job

    def f(order: shop_pb2.Order, job: Job):
        return order.card or job.budget or None  # E: presence-test presence-test
    """
    write(folder, {"app/a.py": program, "gen/acme/v1/empty.py": "", "flat/empty.py": ""})
    (folder / "shop_pb2.py").rename(folder / "gen/acme/v1/shop_pb2.py")
    (folder / "legacy_pb2.py").rename(folder / "flat/legacy_pb2.py")
    assert places(check(folder)) == marks(folder, "check")


def test_a_module_with_a_descriptor_for_each_version(tmp_path):
    versions = []
    for arms in ("int32 a = 1; int32 b = 2;", "int32 a = 1; int32 c = 3;"):
        write(tmp_path, {"m.proto": f'syntax = "proto3"; message M {{ oneof kind {{ {arms} }} }}'})
        protoc(tmp_path, "m.proto", stubs=None)
        versions.append((tmp_path / "m_pb2.py").read_text().replace("\n", "\n    "))
    program = """
    from m_pb2 import M

    def f(m: M):
        return m.WhichOneof("kind") in ("b", "c", "d")  # E: impossible-case
    """
    write(tmp_path, {"m_pb2.py": "if NEW:\n    {}\nelse:\n    {}".format(*versions), "a.py": program})
    assert places(check(tmp_path)) == marks(tmp_path, "check")


@pytest.mark.parametrize("as_folder", [True, False])
def test_another_environment_is_read_and_not_run(project, as_folder):
    folder = project(None)
    assert run(folder, "venv", "--without-pip", "env").returncode == 0
    packages = next(folder.glob("env/lib/*/site-packages"))
    trap = f"import os; os.mkdir({str(folder / 'ran')!r})\n"
    write(packages, {"trap.pth": trap, "sdk/__init__.py": f"{trap}from sdk.shop_pb2 import Order\n"})
    (folder / "shop_pb2.py").rename(packages / "sdk/shop_pb2.py")
    program = 'import sdk\ndef f(order):\n    return order.WhichOneof("payment") == "crad"\n'
    write(folder, {"src/a.py": program})
    python = "env" if as_folder else "env/bin/python"
    assert places(check(folder, "--python", python, "src")) == [("src/a.py", 3, "impossible-case")]
    assert not (folder / "ran").exists()


def test_what_the_code_patches_into_a_class_is_there(project):
    folder = project(None)
    uses = "from shop_pb2 import Order\nseen = {}\nseen[Order()] = Order().summary()\n"
    write(folder, {"uses.py": uses})
    assert [error.code for error in check(folder, ".")] == ["wrong-api", "unknown-field"]
    patches = "from shop_pb2 import Order\nOrder.__hash__ = lambda self: 1\nOrder.summary = lambda self: 1\n"
    write(folder, {"patches.py": patches})
    assert check(folder, ".") == []


def test_a_result_is_doubted_in_a_module_that_is_not_checked(project):
    folder = project(None)
    source = "from shop_pb2 import Order\ndef load(client) -> Order:\n    return client.get()\n"
    write(
        folder,
        {"store.py": source, "uses.py": "from store import load\nprint(load(1).reply, load(1).emial)\n"},
    )
    assert [error.message.partition(";")[0] for error in check(folder, "uses.py")] == [
        'Order has no field "emial"'
    ]


def test_a_constant_may_be_annotated_as_the_message_around_its_enum(tmp_path):
    schema = 'syntax = "proto3"; message Box { enum Size { SMALL = 0; } Size size = 1; } message Lid {}'
    code = """
        from box_pb2 import Box, Lid
        def resize(box: Box, size: Box, lid: Lid):
            box.size = size
            box.size = lid
    """
    write(tmp_path, {"box.proto": schema, "a.py": code})
    protoc(tmp_path, "box.proto")
    assert [(error.line, error.code) for error in check(tmp_path, "a.py")] == [(4, "wrong-value")]


def test_an_annotation_with_its_positions_crossed_is_dropped_and_so_is_its_copy(project):
    folder = project(None)
    code = """
        from typing import Iterator
        from shop_pb2 import Card, Order
        def run() -> tuple[Iterator[Card], Iterator[Order]]:
            orders, cards = iter([Order()]), iter([Card()])
            return orders, cards
        def submit() -> tuple[Iterator[Card], Iterator[Order]]:
            return run()
        def main():
            orders, _ = submit()
            return [order.email for order in orders]
    """
    write(folder, {"a.py": code})
    assert check(folder, "a.py") == []


def test_a_slice_is_not_guessed_to_be_one_of_its_elements(project):
    source = """
        def cards(job, start):
            if job.orders[start + start].WhichOneof("payment") == "gift_cod":  # E: impossible-case
                return []
            rest = job.orders[start:]
            return [order for order in job.orders[start:]], len(rest)
    """
    folder = project(None)
    write(folder, {"app.py": source})
    assert places(check(folder, "app.py")) == marks(folder, "check")


def test_a_parameter_that_is_tested_for_its_class_may_have_other_callers(project):
    source = """
        from shop_pb2 import Order

        def send(order):
            if order.id is None:
                raise ValueError
            return order if isinstance(order, Order) else Order(id=order.id)

        send(Order())
    """
    folder = project(None)
    write(folder, {"app.py": source})
    assert check(folder, "app.py") == []


def test_generated_code_may_import_its_dependencies_from_another_place(tmp_path):
    start = 'syntax = "proto3";'
    protos = {
        "stats/bins.proto": f"{start} message Bins {{ int32 count = 1; }}",
        "core/log.proto": f'{start} import "stats/bins.proto"; message Log {{ Bins bins = 1; }}',
    }
    folder = tmp_path / "app"
    write(folder, protos)
    protoc(folder, *protos, stubs=None)
    for name in protos:
        (folder / name).unlink()
    (folder / "vendor").mkdir()
    (folder / "stats").rename(folder / "vendor/stats")
    module = folder / "core/log_pb2.py"
    module.write_text(module.read_text().replace("from stats import", "from vendor.stats import"))
    write(folder, {"app.py": "from core.log_pb2 import Log\nLog().bins.cuont  # E: unknown-field\n"})
    assert places(check(folder, "app.py")) == marks(folder, "check")


def test_a_class_that_was_not_called_is_told_from_a_patch(project):
    source = """
        from shop_pb2 import Order

        def made():
            order = Order
            order.id = "a"  # E: wrong-api
            Order.note = property(lambda self: "")
    """
    folder = project(None)
    write(folder, {"app.py": source})
    assert places(check(folder, "app.py")) == marks(folder, "check")
