"""Enums of ONNX, as protoc writes them for Java."""

# pyright: reportIncompatibleMethodOverride=false

from typing import Literal, LiteralString, TypeAlias, overload

from casewise.runtime import MYPY, OneofCase
from typing_extensions import deprecated

__all__ = ["ValueCase", "ValueCaseName"]

ValueCaseName: TypeAlias = Literal["DIM_VALUE", "DIM_PARAM", "VALUE_NOT_SET"]

class ValueCase(OneofCase):
    """Whether a dimension of a tensor is a number, a symbol or unknown."""

    _java_class_ = "onnx.Onnx$TensorShapeProto$Dimension$ValueCase"
    _oneof_ = "onnx.TensorShapeProto.Dimension.value"

    DIM_VALUE = 1
    DIM_PARAM = 2
    VALUE_NOT_SET = 0

    if not MYPY:
        @overload
        @classmethod
        def valueOf(cls, name: Literal["DIM_VALUE"], /) -> Literal[ValueCase.DIM_VALUE]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["DIM_PARAM"], /) -> Literal[ValueCase.DIM_PARAM]: ...
        @overload
        @classmethod
        def valueOf(cls, name: Literal["VALUE_NOT_SET"], /) -> Literal[ValueCase.VALUE_NOT_SET]: ...
        @overload
        @classmethod
        def valueOf(cls, name: ValueCaseName, /) -> ValueCase: ...
        @overload
        @classmethod
        @deprecated("ValueCase has no member of this name: valueOf() raises ValueError.")
        def valueOf(cls, name: LiteralString, /) -> ValueCase: ...
        @overload
        @classmethod
        def valueOf(cls, name: str, /) -> ValueCase: ...
        @overload
        @classmethod
        @deprecated("Use forNumber().")
        def valueOf(cls, name: int, /) -> ValueCase | None: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[1], /) -> Literal[ValueCase.DIM_VALUE]: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[2], /) -> Literal[ValueCase.DIM_PARAM]: ...
        @overload
        @classmethod
        def forNumber(cls, number: Literal[0], /) -> Literal[ValueCase.VALUE_NOT_SET]: ...
        @overload
        @classmethod
        def forNumber(cls, number: int, /) -> ValueCase | None: ...
