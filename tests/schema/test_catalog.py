"""Which schema an import means, and whether a generated module is stale."""

import os

import pytest

pytest.importorskip("grpc_tools")

SHOP = """package shop.v1;
enum Color { NONE = 0; RED = 1; }
message Order { oneof payment { string card = 1; string gift = 2; } int32 count = 3; }
service Till { rpc Pay(Order) returns (Order); }
"""
RENAMED = SHOP.replace("gift", "voucher")
OTHER = "package other; message Basket {}"


@pytest.mark.parametrize(
    ("module", "importer", "proto"),
    [
        ("shop_pb2", "app.py", "shop.proto"),
        ("shop_pb2", "src/app/main.py", "protos/shop/v1/shop.proto"),
        ("shop_pb2_grpc", "app.py", "protos/shop.proto"),
        ("app.gen.shop.v1.shop_pb2", "app/main.py", "protos/shop/v1/shop.proto"),
        ("generated.shop_pb2", "app.py", "protos/shop.proto"),
        (".shop_pb2", "app/main.py", "app/shop.proto"),
        ("..gen.shop_pb2_grpc", "app/api/main.py", "protos/shop.proto"),
        ("my_api.my_shop_pb2", "app.py", "protos/my-api/my-shop.proto"),
    ],
)
def test_an_import_finds_its_proto(tree, module, importer, proto):
    tree.write({proto: SHOP, importer: f"from {module} import Order"})
    assert tree.locate(module, importer) == proto


def test_namesakes_are_told_apart(tree):
    tree.write({"p/shop/v1/shop.proto": SHOP, "p/shop/v2/shop.proto": RENAMED.replace("v1", "v2")})
    tree.write({"q/shop.proto": OTHER, "basket.py": "import shop_pb2 as pb\npb.Basket()", "app.py": ""})
    assert tree.locate("gen.shop.v2.shop_pb2") == "p/shop/v2/shop.proto"
    assert tree.locate("gen.other.shop_pb2") == "q/shop.proto"  # by its package
    assert tree.locate("shop_pb2", "basket.py") == "q/shop.proto"  # by the names in use
    assert tree.locate("shop_pb2", "q/client/app.py") == "q/shop.proto"
    assert tree.locate("shop_pb2", "app.py", "p/shop/v1") == "p/shop/v1/shop.proto"
    assert tree.locate("shop_pb2") is None
    assert "which differ" in tree.catalog().why_missing("shop_pb2", tree.path("app.py"))


def test_copies_that_agree_are_no_ambiguity(tree):
    tree.write({"a/shop.proto": SHOP, "b/shop.proto": f"// A copy.\n{SHOP}", "vendor/shop.proto": RENAMED})
    assert tree.locate("shop_pb2") == "a/shop.proto"


@pytest.mark.parametrize(
    ("module", "name"),
    [("envoy.shop_pb2", "Cluster"), ("google.absent.shop_pb2", "Order"), ("api.shop.v2.shop_pb2", "Order")],
)
def test_a_namesake_does_not_stand_in_for_a_missing_package(tree, module, name):
    tree.write({"protos/shop/v1/shop.proto": SHOP, "app.py": f"from {module} import {name}"})
    assert tree.locate(module) is None
    assert "is another schema" in tree.catalog().why_missing(module, tree.path("app.py"))


def test_a_shared_version_does_not_make_a_match(tree):
    tree.write({"api/a/v1/shop.proto": SHOP, "b/v1/shop.proto": OTHER, "api/app.py": ""})
    assert tree.locate("api.gone.v1.shop_pb2", "api/app.py") is None


def test_a_mistyped_name_does_not_hide_the_schema(tree):
    tree.write({"protos/shop.proto": SHOP, "app.py": "from gen.shop_pb2 import Ordr"})
    assert tree.locate("gen.shop_pb2") == "protos/shop.proto"


def test_generated_code_stands_for_its_proto(tree):
    tree.write({"protos/shop.proto": SHOP, "protos/other.proto": OTHER}).generate(
        "protos", "shop.proto", out="gen"
    )
    assert tree.locate("gen.shop_pb2") == tree.locate("protos.shop_pb2") == "gen/shop_pb2.py"
    assert tree.catalog().all_paths() == [tree.path("gen/shop_pb2.py"), tree.path("protos/other.proto")]


def test_a_nearer_proto_beats_the_module_of_another_service(tree):
    tree.write({"shop.proto": OTHER, "b/shop.proto": SHOP}).generate(".", "shop.proto")
    assert tree.locate("shop_pb2", "b/app.py") == "b/shop.proto"


def test_a_lone_stub_gives_way_to_its_proto(tree):
    tree.write({"protos/shop.proto": SHOP}).generate("protos", "shop.proto", out="gen", option="--pyi_out")
    assert tree.locate("gen.shop_pb2") == "protos/shop.proto"
    assert tree.catalog().all_paths() == [tree.path("protos/shop.proto")]
    os.unlink(tree.path("protos/shop.proto"))
    assert tree.locate("gen.shop_pb2") == "gen/shop_pb2.pyi"


def test_a_module_may_forward_to_one_that_is_not_generated(tree):
    catalog = tree.write({"protos/shop.proto": SHOP, "shop_pb2.py": "from gen.shop_pb2 import *"}).catalog()
    assert [schema.path for schema in catalog.load(tree.path("shop_pb2.py"))] == [
        tree.path("protos/shop.proto")
    ]


