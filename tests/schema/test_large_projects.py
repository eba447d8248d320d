"""Among many schemas, only those that bear on the code are compiled or compared."""

import random

import pytest

from casewise.schema import compiler
from casewise.schema.catalog import Catalog
from casewise.schema.finder import ModuleFinder
from casewise.schema.kin import Kin, module_parts, nearness

pytest.importorskip("grpc_tools")


@pytest.fixture
def services(tree):
    return tree.write({f"p/s{n}/v1/api.proto": f"package s{n}.v1; message R{n} {{}}" for n in range(300)})


def test_an_import_reads_no_namesake_of_its_schema(services):
    catalog = services.catalog()
    meant = services.path("p/s7/v1/api.proto")
    assert catalog.locate("gen.s7.v1.api_pb2", services.path("app.py")) == meant
    assert list(catalog.loaded) == [meant]


def test_the_names_in_use_still_decide_among_equals(tree):
    tree.write(
        {"p/shop/api.proto": "package shop; message A {}", "q/api.proto": "package shop; message B {}"}
    )
    tree.write({"app.py": "from gen.shop.api_pb2 import B"})
    assert tree.locate("gen.shop.api_pb2") == "q/api.proto"


def test_a_generated_module_reads_no_namesake_of_its_source(services):
    catalog = services.generate("p", "s7/v1/api.proto", out="gen").catalog()
    assert catalog.source_of(services.path("gen/s7/v1/api_pb2.py")) == services.path("p/s7/v1/api.proto")
    assert len(catalog.loaded) == 2


def test_what_the_code_imports_is_compiled_together(services, monkeypatch):
    runs, build = [], compiler.build
    monkeypatch.setattr(compiler, "build", lambda stages: runs.append(stages[0].wanted) or build(stages))
    wanted = range(100, 300, 10)
    services.write({"app.py": "".join(f"from gen.s{n}.v1 import (\n  api_pb2 as pb{n})\n" for n in wanted)})
    protos, app = [str(path) for path in services.root.rglob("*.proto")], services.path("app.py")
    catalog = Catalog(ModuleFinder([]), [], protos, code=[app])
    assert all(catalog.locate(f"gen.s{n}.v1.api_pb2", app) for n in wanted)
    assert len(runs) == 2 and len(runs[1]) < len(wanted)


def test_rings_agree_with_nearness(tmp_path):
    generator = random.Random(1)

    def path(name):
        return str(
            tmp_path.joinpath(*generator.choices(["a", "a0", "a.b", "b"], k=generator.randrange(4)), name)
        )

    for _ in range(200):
        paths, origin = list(dict.fromkeys(path("x.proto") for _ in range(12))), path("app.py")
        ending = module_parts(paths[0])[-generator.choice((1, 2)) :]
        fitting = [one for one in paths if module_parts(one)[-len(ending) :] == ending]
        levels = sorted({nearness(one, origin) for one in fitting}, reverse=True)
        rings = [[one for one in fitting if nearness(one, origin) == level] for level in levels]
        assert list(Kin(paths).outwards(ending, origin)) == rings
