"""Tells Google's generated clients from its other packages by their names, for those not installed."""

import re
from collections.abc import Sequence

NAMESPACES = ("google.cloud", "google.ads", "google.ai", "google.analytics", "google.maps", "google.shopping")

_VERSIONED = re.compile(r"\w+_v\d\w*")  # tasks_v2, vision_v1p3beta1
_WRITTEN_BY_HAND = frozenset({"Client", "AsyncClient"})  # a generated one has the name of its service too


def is_generated(package: str, inside: Sequence[str]) -> bool:
    """True for `tasks.CloudTasksClient` and `tasks_v2.Task`, but not for `storage.Client`."""
    if not _WRITTEN_BY_HAND.isdisjoint(inside):
        return False
    if any(part == "types" or part.endswith(("Client", "Request")) for part in inside):
        return True
    # Modules that people wrote lie beside the generated classes, as `firestore_v1.base_query` does.
    return bool(_VERSIONED.fullmatch(package)) and (not inside or inside[0][0].isupper())
