"""Runs the commands on input whose structure is damaged. For a long run: `fuzzing.py KIND SEED ROUNDS`.

Each run is forked, with memory and time capped. It must end in a result, or in an error that names the input.
"""

import copy
import json
import os
import random
import re
import resource
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from google.protobuf.descriptor_pb2 import FileDescriptorSet

from casewise import cli
from casewise.schema.descriptors import descriptors_in
from support import ROOT, SCHEMAS, protoc, write

MEMORY = 2**31
CPU_SECONDS_EACH = 20
ERRORS_SHOWN = 10

DEEP = "<deep>"  # stands for brackets that no serializer would write
NOT_UTF_8 = "<bad>"
TEXTS = [
    *(
        "",
        " ",
        ".",
        "..",
        "/",
        "../..",
        "~",
        "\0",
        "a\0b",
        "\ud800",
        "é",
        "\\",
        "[",
        "[z-a]",
        "!",
        "#",
        "**/",
    ),
    *(
        "\n::error::x",
        "\x1b[2J",
        '"""',
        "None",
        "class",
        "a.b",
        "1a",
        "_",
        "x" * 5000,
        "a/" * 3000,
        "*a" * 30 + "b",
    ),
    NOT_UTF_8,
]
NUMBERS = [0, 1, -1, 2, 11, 2**31 - 1, -(2**31)]
VALUES = [*TEXTS, *NUMBERS, None, True, 1.5, 10**400, [], {}, [[]], [{}], [None], {"": {}}, DEEP, DEEP]
# These name another file, which a setting or a changed schema has led to.
EXPLAINED = re.compile(r"no class in|no such (interp|baseline)|no Python env|not a regular|-schema\]")
APP = 'import shop_pb2\n\ndef pay(order: shop_pb2.Order):\n    order.HasField("crad")\n'
CASES = [
    path for path in sorted((ROOT / "tests/rules").glob("*/google.py")) if "shop_pb2" in path.read_text()
]


def changed(document, dice, values=VALUES):
    """With a few parts replaced, dropped, repeated, wrapped or moved."""
    top = [copy.deepcopy(document)]
    for _ in range(dice.choice((1, 1, 2, 3))):
        holders, places = [top], []
        for holder in holders:
            keys = list(holder if isinstance(holder, dict) else range(len(holder)))[:20]
            places += [(holder, key) for key in keys]
            holders += [holder[key] for key in keys if isinstance(holder[key], dict | list)]
        (holder, key), (other, other_key) = dice.choice(places), dice.choice(places)
        match dice.randrange(8):
            case 0 if holder is not top:
                del holder[key]
            case 1:
                holder[key] = [holder[key]]
            case 2:
                holder[key] = copy.deepcopy(other[other_key])
            case 3 if isinstance(holder, dict):
                holder[dice.choice(TEXTS)] = holder.pop(key)
            case 3 if holder is not top and len(json.dumps(holder)) < 1000:
                holder *= 300
            case 4 | 5 if isinstance(holder[key], str):
                holder[key] = dice.choice(("", holder[key])) + dice.choice(TEXTS)
            case _:
                holder[key] = copy.deepcopy(dice.choice(values))
    return top[0]


def spelled(text, dice):
    depth = dice.choice((50, 900, 100_000))
    return text.replace(f'"{DEEP}"', "[" * depth + "]" * depth).encode().replace(b"<bad>", b"\xff\xfe")


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return "1979-05-27" if value is None else json.dumps(value)


# Each kind gives the name of the input, its content, and the arguments of the command.


def settings(dice):
    table = {
        "enable": ["missing-case"],
        "disable": ["wrong-arm"],
        "exclude": ["old/"],
        "proto-path": ["."],
        "python": sys.prefix,
        "baseline": "known.json",
        "overrides": [{"paths": ["app.py", "!x"], "disable": ["lost-write"]}],
        "mirrors": {"Status": "Status", "app.Other": {"of": "shop.Status", "subset": True}},
    }
    table = {key: table[key] for key in dice.sample(list(table), 3)}
    content = spelled(f"[tool]\ncasewise = {toml(changed(table, dice))}\n", dice)
    commands = (["check"], ["check", "--no-baseline"], ["compare", "mirror.py", "--with", "shop_pb2.py"])
    return "pyproject.toml", content, dice.choice(commands)


def baseline(dice):
    content = spelled(json.dumps(changed(json.loads(Path("known.json").read_text()), dice)), dice)
    return (
        "known.json",
        content,
        ["check", "--baseline", "known.json", *dice.choice(([], ["--write-baseline"]))],
    )


