"""A model file made without torch: it answers with the nearest of one example a sign."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from holosign.classifiers.model_inputs import Stretched
from holosign.classifiers.trained_model import METADATA_KEY, Description


def write_tiny_model(path, examples, **changes):
    """`examples` maps each label to a clip. `changes` replace fields of the description."""
    labels = sorted(examples)
    fingers = all(clip.observed.fingers for clip in examples.values())
    source, channels = ("joints", 126) if fingers else ("controllers", 22)
    preprocessing = Stretched(source=source, channels=channels, frames=8)
    templates = np.nan_to_num([preprocessing.from_clip(examples[label]).ravel() for label in labels])
    gaps = np.square(templates[:, None] - templates).sum(-1)
    sharpness = 20 / gaps[gaps > 0].min() if gaps.any() else 1
    constants = {"zero": 0, "weights": 2 * sharpness * templates.T, "bias": -sharpness * np.square(templates).sum(1)}
    graph = helper.make_graph(
        [
            helper.make_node("IsNaN", ["recording"], ["missing"]),
            helper.make_node("Where", ["missing", "zero", "recording"], ["filled"]),
            helper.make_node("Flatten", ["filled"], ["flat"]),
            helper.make_node("Gemm", ["flat", "weights", "bias"], ["logits"]),
            helper.make_node("Softmax", ["logits"], ["probabilities"]),
        ],
        "nearest example",
        [helper.make_tensor_value_info("recording", TensorProto.FLOAT, [1, *preprocessing.shape])],
        [helper.make_tensor_value_info("probabilities", TensorProto.FLOAT, [1, len(labels)])],
        [numpy_helper.from_array(np.asarray(values, np.float32), name) for name, values in constants.items()],
    )
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 18)])
    description = Description(recipe="nearest", labels=labels, preprocessing=preprocessing)
    text = description.model_copy(update=changes).model_dump_json(warnings=False)
    helper.set_model_props(model, {METADATA_KEY: text})
    onnx.save_model(model, path, "protobuf")
    return path
