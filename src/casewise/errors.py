"""The error that a command shows without a traceback."""

import os


class CasewiseError(Exception):
    """Bad input or a bad setting. The message names the file and the cause."""


class SourceError(CasewiseError):
    """A Python file does not parse."""

    def __init__(self, message: str, line: int = 1, column: int = 1) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


def plain(text: str) -> str:
    """Keeps a file's name or content from starting a line of its own, or from steering the terminal or CI."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text.replace("\t", " "))
    # GitHub Actions and Azure Pipelines obey `##[error]` and `##vso[task...]` anywhere in a line.
    return shown.replace("##[", r"##\x5b").replace("##vso[", r"##vso\x5b")


def describe_crash(error: Exception) -> str:
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    origin = f"{os.path.basename(frame.filename)}, line {frame.lineno}"
    return f"internal error, please report it: {error!r} ({origin})"
