"""Runs every benchmark, or those that are named."""

import sys
from importlib import import_module

BENCHMARKS = (
    "enums",
    "plugin",
    "check",
    "scaling",
    "large",
    "reported",
    "recall",
    "fields",
    "clients",
    "generate",
    "server",
)

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    raise SystemExit(f"No benchmark is called {', '.join(unknown)}; there are {', '.join(BENCHMARKS)}")
for name in sys.argv[1:] or BENCHMARKS:
    import_module(name).main()
