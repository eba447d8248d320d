"""Enums of PyTorch, as its JavaCPP bindings have them."""

from typing import Literal, LiteralString, TypeAlias, overload

from casewise.runtime import MYPY, JavaCppEnum
from typing_extensions import deprecated

__all__ = ["WorkResult", "WorkResultName"]

WorkResultName: TypeAlias = Literal["SUCCESS", "TIMEOUT", "COMM_ERROR", "UNKNOWN"]

class WorkResult(JavaCppEnum):
    """How a distributed operation of c10d ended."""

    _java_class_ = "org.bytedeco.pytorch.global.torch$WorkResult"

    SUCCESS = 0
    TIMEOUT = 1
    COMM_ERROR = 2
    UNKNOWN = 100

    if not MYPY:
        @overload
        @classmethod
        def valueOf(cls, name: Literal["SUCCESS"], /) -> Literal[WorkResult.SUCCESS]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["TIMEOUT"], /) -> Literal[WorkResult.TIMEOUT]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["COMM_ERROR"], /) -> Literal[WorkResult.COMM_ERROR]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["UNKNOWN"], /) -> Literal[WorkResult.UNKNOWN]: ...
        @overload
        @classmethod
        def valueOf(cls, name: WorkResultName, /) -> WorkResult: ...
        @overload
        @classmethod
        @deprecated("WorkResult has no member of this name: valueOf() raises ValueError.")
        def valueOf(cls, name: LiteralString, /) -> WorkResult: ...
        @overload
        @classmethod
        def valueOf(cls, name: str, /) -> WorkResult: ...
