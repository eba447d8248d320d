"""Holds a generated package against a JVM. As a script: `reflection.py PACKAGE_FOLDER [JAR...]`."""

import json
import os
import subprocess
import sys
from collections import Counter
from importlib import import_module
from inspect import isfunction
from pathlib import Path

from casewise.runtime import JavaCppEnum, JavaEnum, ProtobufEnum
from casewise.runtime.names import java_name

ORACLE = Path(__file__).parent / "java" / "Reflect.java"
HIDDEN = {"hidden": True}  # the JVM refuses access


def enums_in(package):
    """Every enum of an importable generated package, by its Java class."""
    root = Path(import_module(package).__file__).parent
    enums = {}
    for init in sorted(root.rglob("__init__.py")):
        module = import_module(".".join((package, *init.parent.relative_to(root).parts)))
        exported = (getattr(module, name) for name in getattr(module, "__all__", ()))
        enums |= {item._java_class_: item for item in exported if isinstance(item, type)}
    return enums


def compare(enums, class_path, java="java"):
    """The differences from the JVM, and counts of what was compared."""
    members = {name: _members(enum) for name, enum in enums.items()}
    requests = "".join("\t".join([name, *labels]) + "\n" for name, labels in members.items())
    options = [
        "--add-modules=ALL-SYSTEM",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-Djava.awt.headless=true",
    ]
    command = [java, *options, "-cp", os.pathsep.join(map(str, [ORACLE.parent, *class_path])), ORACLE]
    answers = subprocess.run(command, input=requests.encode(), capture_output=True, check=True).stdout
    differences, counts = [], Counter()
    for (name, enum), answer in zip(enums.items(), answers.splitlines(), strict=True):
        rows = json.loads(answer)
        counts["enums" if rows is not None else "enums that the JVM cannot load"] += 1
        if rows is None:
            continue
        if [row[0] for row in rows] != [java_name(member.name) for member in enum]:
            differences.append(f"{name}: {list(enum)} against {[row[0] for row in rows]}")
            continue
        for member, (_, *theirs) in zip(enum, rows, strict=True):
            counts["constants"] += 1
            for (label, read), expected in zip(members[name].items(), theirs, strict=True):
                try:
                    ours = json.dumps(read(member), default=_constant)
                except (NotImplementedError, ValueError):
                    continue
                counts["known toString()"] += label == "toString()"
                counts["values"] += expected != HIDDEN
                if expected != HIDDEN and ours != json.dumps(expected):
                    differences.append(f"{name}.{member.name}.{label}: {ours} against {expected!r}")
    return differences, counts


def _constant(member):
    return {member._java_class_: java_name(member.name)}


def _members(enum):
    """How to read each value, by Java's name for it."""
    readers = {"toString()": enum.toString}
    if issubclass(enum, ProtobufEnum):
        readers["getNumber()"] = enum.getNumber
    elif any(isinstance(member.value, int) for member in enum):
        readers["value"] = lambda member: member.value
    if issubclass(enum, JavaCppEnum):
        readers["intern()"] = enum.intern
    for name, attribute in vars(enum).items():
        if isinstance(attribute, property) and name != "java_arguments":
            readers[java_name(name)] = attribute.fget
        elif isfunction(attribute) and attribute.__module__ == enum.__module__:
            readers[
                f"{name if hasattr(JavaEnum, name) or name in ('getNumber', 'intern') else java_name(name)}()"
            ] = attribute
    for alias, member in enum.__members__.items():
        if alias != member.name:
            readers[java_name(alias)] = lambda _, member=member: member
    return readers


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    sys.path.insert(0, str(folder.parent))
    found, totals = compare(enums_in(folder.name), sys.argv[2:], os.environ.get("JAVA", "java"))
    print(*found, json.dumps({**totals, "differences": len(found)}), sep="\n")
