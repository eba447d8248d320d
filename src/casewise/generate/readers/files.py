"""Reads input files within a limit."""

from pathlib import Path

from casewise.errors import CasewiseError

MAX_FILE_BYTES = 64 * 2**20  # of a class file, descriptor set or Javadoc page


def read_bytes(path: Path) -> bytes:
    refuse_if_oversized(path.stat().st_size, str(path))
    return path.read_bytes()


def refuse_if_oversized(size: int, where: str) -> None:
    if size > MAX_FILE_BYTES:
        raise CasewiseError(f"{where}: larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
