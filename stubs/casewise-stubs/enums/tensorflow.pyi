"""Enums of TensorFlow, as its Java bindings have them."""

# pyright: reportIncompatibleMethodOverride=false

from typing import Literal, LiteralString, TypeAlias, overload

from casewise.runtime import MYPY, OneofCase
from typing_extensions import deprecated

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

    if not MYPY:
        @overload
        @classmethod
        def valueOf(cls, name: Literal["DEBUG_METADATA"], /) -> Literal[WhatCase.DEBUG_METADATA]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["SOURCE_FILE"], /) -> Literal[WhatCase.SOURCE_FILE]: ...
        @overload
        @classmethod
        def valueOf(
            cls, name: Literal["STACK_FRAME_WITH_ID"], /
        ) -> Literal[WhatCase.STACK_FRAME_WITH_ID]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["GRAPH_OP_CREATION"], /) -> Literal[WhatCase.GRAPH_OP_CREATION]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["DEBUGGED_GRAPH"], /) -> Literal[WhatCase.DEBUGGED_GRAPH]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["EXECUTION"], /) -> Literal[WhatCase.EXECUTION]: ...
        @overload
        @classmethod
        def valueOf(
            cls, name: Literal["GRAPH_EXECUTION_TRACE"], /
        ) -> Literal[WhatCase.GRAPH_EXECUTION_TRACE]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["GRAPH_ID"], /) -> Literal[WhatCase.GRAPH_ID]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["DEBUGGED_DEVICE"], /) -> Literal[WhatCase.DEBUGGED_DEVICE]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["WHAT_NOT_SET"], /) -> Literal[WhatCase.WHAT_NOT_SET]: ...
        @overload
        @classmethod
        def valueOf(cls, name: WhatCaseName, /) -> WhatCase: ...
        @overload
        @classmethod
        @deprecated("WhatCase has no member of this name: valueOf() raises ValueError.")
        def valueOf(cls, name: LiteralString, /) -> WhatCase: ...
        @overload
        @classmethod
        def valueOf(cls, name: str, /) -> WhatCase: ...
        @overload
        @classmethod
        @deprecated("Use forNumber().")
        def valueOf(cls, name: int, /) -> WhatCase | None: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[3], /) -> Literal[WhatCase.DEBUG_METADATA]: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[4], /) -> Literal[WhatCase.SOURCE_FILE]: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[6], /) -> Literal[WhatCase.STACK_FRAME_WITH_ID]: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[7], /) -> Literal[WhatCase.GRAPH_OP_CREATION]: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[8], /) -> Literal[WhatCase.DEBUGGED_GRAPH]: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[9], /) -> Literal[WhatCase.EXECUTION]: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[10], /) -> Literal[WhatCase.GRAPH_EXECUTION_TRACE]: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[11], /) -> Literal[WhatCase.GRAPH_ID]: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[12], /) -> Literal[WhatCase.DEBUGGED_DEVICE]: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[0], /) -> Literal[WhatCase.WHAT_NOT_SET]: ...
        @overload
        @classmethod
        def forNumber(cls, number: int, /) -> WhatCase | None: ...
