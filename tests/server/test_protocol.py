"""What LSP 3.17 asks of any server."""

from server.client import Client

TYPO = 'from shop_pb2 import Order\nOrder().HasField("crad")\n'
START = {"line": 0, "character": 0}
NOT_INITIALIZED, INVALID_REQUEST, INVALID_PARAMS, CANCELLED = -32002, -32600, -32602, -32800


def error_of(client, method, **parameters):
    return client.answer(client.ask(method, **parameters))["error"]["code"]


def test_the_order_of_a_session(tmp_path):
    client = Client(tmp_path, initialize=False)
    place = {"textDocument": {"uri": client.uri("a.py")}, "position": START}
    client.notify("textDocument/didSave", textDocument=place["textDocument"])
    assert error_of(client, "textDocument/hover", **place) == NOT_INITIALIZED
    client.initialize()
    assert error_of(client, "initialize", capabilities={}) == INVALID_REQUEST
    assert client.request("shutdown") is None
    assert error_of(client, "textDocument/hover", **place) == INVALID_REQUEST
    client.notify("exit")
    client.process.wait(60)
    assert (client.stop(), client.inbox) == ((0, ""), [])


def test_leaving_without_a_shutdown(tmp_path):
    closed, told = Client(tmp_path), Client(tmp_path, initialize=False)
    closed.process.stdin.close()
    told.notify("exit")
    assert (closed.process.wait(60), told.process.wait(60)) == (1, 1)


def test_bad_parameters_get_an_answer(tmp_path):
    client = Client(tmp_path)
    assert error_of(client, "textDocument/hover", position=START) == INVALID_PARAMS
    assert client.stop()[0] == 0


def test_kinds_that_a_newer_client_knows(start):
    hover, completion = {"contentFormat": ["html", "markdown"]}, {"completionItemKind": {"valueSet": [1, 99]}}
    client = start({"textDocument": {"hover": hover, "completion": completion}})
    found = client.at_cursor("hover", "from shop_pb2 import Order\nOrder().li‸nes")
    assert found["contents"]["kind"] == "markdown"


def test_a_cancelled_request_is_answered(start):
    client = start()
    client.type(TYPO)
    waiting = client.ask("textDocument/diagnostic", textDocument={"uri": client.uri("a.py")})
    client.notify("$/cancelRequest", id=waiting)
    answer = client.answer(waiting)
    assert "result" in answer or answer["error"]["code"] == CANCELLED  # it may have been done by then
    assert len(client.about("diagnostic")["items"]) == 1


def test_which_code_actions_are_asked_for(editor):
    def count(first, last, only):
        selection = {"start": {"line": first, "character": 0}, "end": {"line": last, "character": 0}}
        return len(editor.about("codeAction", range=selection, context={"diagnostics": [], "only": only}))

    editor.type(TYPO)
    assert [count(1, 1, only) for only in (["quickfix"], [""], ["source"])] == [2, 2, 0]
    assert count(0, 1, None) == 0


def test_a_workspace_folder_that_goes_and_comes(start):
    client = start(files={"b.py": "import a, shop_pb2\na.f(shop_pb2.Order())", "a.py": ""})
    folders = [{"uri": client.folder.as_uri(), "name": "shop"}]
    client.type("def f(order):\n    return order.emial\n")
    for added, removed, findings in [(folders, [], 1), ([], folders, 0), (folders, [], 1)]:
        client.notify("workspace/didChangeWorkspaceFolders", event={"added": added, "removed": removed})
        assert len(client.about("diagnostic")["items"]) == findings
