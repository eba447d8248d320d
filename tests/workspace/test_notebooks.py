import ast
import json

import pytest

from casewise.errors import CasewiseError
from casewise.workspace.notebooks import read_notebook


def notebook(*sources, **metadata):
    cells = [{"cell_type": "code" if source else "markdown", "source": source} for source in sources]
    return read_notebook("a.ipynb", json.dumps({"cells": cells, "metadata": metadata}))


def test_lines_lead_back_to_their_cells():
    read = notebook(["a = 1\n", "b = 2\n"], "", "%%bash\nls -l", "\r\nc = 3\r\nd = '\u2028'")
    places = {node.targets[0].id: read.place(node.lineno) for node in ast.parse(read.source).body}
    assert places == {"a": (1, 1), "b": (1, 2), "c": (4, 2), "d": (4, 3)}


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%matplotlib inline\n!echo it's (\nx = 1", "pass\npass\nx = 1"),
        ("if x:\n    !ls \\\n  -l\ny = 1", "if x:\n    pass\n\ny = 1"),
        ("files = !ls\na, b.c = %sx ls", "files = get_ipython()\na, b.c = get_ipython()"),
        ("files: list[str] = !ls", "files: list[str] = get_ipython()"),
        ("order.card?\n??order\nx = 1  # why?", "pass\npass\nx = 1  # why?"),
        ("%%time\nx = 1", "pass\nx = 1"),
        ("for a in b:\n  %time x = f()", "for a in b:\n  pass; x = f()"),
        ("\n%%sql\nselect 'a", "\n\n"),
        ("pip install a-b\nls = 1\nrun if a else b", "pass\nls = 1\nrun if a else b"),
        ("  x = 1\n  y = 2", "x = 1\ny = 2"),
    ],
)
def test_what_only_ipython_understands(cell, python):
    assert notebook(cell).source == f"{python}\n"


@pytest.mark.parametrize(
    "cell",
    [
        "x = (a\n  % b\n  != c)",
        'x = """\n!keep\n%keep\nwhy?\n"""',
        "x = a \\\n  % b",
        "x = 'a = !b'",
        "a != b",
    ],
)
def test_python_that_looks_like_a_magic_is_kept(cell):
    assert notebook(f"{cell}\n!ls").source == f"{cell}\npass\n"


def test_another_language():
    assert notebook("x <- 1", kernelspec={"language": "R"}).source == ""
    assert notebook("x = 1", language_info={"name": "python"}).source == "x = 1\n"


@pytest.mark.parametrize(
    "text",
    ["", "[]", "[" * 100_000, '{"cells": [1]}']
    + [f'{{"cells": [{{"cell_type": "code", "source": {source}}}]}}' for source in ("1", r'"\ud800"')],
    ids=lambda text: text[-20:],
)
def test_what_is_no_notebook(text):
    with pytest.raises(CasewiseError, match=r"^a\.ipynb: not a notebook"):
        read_notebook("a.ipynb", text)
