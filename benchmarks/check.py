"""`casewise check` against `ty check` on the same package, and against importing mypy's parser."""

import sys
from pathlib import Path

from harness import BYTECODE_CACHE, CACHE, Command, measure, print_costs, print_heading, print_ratio
from packages import OTHERS, TUNED_ON, WITHOUT_PROTOBUF, folder_of
from schemas import compile_schema, message

TOOLS = Path(sys.executable).parent


def casewise(folder: Path, *paths: str) -> Command:
    return Command([TOOLS / "casewise", "check", *paths], cwd=folder, env=BYTECODE_CACHE, statuses=(0, 1))


def main() -> None:
    print_heading("casewise check against ty check")
    for name in [*TUNED_ON, *OTHERS, *WITHOUT_PROTOBUF]:
        folder = folder_of(name)
        options = ["--project", folder, "--python", sys.prefix, "--no-respect-ignore-files"]
        (folder / "ty.toml").touch()  # else ty takes the checkout for the project
        ty = Command([TOOLS / "ty", "check", *options, name], cwd=folder, statuses=(0, 1))
        costs = measure({"ours": casewise(folder, name), "ty": ty}, rounds=3)
        print_costs(name, costs["ours"], costs["ty"], target=0.5)

    print_heading("One small file against importing mypy's parser")
    folder = compile_schema(CACHE / "small", message("Order"))
    code = (
        'from big_pb2 import Order\n\ndef f(order: Order):\n    return order.WhichOneof("kind") == "txet"\n'
    )
    (folder / "small.py").write_text(code)
    parser = Command([sys.executable, "-c", "import mypy.parse, mypy.nativeparse"], env=BYTECODE_CACHE)
    costs = measure({"ours": casewise(folder, "small.py"), "parser": parser}, rounds=15)
    print_ratio("wall", costs["ours"].wall, costs["parser"].wall, "s", target=2)


if __name__ == "__main__":
    main()
