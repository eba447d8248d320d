"""Reads an enum's Javadoc page, as HTML or saved as text: names, order and deprecation."""

from __future__ import annotations

import html
import re
from pathlib import Path

from casewise.errors import CasewiseError
from casewise.generate.model import Accessor, Constant, EnumModel
from casewise.generate.readers.files import read_bytes

# Anchors are the same in every language, so each stands in for its section's English heading.
_ANCHOR = re.compile(
    r"""<\w++ [^<>]*?\b(?:id|name)=["']?(enum.constant|field|method).(detail|summary)\b[^<>]*+>"""
)
_LINE_BREAK = re.compile(r"</?(?:br|dd|div|dt|h\d|li|p|pre|section|td|th)\b[^<>]*+>", re.IGNORECASE)
_HEADING = re.compile(r"(enum.constant|field|method) (detail|summary)s?", re.IGNORECASE)
_DECORATION = " \t#*-\N{BULLET}\N{WHITE BULLET}"
_NAME = r"[^\s.<>()]++"
_DECLARATION = re.compile(
    rf"(?:@.*? )?(?:(?:public|protected|private|static|final) )*"
    rf"enum ({_NAME}(?:\.{_NAME})*+)(?: (?:extends|implements) .*)?"
)
_MEMBER = re.compile(
    rf"(?:@.*? )?public (?:(?:abstract|final|static) )*+\S++ ({_NAME}(?:\(\))?)(?: throws .*)?"
)
_LONGEST_LINE = 2000  # of those that matter


def read_javadoc(path: Path) -> list[EnumModel]:
    """The page's enum, or none if it is not an enum's page."""
    lines = _lines(read_bytes(path).decode("utf-8-sig", errors="replace"))
    sections = _sections(lines)
    declared = next(filter(None, map(_DECLARATION.fullmatch, sections[""])), None)
    if not declared or not any(
        re.search(rf"Enum ?<(\S*\.)?{re.escape(declared[1])}>", line) for line in sections[""]
    ):
        return []
    name = declared[1]
    model = EnumModel(_package(sections[""], name, path), tuple(name.split(".")), [], source=str(path))
    model.deprecated = any(map(_says_deprecated, sections[""]))
    model.constants = _constants(sections.get("enum constant detail", []), name)
    members = [*sections.get("field detail", []), *sections.get("method detail", [])]
    public = [match[1] for match in map(_MEMBER.fullmatch, members) if match]
    _require_whole(model, sections.get("enum constant summary", []), public, path)
    model.left_out = [member for member in public if member not in ("values()", "toString()")]
    if "toString()" in public:
        model.accessors.append(Accessor("toString", {}))
    return [model]


def _lines(text: str) -> list[str]:
    if re.search(r"<(?:html|body|div)\b", text, re.IGNORECASE):
        text = _ANCHOR.sub(r"<p>\1 \2<p>", " ".join(text.split()))
        text = html.unescape(re.sub(r"<[^<>]*+>", "", _LINE_BREAK.sub("\n", text)))
    text = text.replace("\N{ZERO WIDTH SPACE}", "")
    lines = (" ".join(line.split()).lstrip(_DECORATION) for line in text.splitlines())
    return [line[:_LONGEST_LINE] for line in lines if line]


def _sections(lines: list[str]) -> dict[str, list[str]]:
    """The lines under each heading. A sidebar has the headings too, so the last of each counts."""
    sections: dict[str, list[str]] = {"": []}
    current = sections[""]
    for line in lines:
        if heading := _HEADING.fullmatch(line):
            current = sections[re.sub("[._-]", " ", f"{heading[1]} {heading[2]}".lower())] = []
        elif line.startswith(("Enum Class ", "java.lang.Object")) and not any(
            map(_DECLARATION.fullmatch, sections[""])
        ):
            current = sections[""]  # the sidebar has ended
        current.append(line)
    return sections


def _package(header: list[str], name: str, path: Path) -> str:
    """From the inheritance list, which ends with the canonical name."""
    canonical = re.compile(rf"((?:{_NAME}\.)*){re.escape(name)}")
    packages = [match[1].removesuffix(".") for match in map(canonical.fullmatch, header) if match]
    if not packages:
        raise CasewiseError(f"{path}: the inheritance list, which gives the package of {name}, is missing")
    return max(packages, key=len)


def _constants(lines: list[str], enum_name: str) -> list[Constant]:
    """Each has a heading with its name, then its signature, then its description."""
    signature = re.compile(rf"(?:@.*? )?public static final (?:\S*\.)?{re.escape(enum_name)} ({_NAME})")
    constants: list[Constant] = []
    heading, deprecated = "", False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if (match := signature.fullmatch(line)) and match[1] == heading:
            deprecated = deprecated or "@Deprecated" in line or _says_deprecated(following)
            constants.append(Constant(heading, deprecated=deprecated))
        if line.startswith("@"):
            deprecated |= _says_deprecated(line)
        else:
            heading, deprecated = line, False
    return constants


def _says_deprecated(line: str) -> bool:
    return bool(re.match(r"@(java\.lang\.)?Deprecated\b|Deprecated(\.|, for removal)", line))


def _require_whole(model: EnumModel, summary: list[str], public: list[str], path: Path) -> None:
    names = {constant.name for constant in model.constants}
    if "\N{REPLACEMENT CHARACTER}" in model.canonical_name + "".join(names):
        raise CasewiseError(f"{path}: a name is not valid UTF-8; save the page in that encoding")
    if "values()" not in public or (summary and not names):
        raise CasewiseError(
            f"{path}: the details of {model.classes[-1]} are missing; the page may be truncated"
        )
