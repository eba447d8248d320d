"""What only `check` finds in code for proto-plus, and what it must not."""

import shutil
from pathlib import Path

import pytest

from casewise.rules import CODES
from casewise.workspace.config import Config
from casewise.workspace.workspace import Workspace
from support import SCHEMAS, assert_marked, check, errors_in, mypy, ours, run, write

ADS = "google/ads/googleads"
CAMPAIGN = """
    import proto

    class Budget(proto.Message):
        micros = proto.Field(proto.INT64, number=1)

    class Campaign(proto.Message):
        name = proto.Field(proto.STRING, number=1)
        budgets = proto.RepeatedField(proto.MESSAGE, number=2, message=Budget)
        {} = proto.Field(proto.STRING, number=3)
"""


@pytest.fixture
def folder(tmp_path):
    for path in SCHEMAS.glob("wrapped*.py"):
        shutil.copy(path, tmp_path)
    return tmp_path


def assert_as_marked(folder, program, files=()):
    write(folder, {"app.py": program, **dict(files)})
    assert_marked(folder, check(folder), "check")


def test_google_ads_types_are_checked_as_far_as_every_setting_agrees(tmp_path):
    program = """
        from google.ads.googleads.client import GoogleAdsClient

        def make(client: GoogleAdsClient, name):
            campaign = client.get_type("Campaign")
            campaign.nmae = "a"  # E: unknown-field
            campaign.name = 1  # E: wrong-value
            campaign.budgets.add().micro = 1  # E: unknown-field
            campaign.budgets = []
            print(campaign.start_date, campaign.start_time, campaign.ByteSize(), campaign._pb.name)
            print(client.get_type(name).anything, client.get_type("Newer").anything)
    """
    files = {
        f"{ADS}/client.py": "class GoogleAdsClient:\n    def get_type(self, name): return load(name)",
        f"{ADS}/v1/resources/__init__.py": CAMPAIGN.format("start_date"),
        f"{ADS}/v2/resources/__init__.py": CAMPAIGN.format("start_time"),
    }
    assert_as_marked(tmp_path, program, files)


def test_a_factory_that_looks_a_class_up_by_name(folder):
    program = """
        from wrapped import Card

        class Factory:
            def new(self, name):
                return globals()[name]()

        Factory().new("Card").numbr  # E: unknown-field
        Factory().new("Factory").new
    """
    assert_as_marked(folder, program)


def test_a_module_that_fills_itself_with_messages(folder):
    loop = """
        import sys
        import wrapped

        for name, message in vars(wrapped).items():
            setattr(sys.modules[__name__], name, message)
    """
    program = "import kinds\nkinds.Card(numbr='1')  # E: unknown-field\nkinds.Other(numbr='1')"
    assert_as_marked(folder, program, {"kinds.py": loop})


def test_an_annotation_may_mean_the_raw_message_once_one_is_handed_on(folder):
    program = """
        from wrapped import Order

        def kind_of(order: Order):
            order.giftcode  # E: unknown-field
            return order.WhichOneof("payment")

        def parse(data) -> list[Order]:
            return [Order.pb().FromString(data)]
    """
    assert_as_marked(folder, program)


@pytest.mark.parametrize("keeping", ["return order._pb", "raw = Order.pb(order)", "kind_of(order._pb)"])
def test_the_plugin_allows_for_raw_messages_in_a_module_that_keeps_one(folder, keeping):
    program = f"""
        from wrapped import Order

        def kind_of(order: Order) -> str:
            order.giftcode  # E: unknown-field
            Order().HasField("card")  # E: wrong-api
            return order.WhichOneof("payment")

        def unwrap(order: Order) -> object:
            {keeping}
    """
    write(folder, {"a.py": program})
    assert_marked(folder, ours(mypy(folder, "a.py")), "plugin")


def test_annotations_that_the_code_contradicts(folder):
    program = """
        from wrapped import Bank, Card, Order

        def pay(card: str):
            return Order(card=card)

        class Payer:
            def __init__(self):
                self.card: Bank | None = None

            def choose(self):
                self.card = Card()

            def pay(self):
                return Order(card=self.card)

        pay(Card())
    """
    assert_as_marked(folder, program)


def test_another_version_of_a_message_is_reported_only_where_it_is_made(folder):
    program = """
        import beta
        from wrapped import Order

        def pay(card: beta.Card):
            Order(card=beta.Card())  # E: wrong-value
            return Order(card=card)
    """
    assert_as_marked(folder, program, {"beta.py": "import proto\nclass Card(proto.Message): pass"})


