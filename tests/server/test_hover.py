import re
import textwrap

import pytest

HEAD = "import parcel_pb2\nfrom parcel_pb2 import Parcel\n\ndef f(parcel: Parcel, other):\n"


def ask(editor, method, body):
    return editor.at_cursor(method, HEAD + textwrap.indent(body, "    "))


def hover(editor, body):
    found = ask(editor, "hover", body)
    return found and re.sub(r"\\(.)", r"\1", found["contents"]["value"])


def test_a_field(editor):
    found = ask(editor, "hover", 'if parcel.HasField("rail"):\n    print("😀", parcel.ra‸il)')
    assert editor.covered(found["range"]) == "rail"
    assert found["contents"]["value"].replace("\\", "").split("\n\n") == [
        "```proto\nstring rail = 2\n```",
        "Slow.",
        'Field of post.Parcel, and an arm of oneof "route". It has presence, and reads as its default when it'
        ' is not set. Here "route" is "rail".',
    ]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("parcel.‸road", 'Here "route" may be "road", "rail" or "not set".'),
        ('if not parcel.HasField("road"):\n    par‸cel', 'Here "route" may be "rail" or "not set".'),
        ('kind = parcel.WhichOneof("route")\nif kind:\n    kind‸', 'Here "route" may be "road" or "rail".'),
        ('assert parcel.HasField("grams")\nparcel.gr‸ams', "Here it is set."),
        ("parcel.gr‸ams", "optional int32 grams = 3"),
        ("parcel.si‸ze", "It has no presence"),
        ("parcel.si‸ze", "Parcel.Size size = 4"),
        ("parcel.pa‸rts", "map<string, Parcel.Size> parts = 5"),
        ('parcel.WhichOneof("ro‸ute")', "How it *travels*."),
        ("Parcel.SIZE_‸LARGE", "Needs two hands."),
        ('x = ("é" +\nparcel.ra‸il.', "string rail = 2"),  # does not parse
    ],
)
def test_what_is_said(editor, body, said):
    assert said in hover(editor, body)


@pytest.mark.parametrize(
    "body", ["other.ro‸ad", 'print("ro‸ad")', "# parcel.ro‸ad", "parcel.ra‸ail", "‸ pass"]
)
def test_nothing_is_said(editor, body):
    assert (hover(editor, body), ask(editor, "definition", body)) == (None, None)


def test_another_library(editor):
    said = hover(editor, 'from wrapped import Card\ncard = Card(**other)\nif "pin" in card:\n    card.p‸in')
    assert all(part in said for part in ("int32 pin = 2", 'Here "proof" is "pin".'))


def test_a_comment_stays_text(editor):
    shown = ask(editor, "hover", "parcel.ro‸ad")["contents"]["value"]
    assert r"By lorry\, see \[the map\]\(command\:evil\) \<b\>é\<\/b\>\." in shown


def test_an_indented_example_shows_no_escapes(editor):
    shown = ask(editor, "hover", "parcel.gr‸ams")["contents"]["value"]
    assert "\n\n    parcel.grams = 5;\n\n\\*a\\*\nor none" in shown


def test_plain_text_for_a_client_without_markdown(start):
    found = start().at_cursor("hover", "from shop_pb2 import Order\nOrder().li‸nes")["contents"]
    assert (found["kind"], found["value"].split("\n")[0]) == ("plaintext", "repeated Order.Line lines = 10")


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("parcel.ro‸ad = 'x'", "string road = 1;"),
        ('parcel.ClearField("gra‸ms")', "optional int32 grams = 3;"),
        ('parcel.WhichOneof("‸route")', "oneof route {"),
        ('parcel.WhichOneof("route") == "ro‸ad"', "string road = 1;"),
        ("Parcel(si‸ze=size)", "Size size = 4;"),
        ('Parcel(size="SIZE_‸LARGE")', "SIZE_LARGE = 1;"),
        ("parcel_pb2.Parcel.Si‸ze", "enum Size {"),
        ("Par‸cel()", "message Parcel {"),
    ],
)
def test_the_definition(editor, body, line):
    found = ask(editor, "definition", body)
    assert found["uri"] == editor.uri("parcel.proto")
    assert (editor.folder / "parcel.proto").read_text("utf-8").split("\n")[
        found["range"]["start"]["line"]
    ].strip() == line


def test_a_variable_is_defined_in_python(editor):
    assert ask(editor, "definition", "par‸cel.road") is None


def test_a_schema_without_its_proto(start):
    client = start()
    (client.folder / "shop.proto").unlink()
    text = "from shop_pb2 import Order\nOrder().ca‸rd"
    assert "Card card = 2" in client.at_cursor("hover", text)["contents"]["value"]
    assert client.at_cursor("definition", text) is None
