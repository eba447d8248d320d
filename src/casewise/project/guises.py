"""Tells when an annotation that names a wrapper may stand for the raw message in it.

A raw message has no class that an annotation could name, so code that hands one around names the wrapper's.
Once the checked code does that with a message of some module, the annotations that name a message of that
module are taken to mean either.
"""

from __future__ import annotations

from collections.abc import Iterator

from casewise.analysis.guises import with_raw_too
from casewise.model.library import Libraries
from casewise.model.values import Instance, Ref, Repeated, Values, parts_of
from casewise.project.slots import Slot, SlotReader
from casewise.schema.ids import TypeId


def _slot(type_id: TypeId) -> Slot:
    return Slot("contradicted", Ref(type_id.path, ""))


def unwrapped_in(values: Values, libraries: Libraries) -> Iterator[Slot]:
    """The slots to write where these values are passed or returned."""
    for value in values:
        if (
            isinstance(value, Instance | Repeated)
            and not value.type.variant
            and value.library in libraries.raw
        ):
            yield _slot(value.type)
        for part in parts_of(value):
            yield from unwrapped_in(part, libraries)


def in_either_guise(declared: Values, slots: SlotReader, libraries: Libraries) -> Values:
    return with_raw_too(declared, lambda type_id: bool(slots(_slot(type_id))), libraries)
