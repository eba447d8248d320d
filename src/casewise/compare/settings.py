"""Reads `[tool.casewise.mirrors]`, which pairs classes by hand."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from casewise.compare.mirrors import Mirror
from casewise.compare.pairing import Originals, Pairing
from casewise.errors import CasewiseError


class Setting(NamedTuple):
    python_name: str
    place: str  # for errors
    original: str = ""  # empty to find it by evidence
    is_subset: bool = False
    is_mirror: bool = True

    def is_for(self, mirror: Mirror) -> bool:
        return mirror.full_name.endswith(f".{self.python_name}")

    def pairing(self, mirror: Mirror, originals: Originals) -> Pairing:
        if not self.is_mirror:
            return Pairing([], "the settings say so")
        if not self.original:
            return originals.pairing(mirror)._replace(is_subset=self.is_subset)
        if not (found := originals.named(self.original)):
            raise CasewiseError(f"{self.place}: no source has the enum {self.original}")
        if mirror.constants is None:
            raise CasewiseError(f"{self.place}: the class computes its members")
        return Pairing(found, "by the settings", self.is_subset)


def read_settings(table: Mapping[str, object], origin: str) -> list[Setting]:
    """The most specific first."""
    return [_setting(name, table[name], origin) for name in sorted(table, key=len, reverse=True)]


def _setting(name: str, value: object, origin: str) -> Setting:
    place = f'{origin}: [tool.casewise.mirrors] "{name}"'
    if value is False:
        return Setting(name, place, is_mirror=False)
    if isinstance(value, str) and value:
        return Setting(name, place, value)
    if isinstance(value, dict) and value and value.keys() <= {"of", "subset"}:
        original, is_subset = value.get("of", ""), value.get("subset", False)
        if isinstance(original, str) and isinstance(is_subset, bool):
            return Setting(name, place, original, is_subset)
    raise CasewiseError(
        f'{place} must be the name of an enum, {{ of = "...", subset = true }} or false; '
        "a key with dots needs quotes"
    )
