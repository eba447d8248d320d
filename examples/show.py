"""Runs both drivers on the examples, and fails unless they print what the README shows."""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent
COMMANDS = ["mypy shapes.py", "casewise check untyped.py"]


def main() -> None:
    transcript = ""
    for command in COMMANDS:
        done = subprocess.run(
            [sys.executable, "-m", *command.split()], cwd=EXAMPLES, capture_output=True, text=True
        )
        print(shown := f"$ {command}\n{done.stdout}{done.stderr}", flush=True)
        transcript += "".join(f"{line}\n" for line in shown.splitlines() if not line.startswith("Found "))
    if f"```console\n{transcript}```" not in (EXAMPLES.parent / "README.md").read_text(encoding="utf-8"):
        raise SystemExit("This is not what the README shows.")


if __name__ == "__main__":
    main()
