"""Enums of ONNX, as protoc writes them for Java."""

from typing import Literal, TypeAlias

from casewise.runtime import OneofCase

__all__ = ["ValueCase", "ValueCaseName"]

ValueCaseName: TypeAlias = Literal["DIM_VALUE", "DIM_PARAM", "VALUE_NOT_SET"]


class ValueCase(OneofCase):
    """Whether a dimension of a tensor is a number, a symbol or unknown."""

    _java_class_ = "onnx.Onnx$TensorShapeProto$Dimension$ValueCase"
    _oneof_ = "onnx.TensorShapeProto.Dimension.value"

    DIM_VALUE = 1
    DIM_PARAM = 2
    VALUE_NOT_SET = 0