def test_a_helper_may_test_whether_the_schema_has_a_field(folder):
    program = """
        from wrapped import Order

        def has_voucher(order):
            return "voucher" in order._pb.DESCRIPTOR.fields_by_name

        def voucher_of(order: Order):
            return order.voucher if has_voucher(order) else None
    """
    assert_as_marked(folder, program)


def test_slips_on_values_of_unknown_type(folder):
    program = """
        class Basket:
            gift_cod = None

        def slips(order, page, client, other):
            order.gift_cdoe  # E: unknown-field
            other.lnies, other.gift_code  # E: unknown-field
            page.next_paeg_token = ""  # E: unknown-field
            client.list_orders(request={"parnet": "a"})  # E: unknown-field
            reply = client.list_orders()
            reply.ordres  # E: unknown-field

        def other_objects(basket, row, thing, client, lone, event):
            basket.gift_cod
            row.giftCode, row.id
            thing.gift_cdoe, thing.wheels
            client.list_orders(request={"project": "a"}), client.list_things(request={"parnet": "a"})
            lone.lnies
            event.page_sizes, event.parent
    """
    assert_as_marked(folder, program)


def test_a_name_of_real_words_is_no_slip(tmp_path):
    schema = CAMPAIGN.format("auto_mode") + "        model = proto.Field(proto.STRING, number=4)"
    program = "def f(a, b):\n    a.auto_model\n    b.auto_mdoe  # E: unknown-field"
    assert_as_marked(tmp_path, program, {"schema.py": schema})


def test_a_client_is_parsed_only_where_the_script_reaches_it(tmp_path):
    count = 50
    message = """
        import proto
        from . import m{1}
        class M{0}(proto.Message):
            next = proto.Field(proto.MESSAGE, number=1, message=m{1}.M{1})
    """
    files = {f"client/m{n}.py": message.format(n, (n + 1) % count) for n in range(count)}
    files["client/__init__.py"] = "\n".join(f"from .m{n} import M{n}" for n in range(count))
    write(tmp_path, {**files, "app.py": "import client\nclient.M0().next.nxet"})
    workspace = Workspace(Config([str(tmp_path / "app.py")], list(CODES)))
    assert [finding.code for finding in workspace.findings()] == ["unknown-field"]
    parsed = {Path(path).name for path in workspace._project._parsed}
    assert parsed & {Path(name).name for name in files} == {"__init__.py", "m0.py", "m1.py"}


def test_an_edit_of_a_field_reaches_its_users(folder):
    program = "from wrapped_client import ShopClient\nShopClient().update_order().result().card.number\n"
    write(folder, {"app.py": program + "def f(page): return page.next_page_tokn"})
    workspace, schema = Workspace(Config([str(folder)], list(CODES))), folder / "wrapped.py"

    def lines_after(old, new):
        workspace.update({str(schema): schema.read_text().replace(old, new)})
        return [finding.span.line for finding in workspace.findings() if finding.path.endswith("app.py")]

    assert lines_after("", "") == [3]
    assert lines_after("    number: str", "    digits: str") == [2, 3]
    assert lines_after("next_page_token", "next_page_tokn") == []


def test_a_generated_client_that_is_not_installed(tmp_path):
    program = """
        import google.cloud.speech  # E: missing-schema
        import google.cloud.storage
        from google.ads.googleads.client import GoogleAdsClient  # E: missing-schema
        from google.auth.transport.requests import Request
        from google.cloud import bigquery, firestore, installed_v1
        from google.cloud import compute_v1  # casewise: ignore[missing-schema]
        from google.cloud import secretmanager as secrets  # E: missing-schema
        from google.cloud import tasks_v2  # E: missing-schema
        from google.cloud.dlp_v2 import InspectConfig, Likelihood  # E: missing-schema
        from google.cloud.firestore_v1 import AsyncClient
        from google.cloud.firestore_v1.base_query import FieldFilter
        from google.cloud.pubsub.types import BatchSettings  # E: missing-schema
        from google.genai import types

        def connect():
            print(bigquery.Client(), bigquery.SchemaField("a"), firestore.Client, google.cloud.storage.Client)
            return secrets.SecretManagerServiceClient(), google.cloud.speech.RecognizeRequest()
    """
    write(tmp_path, {"app.py": program, "google/cloud/installed_v1/__init__.py": ""})
    done = run(tmp_path, "casewise", "check")
    assert_marked(tmp_path, errors_in(done.stdout), "check")
    assert done.returncode == 2
    write(tmp_path, {"google/cloud/tasks_v2/__init__.py": ""})
    assert "tasks_v2" in done.stdout
    assert "tasks_v2" not in run(tmp_path, "casewise", "check").stdout
