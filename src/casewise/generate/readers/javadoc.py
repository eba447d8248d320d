"""Reads an enum's Javadoc page, as HTML or saved as text: names, order and deprecation."""

from __future__ import annotations

import html
import re
from pathlib import Path

from casewise.errors import CasewiseError
from casewise.generate.model import Accessor, Constant, EnumModel
from casewise.generate.readers.files import read_bytes

MAX_PAGE_BYTES = 16 * 2**20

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
_WRAPPED_SIGNATURE = re.compile(r"\b(public)\s(static)\s(final)\s(?!enum\b)(\S++)\s")
_LONGEST_LINE = 1000  # of those that matter


def read_javadoc(path: Path) -> list[EnumModel]:
    """The page's enum, or none if it is not an enum's page."""
    text = read_bytes(path, MAX_PAGE_BYTES).decode("utf-8-sig", errors="replace")
    if not re.search(r"\benum\b", text):
        return []  # quickly, as a folder holds pages of every kind
    sections = _sections(_lines(text))
    declared = next(filter(None, map(_DECLARATION.fullmatch, sections[""])), None)
    if not declared or not any(
        re.search(rf"Enum ?<([^\s<]*\.)?{re.escape(declared[1])}>", line) for line in sections[""]
    ):
        return []
    name = declared[1]
    model = EnumModel(_package(sections[""], name, path), tuple(name.split(".")), [], source=str(path))
    model.deprecated = any(map(_says_deprecated, sections[""]))
    model.constants = _constants(sections.get("enum constant detail", []), model)
    members = [*sections.get("field detail", []), *sections.get("method detail", [])]
    public = [match[1] for match in map(_MEMBER.fullmatch, members) if match]
    _require_whole(model, sections, public, path)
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
    text = "\n".join(line[:_LONGEST_LINE] for line in lines if line)
    return _WRAPPED_SIGNATURE.sub(r"\1 \2 \3 \4 ", text).split("\n")


def _sections(lines: list[str]) -> dict[str, list[str]]:
    """The lines under each heading. A sidebar has the headings too, so the last of each counts."""
    sections: dict[str, list[str]] = {"": []}
    current, declared = sections[""], False
    for line in lines:
        if heading := _HEADING.fullmatch(line):
            current = sections[re.sub("[._-]", " ", f"{heading[1]} {heading[2]}".lower())] = []
        elif line == "java.lang.Object" and not declared:
            current = sections[""]  # the sidebar has ended
        declared = declared or bool(_DECLARATION.fullmatch(line))
        current.append(line)
    return sections


def _package(header: list[str], name: str, path: Path) -> str:
    """From the inheritance list, which ends with the canonical name."""
    canonical = re.compile(rf"((?:{_NAME}\.)*){re.escape(name)}")
    packages = [match[1].removesuffix(".") for match in map(canonical.fullmatch, header) if match]
    if not packages:
        raise CasewiseError(f"{path}: the inheritance list, which gives the package of {name}, is missing")
    return max(packages, key=len)


def _constants(lines: list[str], enum: EnumModel) -> list[Constant]:
    """Each has a heading with its name, then its annotations and signature, then its description."""
    name = re.escape(".".join(enum.classes))
    signature = re.compile(rf"(?:@.*? )?public static final (?:\S*\.)?{name} ({_NAME})")
    constants = []
    headings: dict[str, int] = {}
    for index, line in enumerate(lines):
        if (match := signature.fullmatch(line)) and match[1] in headings:
            # A deprecated enum says so under each of its constants.
            end = index + (1 if enum.deprecated else 2)
            deprecated = any(map(_says_deprecated, lines[headings[match[1]] : end]))
            constants.append(Constant(match[1], deprecated=deprecated))
            headings.clear()
        headings[line] = index
    return constants


def _says_deprecated(line: str) -> bool:
    return bool(re.match(r"(@.* )?@(java\.lang\.)?Deprecated\b|Deprecated(\.|, for removal)", line))


def _require_whole(model: EnumModel, sections: dict[str, list[str]], public: list[str], path: Path) -> None:
    names = {constant.name for constant in model.constants}
    if "\N{REPLACEMENT CHARACTER}" in model.canonical_name + "".join(names):
        raise CasewiseError(f"{path}: a name is not valid UTF-8; save the page in that encoding")
    listed = {line.partition(" ")[0] for line in sections.get("enum constant summary", [])}
    if "values()" not in public or (listed and not names):
        raise CasewiseError(
            f"{path}: the details of {model.classes[-1]} are missing; the page may be truncated"
        )
    signed = {match[1] for match in map(_MEMBER.fullmatch, sections.get("enum constant detail", [])) if match}
    if unread := listed & signed - names:
        raise CasewiseError(f"{path}: cannot read the details of the constant {min(unread)}")
