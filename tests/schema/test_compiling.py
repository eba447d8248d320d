"""`.proto` files are compiled with no set-up, by the protoc of grpcio-tools and by one on the path."""

import os
import shutil
import subprocess
from importlib.util import find_spec

import pytest

from casewise.schema import protoc
from casewise.schema.catalog import Catalog
from casewise.schema.finder import ModuleFinder

MONEY = "package acme; message Money { int64 units = 1; }"


def user_of(name, kind="acme.Money"):
    return f'package shop; import "{name}"; message Order {{ {kind} total = 1; }}'


def file_of_total(catalog, path):
    assert catalog.failure(path) is None
    (schema,) = catalog.load(path)
    assert schema.path == path
    return schema.types["Order"].fields["total"].type.file.path


@pytest.fixture(autouse=True, params=["grpcio-tools", "protoc"])
def compiler(request, monkeypatch):
    if not (shutil.which("protoc") if request.param == "protoc" else find_spec("grpc_tools")):
        pytest.skip(f"needs {request.param}")
    if request.param == "protoc":
        monkeypatch.setattr(protoc, "find_spec", lambda name: None)
    return request.param


@pytest.fixture
def processes(monkeypatch):
    started, run = [], subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda *args, **options: started.append(args) or run(*args, **options)
    )
    return started


@pytest.mark.parametrize(
    ("order", "imported", "money"),
    [
        ("protos/order.proto", "money.proto", "protos/money.proto"),
        ("protos/shop/v1/order.proto", "acme/money.proto", "protos/acme/money.proto"),
        ("api/order.proto", "acme/money.proto", "third_party/lib/acme/money.proto"),
        ("api/order.proto", "github.com/acme/repo/types/money.proto", "types/money.proto"),
        ("flat/order.proto", "acme/v1/money.proto", "flat/money.proto"),
        ("a=b: é/order.proto", "my-money.proto", "a=b: é/my-money.proto"),
        ("shop/money.proto", "money.proto", "money.proto"),
    ],
)
def test_imports_are_found(tree, order, imported, money):
    tree.write({order: user_of(imported), money: MONEY})
    assert file_of_total(tree.catalog(), tree.path(order)) == tree.path(money)


def test_a_given_folder_comes_first(tree):
    tree.write({"order.proto": user_of("money.proto"), "money.proto": MONEY, "../lib/money.proto": MONEY})
    assert file_of_total(tree.catalog("../lib"), tree.path("order.proto")) == tree.path("../lib/money.proto")


def test_the_nearest_file_gives_way_to_the_one_that_compiles(tree):
    tree.write({"shop/order.proto": user_of("types.proto"), "shop/types.proto": "", "types.proto": MONEY})
    tree.write({"a.proto": user_of("shop/order.proto", "shop.Order").replace("package shop", "package a")})
    catalog = tree.catalog()
    assert file_of_total(catalog, tree.path("a.proto")) == tree.path("shop/order.proto")
    assert file_of_total(catalog, tree.path("shop/order.proto")) == tree.path("types.proto")


@pytest.mark.parametrize("ships", ["money_pb2.py", "money.proto"])
def test_installed_packages(tree, ships):
    stamp = 'package acme; import "google/protobuf/any.proto"; message Money { google.protobuf.Any a = 1; }'
    tree.write({"order.proto": user_of("acme/money.proto"), "../site-packages/acme/money.proto": stamp})
    if ships.endswith(".py"):
        os.unlink(
            tree.generate("../site-packages", "acme/money.proto").path("../site-packages/acme/money.proto")
        )
    catalog = tree.catalog(packages=["../site-packages"])
    assert file_of_total(catalog, tree.path("order.proto")) == tree.path(f"../site-packages/acme/{ships}")


@pytest.mark.parametrize(
    ("name", "kind", "module"),
    [
        ("google/protobuf/timestamp.proto", "google.protobuf.Timestamp", "google.protobuf.timestamp_pb2"),
        ("google/type/money.proto", "google.type.Money", "google.type.money_pb2"),
        (
            "google/longrunning/operations.proto",
            "google.longrunning.Operation",
            "google.longrunning.operations_pb2",
        ),
    ],
)
def test_a_type_of_google_is_the_one_that_python_imports(tree, name, kind, module):
    catalog = tree.write({"order.proto": user_of(name, kind)}).catalog()
    if not (imported := catalog.locate(module, tree.path("app.py"))):
        pytest.skip("needs googleapis-common-protos")
    assert file_of_total(catalog, tree.path("order.proto")) == catalog.load(imported)[0].path


def test_imports_cross_between_generated_and_plain_files(tree):
    tree.write({"order.proto": user_of("money.proto"), "money.proto": MONEY}).generate(".", "order.proto")
    assert file_of_total(tree.catalog(), tree.path("order_pb2.py")) == tree.path("money.proto")
    os.unlink(tree.generate(".", "money.proto").path("order_pb2.py"))
    assert file_of_total(tree.catalog(), tree.path("order.proto")) == tree.path("money_pb2.py")