def notebook(dice):
    lines = [
        "%time x = 1",
        "%%time",
        "%%bash",
        "!ls \\",
        "x = !ls",
        "a?",
        "pip install a",
        "if x:",
        "  y = (",
        ")",
    ]
    lines += [
        '"""',
        "\\",
        "\t",
        "\f",
        "\r",
        "\0",
        "# coding: hex",
        "%time \0",
        "f'{",
        " " * 50_000,
        "(" * 5000,
    ]
    lines += ["x" * 50_000, "x = " * 20_000, "%time " + "-" * 50_000 + "1", "x = 1", "x = 1", "x = 1"]
    sources = [APP, *("\n".join(dice.choices(lines, k=dice.randrange(4))) for _ in range(2))]
    document = {
        "cells": [{"cell_type": "code", "metadata": {}, "source": one.splitlines(True)} for one in sources],
        "metadata": {"kernelspec": {"language": "python"}, "language_info": {"name": "python"}},
    }
    content = spelled(json.dumps(changed(document, dice) if dice.randrange(2) else document), dice)
    return (
        "book.ipynb",
        content,
        ["check", "book.ipynb", "--output", dice.choice(("text", "github", "sarif"))],
    )


def gitignore(dice):
    pieces = [
        *(text for text in TEXTS if text != "\ud800"),
        "*",
        "**",
        "?",
        "]",
        "[[:alpha:]]",
        "-",
        "\r",
        "a",
    ]
    lines = ("".join(dice.choices(pieces, k=dice.randrange(1, 6))) for _ in range(5))
    return "inner/.gitignore", spelled("\n".join(lines), dice), ["check"]


def buf(dice):
    pin = {"name": "buf.build/a/b", "commit": "ab", "digest": "b5:ab"}
    documents = {
        "buf.yaml": {"modules": [{"path": "inner", "excludes": ["inner/x"], "includes": ["inner"]}]},
        "buf.mod": {"build": {"roots": ["inner"], "excludes": ["inner/x"]}},
        "buf.work.yaml": {"directories": ["inner", "."]},
        "buf.lock": {"deps": [pin, {"remote": "a", "owner": "b", "repository": "c", "commit": "ab"}]},
    }
    name = dice.choice(list(documents))
    text = json.dumps(changed(documents[name], dice))
    for _ in range(dice.randrange(3)):
        at = dice.choice([0, *(match.start() for match in re.finditer(r'[\[{"]', text))])
        text = text[:at] + dice.choice(("&a ", "*a, ", "!!binary ", "? ", "\n---\n", "<<: *a, ")) + text[at:]
    return name, spelled(text, dice), ["generate", "inner/user.proto", "--out", "out"]


def changed_descriptor(dice):
    (file,) = descriptors_in(Path("shop_pb2.py").read_text(), "shop_pb2.py")
    for _ in range(dice.choice((1, 2, 4))):
        parts = [file]
        for part in parts:
            for field, value in part.ListFields():
                if field.message_type:
                    parts += [value] if hasattr(value, "ListFields") else value[:20]
        part = dice.choice([file, *dice.choices(parts, k=8)])
        field = dice.choice([*part.DESCRIPTOR.fields, *(field for field, _ in part.ListFields() * 3)])
        names = [name for one in parts for name in (getattr(one, "name", ""), getattr(one, "type_name", ""))]
        old, texts = getattr(part, field.name), [text for text in TEXTS if text != "\ud800"]
        alike = [one for one in parts if field.message_type is one.DESCRIPTOR]
        if field.message_type:
            if hasattr(old, "add") and dice.randrange(3):
                old.append(copy.deepcopy(dice.choice(alike))) if alike else old.add()
            else:
                part.ClearField(field.name)
            continue
        choices = {str: dice.choice((texts, [*filter(None, names), "shop.proto"], [NOT_UTF_8])), bool: [True]}
        kind = str if field.type == field.TYPE_STRING else type(old)
        value = dice.choice(
            list(field.enum_type.values_by_number) if field.enum_type else choices.get(kind, NUMBERS)
        )
        old.append(value) if hasattr(old, "append") else setattr(part, field.name, value)
    return file


def module(dice):
    data = changed_descriptor(dice).SerializeToString().replace(b"<bad>", b"\xff" * 5)
    shutil.copy(dice.choice(CASES), "case.py")
    if not dice.randrange(8):
        shutil.copy(SCHEMAS / "shop.proto", ".")
    return "shop_pb2.py", f"pool.AddSerializedFile({data!r})".encode(), ["check", "case.py", "mirror.py"]


def descriptor_set(dice):
    data = (
        FileDescriptorSet(file=[changed_descriptor(dice)]).SerializeToString().replace(b"<bad>", b"\xff" * 5)
    )
    generate = ["generate", "set.binpb", "--out", "out", *dice.choice(([], ["--standalone"]))]
    return "set.binpb", data, dice.choice((generate, ["compare", "mirror.py", "--with", "set.binpb", "-v"]))


