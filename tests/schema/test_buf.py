"""What buf's configuration says of the file behind an import."""

import pytest

pytest.importorskip("grpc_tools")

ORDER = 'package shop; import "acme/money.proto"; message Order { acme.Money total = 1; }'
MONEY = "package acme; message Money { int64 units = 1; }"
COMMIT = "0123456789abcdef0123456789abcdef"
PIN = f"commit: {COMMIT}"
LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(50))


def imported(tree):
    (order,) = tree.write({"api/shop/order.proto": ORDER}).catalog().load(tree.path("api/shop/order.proto"))
    assert order.proto.name == "shop/order.proto"
    return order.types["Order"].fields["total"].type.file.path


@pytest.mark.parametrize(
    "configuration",
    [
        {"buf.yaml": "version: v2\nmodules:\n  - path: api\n  - path: z/right"},
        {"buf.yaml": "---\nversion: v2\nmodules:\n  - path: ./api/\n  - path: ./z/right/\n---\n"},
        {"buf.yaml": "version: v2\nmodules:\n  - excludes: [a, api, z]\n  - path: api\n  - path: z/right"},
        {"buf.yaml": "version: v2\nmodules: [{path: a, excludes: [a/acme]}, {path: api}, {path: z/right}]"},
        {"buf.yaml": "version: v2\nmodules: [{path: a, includes: [a/b]}, {path: api}, {path: z/right}]"},
        {"buf.work.yaml": "version: v1\ndirectories: [api, z/right]"},
        {"buf.work": "version: v1\ndirectories: [api, z/right]"},
        {"buf.work.yaml": "directories: [a, api, z/right]", "a/buf.yaml": "build: {excludes: [acme]}"},
        {"buf.work.yaml": "directories: [api, z]", "z/buf.mod": "version: v1beta1\nbuild: {roots: [right]}"},
        {"buf.yaml": "version: v1beta1\nbuild:\n  roots: [api, z/right]"},
    ],
)
def test_it_names_the_roots(tree, configuration):
    tree.write({"a/acme/money.proto": MONEY, "z/right/acme/money.proto": MONEY, **configuration})
    assert imported(tree) == tree.path("z/right/acme/money.proto")


@pytest.mark.parametrize(
    "text",
    [
        *("", "version: v1", "version: v1\n: [", "- 1", "modules: 3", "build: {excludes: [acme]}"),
        *("a: &a [*a]", "a: " + "[" * 5000, 'a: "\\UFFFFFFFF"', f"{LAUGHS}modules: *a50"),
    ],
    ids=lambda text: text[-25:],
)
def test_a_file_is_found_whatever_the_configuration_holds(tree, text):
    tree.write({"api/buf.yaml": text, "api/acme/money.proto": MONEY})
    assert imported(tree) == tree.path("api/acme/money.proto")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("modules:\n\t- path: z", "not valid YAML (line 2)"),
        ("modules: z", "not laid out as buf's"),
        (LAUGHS, "larger than the limit"),
    ],
    ids=["tab", "no list", "aliases"],
)
def test_a_broken_one_is_an_error_where_it_would_choose(tree, text, cause):
    tree.write({"buf.yaml": text, "a/acme/money.proto": MONEY, "z/acme/money.proto": MONEY, "o.proto": ORDER})
    assert f"buf.yaml: {cause}" in tree.catalog().failure(tree.path("o.proto"))
    assert tree.catalog("z").failure(tree.path("o.proto")) is None


@pytest.mark.parametrize(
    ("digest", "configuration"),
    [
        (
            "b5",
            {
                "buf.yaml": "version: v2\nmodules: [{path: api, excludes: [api/old]}]",
                "buf.lock": f"deps: [{{name: buf.build/acme/types, {PIN}, digest: 'b5:ab'}}]",
            },
        ),
        (
            "shake256",
            {
                "api/buf.yaml": "version: v1\nbuild: {excludes: [old]}",
                "api/buf.lock": f"deps: [{{remote: buf.build, owner: acme, repository: types, {PIN}}}]",
            },
        ),
    ],
)
def test_a_dependency_is_read_from_the_cache_at_its_pinned_commit(tree, monkeypatch, digest, configuration):
    monkeypatch.setenv("BUF_CACHE_DIR", tree.path("../cache"))
    pinned, other = (
        f"../cache/v3/modules/{digest}/buf.build/acme/types/{commit}/files/acme/money.proto"
        for commit in (COMMIT, "0" * 32)
    )
    tree.write({pinned: MONEY, other: MONEY, "api/old/acme/money.proto": MONEY, **configuration})
    assert imported(tree) == tree.path(pinned)


def test_it_settles_a_tie_of_namesakes_unless_the_user_does(tree):
    tree.write({"p/money.proto": MONEY, "p2/money.proto": MONEY.replace("units", "cents")})
    assert tree.write({"buf.yaml": "modules: [{path: p}]"}).locate("money_pb2") == "p/money.proto"
    assert tree.locate("money_pb2", "app.py", "p2") == "p2/money.proto"
    assert tree.write({"buf.yaml": "build: {excludes: [p]}"}).locate("money_pb2") == "p2/money.proto"
