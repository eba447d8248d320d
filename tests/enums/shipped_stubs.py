"""Writes the stubs of the five enums from their classes. Run this file after changing an enum."""

import inspect
import subprocess
import sys
from pathlib import Path

from casewise import runtime
from casewise.enums import onnx, pytorch, systemds, tensorflow
from casewise.generate.model import Accessor, Base, Constant, EnumModel
from casewise.generate.writers.source import Home, docstring
from casewise.generate.writers.stub import write_stub

MODULES = [onnx, pytorch, systemds, tensorflow]
FOLDER = Path(__file__).parents[2] / "stubs" / "casewise-stubs" / "enums"


def stub_path(module):
    return FOLDER / f"{module.__name__.rpartition('.')[2]}.pyi"


def stub_text(module):
    classes = [getattr(module, name) for name in module.__all__ if not name.endswith("Name")]
    models = [_model(cls) for cls in classes]
    homes = {model.binary_name: Home((), model.classes[-1], f"{model.classes[-1]}Name") for model in models}
    return "\n".join([docstring(module.__doc__), "", *write_stub(models, homes), ""])


def _model(cls):
    package, _, classes = cls._java_class_.rpartition(".")
    return EnumModel(
        package,
        tuple(classes.split("$")),
        [Constant(m.name, m.value if isinstance(m.value, int) else None) for m in cls],
        next(base for base in reversed(Base) if issubclass(cls, getattr(runtime, base.value))),
        accessors=[
            Accessor(name, {member.name: method(member) for member in cls}, doc=method.__doc__)
            for name, method in vars(cls).items()
            if inspect.isfunction(method) and not name.startswith("_")
        ],
        oneof=getattr(cls, "_oneof_", ""),
        doc=cls.__doc__,
    )


if __name__ == "__main__":
    for shipped in MODULES:
        stub_path(shipped).write_text(stub_text(shipped))
    subprocess.run([sys.executable, "-m", "ruff", "format", FOLDER], check=True)