def stub(dice):
    lines = Path("stub.txt").read_text().splitlines()
    for _ in range(dice.choice((1, 3, 10))):
        at = dice.choice([at for at, line in enumerate(lines) if re.search("Field|Oneof|class ", line)])
        words = re.findall(r'\w+|"\w+"', dice.choice((lines[at], dice.choice(lines)))) or ["x"]
        new = dice.choice([*words, *words, json.dumps(dice.choice(TEXTS))])
        lines[at] = lines[at].replace(
            dice.choice(re.findall(r'"\w+"|(?<=[ .])_\w+', lines[at]) or ["\n"]), new
        )
    os.unlink("shop_pb2.py")
    shutil.copy(dice.choice(CASES), "case.py")
    return "shop_pb2.pyi", spelled("\n".join(lines), dice), ["check", "case.py"]


def cache(dice):
    run(["check", "--cache-dir", "cache"])
    (path,) = Path("cache").rglob("*.run")
    data, at = path.read_bytes(), dice.randrange(path.stat().st_size)
    content = dice.choice(
        (data[:at], data + data, data[:at] + dice.randbytes(1) + data[at + 1 :], bytes(2**24))
    )
    return str(path), content, ["check", "--cache-dir", "cache"]


KINDS = (settings, baseline, notebook, gitignore, buf, module, descriptor_set, stub, cache)


def run(arguments):
    """Gives the exit status and all that was printed."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            for number in (1, 2):
                os.dup2(writing, number)
            sys.stdout = os.fdopen(1, "w")  # the old one may take itself for a file
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS_EACH, CPU_SECONDS_EACH))
            is_cached = arguments[0] != "check" or "--cache-dir" in arguments
            os._exit(cli.main(arguments if is_cached else [*arguments, "--no-cache"]))
        finally:
            os._exit(99)
    os.close(writing)
    with open(reading, "rb") as pipe:
        printed = pipe.read().decode()
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), printed


def fault(kind, dice):
    name, content, arguments = kind(dice)
    Path(name).write_bytes(content)
    status, printed = run(arguments)
    if status not in (0, 1, 2) or re.search("internal error|out of memory|Traceback|Warning: ", printed):
        return f"crashed with status {status}: {printed}"
    if re.search("(?m)[\0-\t\v-\x1f]|^::error::x", printed):
        return f"printed raw text: {printed}"
    if status == 2 and Path(name).stem not in printed and not EXPLAINED.search(printed):
        return f"did not name the input: {printed}"
    if kind in (buf, cache) and status != (kind is cache):
        return f"gave another result: {printed}"
    if Path(name).read_bytes() != content and kind is not cache and (status or kind is not baseline):
        return "changed the input"
    for path in Path("out").rglob("*.py*"):
        compile(path.read_bytes(), path, "exec")
    return None


def set_up(folder):
    shutil.copytree(SCHEMAS, folder)
    protoc(folder, *(path.name for path in folder.glob("*.proto")), stubs="mypy-protobuf")
    (folder / "shop_pb2.pyi").rename(folder / "stub.txt")
    for path in (*folder.glob("*.proto"), *folder.glob("*.pyi")):
        path.unlink()
    mirror = "import enum\nclass Status(enum.Enum):\n    PAID = 1\n    SHIPPED = 2\n"
    write(folder, {"app.py": APP, "mirror.py": mirror, "pyproject.toml": "", f"inner/{'a' * 99}.py": ""})
    write(
        folder, {"inner/user.proto": 'syntax = "proto3"; import "google/type/date.proto"; enum E { A = 0; }'}
    )
    os.chdir(folder)
    assert run(["check", "--baseline", "known.json", "--write-baseline"])[0] == 0


def main(name, seed, rounds):
    import casewise.check.command  # so that no round has to import them
    import casewise.compare.command
    import casewise.generate.command  # noqa: F401

    kind, faults = {kind.__name__: kind for kind in KINDS}[name], []
    with TemporaryDirectory() as scratch:
        set_up(clean := Path(scratch, "clean"))
        for number in range(rounds):
            os.chdir(folder := shutil.copytree(clean, Path(scratch, "round")))
            if found := fault(kind, random.Random(f"{seed}/{number}")):
                faults.append(f"round {number} {found[:150]!a} ... {found[150:][-250:]!a}")
            os.chdir(scratch)
            shutil.rmtree(folder)
    print("\n".join([*faults[:ERRORS_SHOWN], f"{len(faults)} faults in {rounds} rounds of {name}"]))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2], int(sys.argv[3])))
