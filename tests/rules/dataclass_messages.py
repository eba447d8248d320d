"""Runs the generators of betterproto and betterproto2."""

import tempfile
from functools import cache
from pathlib import Path

from support import PROTOC_PYTHON, SCHEMAS, run

GENERATORS = {"beta": "betterproto", "second": "betterproto2"}


@cache
def betterproto_packages(*options):
    """The files of the packages `beta` and `second`, by their paths."""
    source = SCHEMAS / "betterproto"
    with tempfile.TemporaryDirectory() as name:
        folder, arguments = Path(name), [f"-I{source}", *(one.name for one in source.glob("*.proto"))]
        for package, generator in GENERATORS.items():
            (folder / package).mkdir()
            arguments.append(f"--python_{generator}_out={package}")
            arguments += (f"--python_{generator}_opt={option}" for option in options)
        done = run(folder, "grpc_tools.protoc", *arguments, python=PROTOC_PYTHON)
        assert done.returncode == 0, done.stderr
        return {one.relative_to(folder).as_posix(): one.read_bytes() for one in folder.rglob("*.py")}


def for_betterproto2(source):
    return source.replace("betterproto", "betterproto2").replace("from beta.", "from second.")