def test_a_broken_file_costs_only_those_that_need_it(tree):
    broken = {
        "syntax.proto": ("message {", "syntax.proto:2:9: Expected message name"),
        "needs.proto": ('import "syntax.proto";', "syntax.proto:2:9: Expected message name"),
        "lost.proto": ('import "no/such.proto";', '"no/such.proto" was not found'),
        "twice.proto": ("message A {} message A {}", '"A" is already defined'),
        "circle.proto": ('import "round.proto";', "recursively imports itself"),
        "round.proto": ('import "circle.proto";', "recursively imports itself"),
        "escape.proto": ('import "../../../escaped.proto";', "escaped.proto"),
        "binary.proto": (b"\xff\x00\x00\n0\x00\x00\n", "binary.proto:1:"),
        "deep.proto": ("message A {" * 100_000, "protoc"),
    }
    tree.write({name: text for name, (text, _) in broken.items()})
    tree.write({"order.proto": user_of("money.proto"), "money.proto": MONEY, "copy/money.proto": MONEY})
    os.mkfifo(tree.path("pipe.proto"))
    catalog = tree.catalog()
    for name, (_, cause) in (broken | {"pipe.proto": ("", "not a regular file")}).items():
        failure = catalog.failure(tree.path(name))
        assert failure.startswith(tree.path(name)) and cause in failure and "casewise-" not in failure
    assert "--proto-path" in catalog.failure(tree.path("lost.proto"))
    assert file_of_total(catalog, tree.path("order.proto")) == tree.path("money.proto")
    assert catalog.load(tree.path("copy/money.proto"))


def test_a_file_as_people_save_it(tree):
    saved = f'\ufeffsyntax = "proto3";\r\n// import "no.proto";\r\n{MONEY}\r\n'.encode()
    tree.write({"money.proto": saved, "order.proto": user_of('mon" /* */ "ey.proto')})
    assert file_of_total(tree.catalog(), tree.path("order.proto")) == tree.path("money.proto")


def test_a_file_for_the_lite_runtime(tree):
    tree.write({"money.proto": f"option optimize_for = LITE_RUNTIME; {MONEY}"})
    assert tree.catalog().failure(tree.path("money.proto")) is None


def test_an_import_of_options(tree, compiler):
    if compiler == "protoc":
        pytest.skip("needs edition 2024")
    options = (
        'import "google/protobuf/descriptor.proto"; extend google.protobuf.FileOptions { int32 x = 5000; }'
    )
    tree.write({"a.proto": 'edition = "2024"; import option "o.proto"; option (x) = 1;', "o.proto": options})
    assert tree.catalog().failure(tree.path("a.proto")) is None


def test_many_files_take_few_processes(tree, processes, compiler):
    chain = 'package p{0}; import "p{1}/m.proto"; message M {{ p{1}.M m = 1; }}'
    tree.write({f"p{n}/m.proto": chain.format(n, n // 2) for n in range(1, 500)})
    tree.write({"p0/m.proto": "package p0; message M {}", "p7/broken.proto": "message"})
    catalog = tree.catalog()
    assert [path for path in catalog.all_paths() if catalog.failure(path)] == [tree.path("p7/broken.proto")]
    assert len(processes) < 30


def test_nothing_is_searched_or_run_until_it_is_needed(tree, processes):
    tree.write({"../site-packages/money.proto": MONEY}).generate("../site-packages", "money.proto")
    processes.clear()
    catalog = Catalog(ModuleFinder([tree.path("../site-packages")]), [], pytest.fail)
    path = catalog.locate("money_pb2", tree.path("app.py"))
    assert (len(catalog.load(path)), catalog.staleness(path), processes) == (1, None, [])


def test_the_project_is_not_imported(tree, monkeypatch):
    planted = f"open({tree.path('ran')!r}, 'w')"
    tree.write({"money.proto": MONEY, "grpc_tools/__init__.py": planted, "json.py": planted})
    monkeypatch.chdir(tree.root)
    monkeypatch.setenv("PYTHONPATH", str(tree.root))
    assert tree.catalog().load(tree.path("money.proto"))
    assert not os.path.exists(tree.path("ran"))


def test_without_protoc_the_failure_says_how_to_get_it(tree, monkeypatch):
    tree.write({"money.proto": MONEY, "other.proto": ""}).generate(".", "money.proto")
    monkeypatch.setattr(protoc, "find_spec", lambda name: None)
    monkeypatch.setenv("PATH", "")
    catalog = tree.catalog()
    assert 'pip install "casewise[proto]"' in catalog.failure(tree.path("other.proto"))
    assert catalog.locate("money_pb2", tree.path("app.py")) == tree.path("money_pb2.py")
    assert catalog.staleness(tree.path("money_pb2.py")) is None


def test_comments_and_lines_on_request(tree):
    tree.write({"money.proto": "message Money {\n  // Whole ones.\n  int64 units = 1;\n}"})
    catalog = tree.generate(".", "money.proto").catalog()
    places = catalog.source_info(tree.path("money_pb2.py")).source_code_info.location
    (field,) = (place for place in places if place.path == [4, 0, 2, 0])
    assert (field.leading_comments, field.span[0]) == (" Whole ones.\n", 3)


def test_an_error_about_a_type_named_warning_is_kept(tree):
    tree.write({"warnings.proto": "message A { Warning first = 1; }"})
    assert '"Warning" is not defined' in tree.catalog().failure(tree.path("warnings.proto"))


def test_imported_files_are_not_compiled_again(tree, processes):
    tree.write({f"m{n}/filler.proto": f"package m{n};" for n in range(100)})
    tree.write({"a/order.proto": user_of("z/money.proto"), "z/money.proto": MONEY})
    catalog = tree.catalog()
    catalog.load(tree.path("a/order.proto"))
    processes.clear()
    assert file_of_total(catalog, tree.path("a/order.proto")) == tree.path("z/money.proto")
    assert not processes
