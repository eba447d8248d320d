"""Enums of PyTorch, as its JavaCPP bindings have them."""

from typing import Literal, TypeAlias

from casewise.runtime import JavaCppEnum

__all__ = ["WorkResult", "WorkResultName"]

WorkResultName: TypeAlias = Literal["SUCCESS", "TIMEOUT", "COMM_ERROR", "UNKNOWN"]


class WorkResult(JavaCppEnum):
    """How a distributed operation of c10d ended."""

    _java_class_ = "org.bytedeco.pytorch.global.torch$WorkResult"

    SUCCESS = 0
    TIMEOUT = 1
    COMM_ERROR = 2
    UNKNOWN = 100
