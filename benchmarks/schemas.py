"""Made-up schemas of any size."""

import os
import subprocess
import sys
from pathlib import Path


def message(name: str, arms: int = 0) -> str:
    """One with a oneof `kind` of `text`, `number`, `child` and as many more arms as asked."""
    more = "".join(f"int32 arm{number} = {number + 10};" for number in range(arms))
    return f"""message {name} {{
      string id = 1; repeated string tags = 2; optional int32 size = 3;
      oneof kind {{ string text = 4; int32 number = 5; {name} child = 6; {more} }}
    }}"""


def compile_schema(folder: Path, messages: str, stubs: str = "--pyi_out=.") -> Path:
    """Writes big_pb2.py and its stub."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "big.proto").write_text(f'syntax = "proto3";\n{messages}')
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", "--python_out=.", stubs, "big.proto"]
    subprocess.run(protoc, cwd=folder, env={**os.environ, "PATH": path}, check=True)
    return folder
