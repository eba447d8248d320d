"""The released packages that serve as input."""

from pathlib import Path

from harness import fetch

# By the name of its folder: the package, then any that holds its schemas.
TUNED_ON = {
    "coremltools": ["coremltools==9.0"],
    "apache_beam": ["apache-beam==2.79.0"],
    "feast": ["feast==0.69.0"],
    "temporalio": ["temporalio==1.38.0"],
    "qdrant_client": ["qdrant-client==1.21.0"],
    "cirq_google": ["cirq-google==1.7.0"],
    "onnx": ["onnx==1.24.0"],
    "onnx_ir": ["onnx-ir==1.2.0", "onnx==1.24.0"],
    "tensorboard": ["tensorboard==2.22.0"],
    "substrait": ["substrait==0.37.1", "substrait-protobuf==0.108.0"],
}
OTHERS = {
    "modal": ["modal==1.7.1"],
    "flytekit": ["flytekit==1.16.31", "flyteidl==1.16.8"],
    "weaviate": ["weaviate-client==4.25.1"],
    "onnxscript": ["onnxscript==0.7.2", "onnx==1.24.0"],
    "pymilvus": ["pymilvus==3.0.5"],
    "mlflow": ["mlflow-skinny==3.19.0"],
}
WITHOUT_PROTOBUF = {"django": ["django==5.2.20"], "rich": ["rich==15.0.0"]}
FOR_TIMING = {"streamlit": ["streamlit==1.69.0"]}


def folder_of(name: str) -> Path:
    """The folder that a package is installed in."""
    return fetch(*(TUNED_ON | OTHERS | WITHOUT_PROTOBUF | FOR_TIMING)[name])
