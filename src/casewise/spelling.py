"""Did-you-mean suggestions."""

from collections.abc import Iterable

_LONGEST_NAME = 200  # difflib is quadratic, and nobody mistypes a name that long


def closest(word: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The name that `word` most likely stands for, ignoring letter case and underscores."""
    from difflib import get_close_matches  # only failures pay for the import

    if len(word) > _LONGEST_NAME:
        return None
    by_key = {_key(name): name for name in reversed(list(names))}
    matches = get_close_matches(_key(word), by_key, n=1, cutoff=cutoff)
    return by_key[matches[0]] if matches else None


def did_you_mean(word: str, names: Iterable[str]) -> str:
    """The tail of an error message, or "" when no name is close."""
    names = list(names)
    unprefixed = (name for name in names if name.upper().endswith(f"_{word.upper()}"))
    name = closest(word, names, cutoff=0.8) or next(unprefixed, None) or closest(word, names)
    return f'; did you mean "{name}"?' if name else ""


def _key(name: str) -> str:
    return name.replace("_", "").casefold()
