"""Code for two releases of a package, of which one is installed."""

import os

if os.environ.get("DEPOT_RELEASE") == "2":
    from depot_pb2 import Label
else:
    from depot_pb2 import Crate, Label


def for_the_old_release() -> object:
    label = Label()
    return label.caption, label.txet  # E(check): unknown-field


def imported_once() -> object:
    return Crate().caption  # E(check): unknown-field
