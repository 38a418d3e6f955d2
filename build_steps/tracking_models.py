"""MediaPipe's hand, pose and face networks, cut down to the outputs that the trackers read."""

import types
import zipfile
from pathlib import Path
from typing import Any

import flatbuffers

# Each network's file in the wheel, and how many of its first outputs are read.
NETWORKS = {
    "palm_detection": ("palm_detection/palm_detection_full", 2),
    "hand_landmark": ("hand_landmark/hand_landmark_full", 3),
    "hand_recrop": ("holistic_landmark/hand_recrop", 1),
    "pose_detection": ("pose_detection/pose_detection", 2),
    "pose_landmark": ("pose_landmark/pose_landmark_full", 2),
    "face_detection": ("face_detection/face_detection_full_range_sparse", 2),
    "face_mesh": ("face_landmark/face_landmark", 2),
}
MODEL_IDENTIFIER = b"TFL3"


def build(wheel: Path, out: Path) -> None:
    with zipfile.ZipFile(wheel) as package:
        schema = schema_in(package, "schema_py_generated")
        for name, (_, outputs) in NETWORKS.items():
            model = model_in(package, schema, name)
            _prune(model, outputs)
            (out / f"{name}.tflite").write_bytes(serialised(model, MODEL_IDENTIFIER))


def _prune(model: Any, outputs: int) -> None:
    """Drop the layers and weights that only later outputs need, such as the pose's segmentation mask."""
    [graph] = model.subgraphs
    graph.outputs = graph.outputs[:outputs]
    needed, operators = set(graph.outputs), []
    for operator in reversed(graph.operators):
        if needed.intersection(operator.outputs):
            needed.update(operator.inputs, operator.outputs)
            operators.append(operator)
    graph.operators = operators[::-1]
    used = {tensor.buffer for index, tensor in enumerate(graph.tensors) if index in needed}
    for index, buffer in enumerate(model.buffers):
        if index not in used:
            buffer.data = None
    model.metadata = model.signatureDefs = None


def schema_in(package: zipfile.ZipFile, name: str) -> Any:
    module = types.ModuleType(name)
    exec(package.read(f"mediapipe/tasks/metadata/{name}.py"), vars(module))  # the wheel's hash was checked
    return module


def model_in(package: zipfile.ZipFile, schema: Any, name: str) -> Any:
    content = package.read(f"mediapipe/modules/{NETWORKS[name][0]}.tflite")
    return schema.ModelT.InitFromObj(schema.Model.GetRootAs(content, 0))


def serialised(table: Any, identifier: bytes) -> bytes:
    builder = flatbuffers.Builder()
    builder.Finish(table.Pack(builder), identifier)
    return bytes(builder.Output())
