"""Three mistakes with real onnx messages. mypy alone sees none of them, and the first two raise nothing."""

from onnx import TensorShapeProto

from casewise.enums.onnx import ValueCase


def is_symbolic(dim: TensorShapeProto.Dimension) -> bool:
    return dim.WhichOneof("value") == "dim_parm"


def label(dim: TensorShapeProto.Dimension) -> str:
    if ValueCase.of(dim) is ValueCase.DIM_PARAM:
        return str(dim.dim_value)
    return "?"


def default_case() -> ValueCase:
    return ValueCase.valueOf("DIM_VALEU")
