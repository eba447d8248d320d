"""A mistake in code without annotations, which only `casewise check` can see."""

import onnx


def element_types(path):
    for value in onnx.load(path).graph.input:
        yield element_type(value.type)


def element_type(kind):
    if kind.HasField("sparse_tensor_type"):
        return kind.tensor_type.elem_type
    return None
