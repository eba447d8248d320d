"""`casewise check` on 30,000 files, against a tenth of them. They are ten copies of released packages."""

import os
import shutil
import tempfile
from pathlib import Path

from check import casewise
from harness import CACHE, print_costs, print_heading, run
from packages import folder_of

PACKAGES = ("django", "mlflow", "feast", "modal", "rich")
COPIES = 10


def main() -> None:
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        root, costs = Path(scratch), []
        (root / ".git").mkdir()
        for copy in range(COPIES):
            for name in PACKAGES:
                shutil.copytree(folder_of(name) / name, root / f"copy{copy}" / name, copy_function=os.link)
            if copy in (0, COPIES - 1):
                costs.append(run(casewise(root, ".")))
        files = sum("_pb2" not in path.name for path in root.rglob("*.py"))
    print_heading(f"{files:,} files against {files // COPIES:,}, cold")
    print_costs("one run of each", costs[1], costs[0], target=COPIES * 1.2)


if __name__ == "__main__":
    main()