@pytest.mark.parametrize(
    ("old", "new", "difference"),
    [
        (
            "gift",
            "voucher",
            "field Order.voucher is only in the .proto; field Order.gift is only in the module",
        ),
        (
            "count = 3",
            "count = 4",
            "field Order.count has number 4 in the .proto, but has number 3 in the module",
        ),
        ("int32", "Color", "has type Color in the .proto, but has type int32"),
        ("int32", "repeated int32", "is repeated in the .proto, but is singular"),
        ("int32", "optional int32", "has presence in the .proto, but has no presence"),
        ("payment", "means", 'field Order.card is in oneof "means" in the .proto'),
        ("RED = 1", "RED = 2", "enum value Color.RED is 2 in the .proto"),
        ("service", "message New { int32 a = 1; } service", ": message New is only in the .proto"),
        ("returns (", "returns (stream ", "method Till.Pay returns a stream of Order in the .proto"),
        ("shop.v1", "store", 'the package is "store" in the .proto'),
    ],
)
def test_staleness_names_the_difference(tree, old, new, difference):
    tree.write({"shop.proto": SHOP}).generate(".", "shop.proto").write({"shop.proto": SHOP.replace(old, new)})
    said = tree.catalog().staleness(tree.path("shop_pb2.py"))
    assert said.startswith(f"{tree.path('shop_pb2.py')} disagrees with {tree.path('shop.proto')}: ")
    assert difference in said and "New.a" not in said


def test_options_comments_and_order_are_no_difference(tree):
    edited = SHOP.replace("count = 3", 'count = 3 [deprecated = true, json_name = "n"] /* why */')
    edited = "\n".join(reversed(edited.splitlines())) + 'option go_package = "x";'
    tree.write({"shop.proto": SHOP}).generate(".", "shop.proto").write({"shop.proto": edited})
    assert tree.catalog().staleness(tree.path("shop_pb2.py")) is None


@pytest.mark.parametrize(
    ("out", "files", "is_stale"),
    [
        ("app/gen", {"protos/shop.proto": RENAMED}, True),
        ("python/app", {"protos/shop.proto": RENAMED, "python/pyproject.toml": ""}, True),
        ("app", {"app/shop.proto": RENAMED, "copy/shop.proto": SHOP}, True),
        ("app", {"protos/shop.proto": RENAMED, "third_party/shop.proto": SHOP}, True),
        ("app", {"protos/shop.proto": SHOP, "app/copy/shop.proto": RENAMED}, False),
        ("app", {"third_party/shop.proto": RENAMED}, False),
        ("app", {"tests/data/shop.proto": RENAMED}, False),
        ("app/_vendor/lib", {"protos/shop.proto": RENAMED}, False),
        ("a", {"b/shop.proto": RENAMED, "b/pyproject.toml": ""}, False),
        ("app", {"protos/shop.proto": RENAMED.replace("v1", "v2")}, False),
        ("app", {"protos/shop.proto": "package shop.v1; message Basket {}"}, False),
        ("app", {"app/shop.proto": OTHER}, False),
        ("app", {"app/shop.proto": "message {"}, False),
    ],
)
def test_only_its_own_proto_makes_a_module_stale(tree, out, files, is_stale):
    tree.write({"../made/shop.proto": SHOP, **files}).generate("../made", "shop.proto", out=out)
    assert bool(tree.catalog().staleness(tree.path(f"{out}/shop_pb2.py"))) == is_stale


def test_a_proto_that_has_its_module_is_not_that_of_an_older_copy(tree):
    tree.write({"protos/shop.proto": SHOP}).generate("protos", "shop.proto", out="pinned")
    tree.write({"protos/shop.proto": RENAMED}).generate("protos", "shop.proto", out="gen")
    catalog = tree.catalog()
    assert [catalog.staleness(path) for path in catalog.all_paths()] == [None, None]


def test_a_field_that_a_feature_makes_required_is_a_difference(tree):
    old = 'edition = "2023"; message A { int32 b = 1; }'
    tree.write({"a.proto": old}).generate(".", "a.proto")
    tree.write({"a.proto": old.replace("1;", "1 [features.field_presence = LEGACY_REQUIRED];")})
    assert "A.b is required in the .proto" in tree.catalog().staleness(tree.path("a_pb2.py"))


@pytest.mark.parametrize("ending", [".proto", "_pb2.py"])
def test_a_module_has_the_names_of_public_imports_alone(tree, ending):
    files = {"a.proto": 'import "d.proto"; import public "b.proto";', "b.proto": 'import public "c.proto";'}
    tree.write(files | {"c.proto": "message C {}", "d.proto": "message D {}"})
    if ending == "_pb2.py":
        tree.generate(".", "a.proto", "b.proto", "c.proto", "d.proto")
    (schema,) = tree.catalog().load(tree.path(f"a{ending}"))
    assert [file.proto.name for file in schema.exported] == ["a.proto", "b.proto", "c.proto"]


def test_a_shared_version_does_not_make_a_schema_one_of_google(tree):
    tree.write({"backup/v1/shop.proto": SHOP, "app.py": "from google.absent.v1.shop_pb2 import Order"})
    assert tree.locate("google.absent.v1.shop_pb2") is None
