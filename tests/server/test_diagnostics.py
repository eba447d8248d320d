import json
import shutil
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest

from support import ROOT, protoc, run, write

HEAD = "from shop_pb2 import Order\n\ndef f(order: Order):\n"
TYPO = HEAD + '    return order.HasField("crad")\n'
CALLEE = 'def f(order):\n    return order.HasField("crad")\n'
CALLER = "from shop_pb2 import Order\nfrom a import f\nf(Order())\n"
WATCHES = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
PULLS = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": True}}}


def codes(diagnostics):
    return [one["code"] for one in diagnostics]


def span(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


def test_as_the_user_types(start):
    client = start(files={"a.py": ""})
    client.type(TYPO)
    (found,) = client.pushed()
    assert (client.covered(found["range"]), found["source"], found["severity"]) == ('"crad"', "casewise", 1)
    client.change([{"range": span(3, 28, 30), "text": ""}, {"range": span(3, 28, 28), "text": "ar"}])
    assert client.pushed() == []
    client.type(TYPO)
    assert codes(client.pushed()) == ["invalid-lookup"]
    client.close()
    assert client.pushed() == []
    assert (client.folder / "a.py").read_text() == ""


def test_the_same_as_those_of_check(start):
    names = {
        f"{code}.py": ROOT / "tests/rules" / code / "google.py" for code in ("wrong_arm", "presence_test")
    }
    client = start(files={name: path.read_bytes() for name, path in names.items()})
    shown = []
    for name in sorted(names):
        client.type(names[name].read_text("utf-8"), name)
        starts = ((one, one["range"]["start"]) for one in client.pushed(name))
        shown += ((at["line"] + 1, at["character"] + 1, one["code"], one["message"]) for one, at in starts)
    printed = run(client.folder, "casewise", "check", "--output", "json").stdout
    expected = [
        (one["line"], one["column"], one["code"], one["message"]) for one in json.loads(printed)["findings"]
    ]
    assert len(shown) > 20
    assert shown == expected


def test_the_link_and_the_guard(editor):
    editor.type(HEAD + '    if order.HasField("bank"):\n        return order.card.number\n')
    (found,) = editor.about("diagnostic")["items"]
    assert editor.covered(found["relatedInformation"][0]["location"]["range"]) == 'order.HasField("bank")'
    page = Path(url2pathname(urlparse(found["codeDescription"]["href"]).path)).read_text("utf-8")
    assert run(ROOT, "casewise", "explain", "wrong-arm").stdout.split("\n")[2] in page


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_positions(start, encoding):
    client = start({"general": {"positionEncodings": [encoding]}})
    assert client.capabilities["positionEncoding"] == encoding
    first = '\ufeffimport shop_pb2; shop_pb2.Order().HasField("bnak")\r\n\f# \u2028\x85\r'
    at = client.type(first + 'größe = "😀日本", shop_pb2.Order().HasField("‸crad")\r\n')
    assert [client.covered(one["range"]) for one in client.pushed()] == ['"bnak"', '"crad"']
    offered = client.about("completion", position=at)["items"]
    assert client.covered(offered[0]["textEdit"]["range"]) == "crad"
    client.change([{"range": span(at["line"], at["character"], 1000), "text": 'card")'}])
    assert [client.covered(one["range"]) for one in client.pushed()] == ['"bnak"']


def test_a_syntax_error_keeps_what_was_shown(start):
    client = start(files={"a.py": CALLEE})
    client.type(CALLEE)
    client.type(CALLER + 'Order().HasField("bnak")\n', "b.py")
    (before,) = client.pushed("b.py")
    client.type(CALLER + 'if (\n\nOrder().HasField("bnak")\n', "b.py")
    (after,) = client.pushed("b.py")
    assert (after["message"], client.covered(after["range"], "b.py")) == (before["message"], '"bnak"')
    assert codes(client.about("diagnostic")["items"]) == ["invalid-lookup"]


def test_an_edit_reaches_other_open_files(start):
    client = start(files={"a.py": CALLEE, "b.py": ""})
    client.type(CALLEE)
    assert client.pushed() == []
    client.type(CALLER, "b.py")
    assert codes(client.pushed()) == ["invalid-lookup"]
    client.close("b.py")
    assert client.pushed() == []


def test_a_client_that_pulls_is_told_when_to(start):
    client = start(PULLS, files={"a.py": CALLEE})
    client.type(CALLEE)
    assert client.about("diagnostic") == {"kind": "full", "items": []}
    client.type(CALLER, "b.py")
    client.wait_for("workspace/diagnostic/refresh")
    assert codes(client.about("diagnostic")["items"]) == ["invalid-lookup"]
    assert "textDocument/publishDiagnostics" not in [message.get("method") for message in client.inbox]


def add_the_field(folder):
    proto = folder / "shop.proto"
    proto.write_text(proto.read_text().replace("Line first = 13;", "Line first = 13; Card crad = 14;"))


@pytest.mark.parametrize("watches", [True, False])
def test_changes_on_the_disk(start, watches):
    client = start(WATCHES if watches else None)
    folder = client.folder

    def after_changing(*names):
        if watches:
            client.notify(
                "workspace/didChangeWatchedFiles", changes=[{"uri": client.uri(n), "type": 2} for n in names]
            )
        return client.pushed()

    if watches:
        (registration,) = client.wait_for("client/registerCapability")["registrations"]
        assert {"globPattern": "**/*.proto"} in registration["registerOptions"]["watchers"]
    client.type(TYPO)
    assert codes(client.pushed()) == ["invalid-lookup"]
    add_the_field(folder)
    assert "stale-schema" in codes(after_changing("shop.proto"))
    write(folder / ".git", {"shop.proto": (folder / "shop.proto").read_bytes()})
    protoc(folder / ".git", "shop.proto", stubs=None)
    (folder / ".git/shop_pb2.py").replace(folder / "shop_pb2.py")  # so that it is never seen half written
    assert after_changing("shop_pb2.py") == []

    client.type(TYPO.replace("crad", "bnak"))
    assert codes(client.pushed()) == ["invalid-lookup"]
    write(folder, {"pyproject.toml": '[tool.casewise]\ndisable = ["invalid-lookups"]'})
    assert 'there is no code "invalid-lookups"' in after_changing("pyproject.toml")[0]["message"]
    write(folder, {"pyproject.toml": '[tool.casewise]\ndisable = ["invalid-lookup"]'})
    assert after_changing("pyproject.toml") == []


def test_a_baseline_hides_what_it_records(start):
    client = start(files={"a.py": TYPO, "pyproject.toml": '[tool.casewise]\nbaseline = "known.json"'})
    client.type(TYPO + 'Order().HasField("bnak")')
    assert "there is no such baseline" in client.pushed()[0]["message"]
    assert run(client.folder, "casewise", "check", "--write-baseline").returncode == 0
    assert [client.covered(one["range"]) for one in client.pushed()] == ['"bnak"']


def test_a_folder_that_is_moved_away(start):
    client = start(WATCHES, files={"a.py": CALLEE, "callers/b.py": CALLER})
    client.type(CALLEE)
    assert codes(client.pushed()) == ["invalid-lookup"]
    shutil.rmtree(client.folder / "callers")
    client.notify("workspace/didChangeWatchedFiles", changes=[{"uri": client.uri("callers"), "type": 3}])
    assert client.about("diagnostic")["items"] == []


def test_which_settings_hold(start):
    files = {
        "pyproject.toml": '[tool.casewise]\nexclude = ["vendor"]',
        "service/pyproject.toml": '[tool.casewise]\nenable = ["missing-case"]',
        "service/order.proto": 'syntax = "proto3"; message Order { oneof by { string sea = 1; } }',
    }
    client = start(files=files)
    partial = 'from order_pb2 import Order\n{"sea": 1}[Order().WhichOneof("by")]'
    for name, text, expected in [
        ("vendor/a.py", TYPO, []),
        ("env/lib/site-packages/a.py", TYPO, []),
        ("service/a.py", partial, ["missing-case"]),
        ("a.py", partial, []),
    ]:
        client.type(text, name)
        assert codes(client.pushed(name)) == expected, name


@pytest.mark.parametrize("files", [{}, {"setup.py": ""}], ids=["alone", "in a project"])
def test_with_no_folder_open(start, files):
    client = start(files=files, rootUri=None)
    client.type(TYPO)
    assert codes(client.pushed()) == ["invalid-lookup"]


def test_a_folder_that_is_opened_through_a_link(start, tmp_path, tmp_path_factory):
    link = tmp_path_factory.mktemp("links") / "project"
    link.symlink_to(tmp_path, target_is_directory=True)
    client = start(files={"a.py": "", "tests/b.py": CALLER}, folder=link)
    client.type(CALLEE)
    assert codes(client.pushed()) == ["invalid-lookup"]


def test_the_environment_that_the_editor_names(start, tmp_path_factory, compiled):
    environment = tmp_path_factory.mktemp("environment")
    assert run(environment, "venv", "--without-pip", ".").returncode == 0
    shutil.copy(compiled(None) / "shop_pb2.py", next(environment.glob("**/site-packages")) / "far_pb2.py")
    client = start(initializationOptions={"python": str(environment)})
    client.type(TYPO.replace("shop_pb2", "far_pb2"))
    assert codes(client.pushed()) == ["invalid-lookup"]


def test_no_file_ends_the_server(start):
    client = start()
    texts = [
        "x = " + "1 + " * 200_000 + "1",
        "x = " + "(" * 30_000 + "1" + ")" * 30_000,
        "x = " + "-" * 50_000 + "1",
        "x = \0",
        "x = '\ud800'",
    ]
    for number, text in enumerate(texts):
        at = client.type(text, f"bad{number}.py")
        assert codes(client.pushed(f"bad{number}.py")) == ["syntax"]
        assert client.about("completion", f"bad{number}.py", position=at)["items"] == []
        assert client.about("hover", f"bad{number}.py", position={"line": 9, "character": 9}) is None
        client.close(f"bad{number}.py")
    assert client.about("hover", "never_opened.py", position=at) is None
    client.type(TYPO + "if x: pass\n" + "elif x: pass\n" * 3000)  # needs the deep stack
    assert codes(client.pushed()) == ["invalid-lookup"]


def test_check_does_not_import_the_server(tmp_path):
    write(tmp_path, {"a.py": ""})
    imported = run(tmp_path, "casewise", "check", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "casewise.workspace" in imported
    assert not any(
        name in imported for name in ("pygls", "lsprotocol", "casewise.server", "casewise.queries")
    )
