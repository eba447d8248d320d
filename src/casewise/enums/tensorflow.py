"""Enums of TensorFlow, as its Java bindings have them."""

from typing import Literal, TypeAlias

from casewise.runtime import OneofCase

__all__ = ["WhatCase", "WhatCaseName"]

WhatCaseName: TypeAlias = Literal[
    "DEBUG_METADATA",
    "SOURCE_FILE",
    "STACK_FRAME_WITH_ID",
    "GRAPH_OP_CREATION",
    "DEBUGGED_GRAPH",
    "EXECUTION",
    "GRAPH_EXECUTION_TRACE",
    "GRAPH_ID",
    "DEBUGGED_DEVICE",
    "WHAT_NOT_SET",
]


class WhatCase(OneofCase):
    """Which kind of record a `DebugEvent` carries."""

    _java_class_ = "org.tensorflow.proto.DebugEvent$WhatCase"
    _oneof_ = "tensorflow.DebugEvent.what"

    DEBUG_METADATA = 3
    SOURCE_FILE = 4
    STACK_FRAME_WITH_ID = 6
    GRAPH_OP_CREATION = 7
    DEBUGGED_GRAPH = 8
    EXECUTION = 9
    GRAPH_EXECUTION_TRACE = 10
    GRAPH_ID = 11
    DEBUGGED_DEVICE = 12
    WHAT_NOT_SET = 0
