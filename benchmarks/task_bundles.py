"""The trackers' networks as MediaPipe's Tasks API loads them, for the plain loop that is their peer."""

import io
import zipfile
from typing import Any

from build_steps.steps import MEDIAPIPE
from build_steps.tracking_models import MODEL_IDENTIFIER, model_in, schema_in, serialised

# Each member's network, and the mean and spread that bring a pixel into its input range.
BUNDLES = {
    "hand": {
        "hand_detector": ("palm_detection", 0.0, 255.0),
        "hand_landmarks_detector": ("hand_landmark", 0.0, 255.0),
    },
    "pose": {
        "pose_detector": ("pose_detection", 127.5, 127.5),
        "pose_landmarks_detector": ("pose_landmark", 0.0, 255.0),
    },
}


def task_bundle(name: str) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(MEDIAPIPE.fetch()) as package, zipfile.ZipFile(content, "w") as bundle:
        annotator = _Annotator(package)
        for member, source in BUNDLES[name].items():
            bundle.writestr(f"{member}.tflite", annotator.with_input_range(*source))
    return content.getvalue()


class _Annotator:
    """Adds the metadata without which Tasks refuses a network, using the schemas in the same wheel."""

    def __init__(self, package: zipfile.ZipFile) -> None:
        self._package = package
        self._model = schema_in(package, "schema_py_generated")
        self._metadata = schema_in(package, "metadata_schema_py_generated")

    def with_input_range(self, network: str, mean: float, spread: float) -> bytes:
        model = model_in(self._package, self._model, network)
        graph, schema = model.subgraphs[0], self._metadata

        tensors = schema.SubGraphMetadataT()
        tensors.inputTensorMetadata = [self._picture_input(mean, spread)]
        tensors.outputTensorMetadata = [self._tensor(graph.tensors[index].name) for index in graph.outputs]
        description = schema.ModelMetadataT()
        description.subgraphMetadata = [tensors]

        buffer, entry = self._model.BufferT(), self._model.MetadataT()
        buffer.data = list(serialised(description, b"M001"))
        entry.name, entry.buffer = b"TFLITE_METADATA", len(model.buffers)
        model.buffers.append(buffer)
        model.metadata = [other for other in model.metadata or [] if other.name != entry.name] + [entry]
        return serialised(model, MODEL_IDENTIFIER)

    def _picture_input(self, mean: float, spread: float) -> Any:
        schema, tensor = self._metadata, self._tensor(b"image")
        tensor.content = schema.ContentT()
        tensor.content.contentPropertiesType = schema.ContentProperties.ImageProperties
        tensor.content.contentProperties = schema.ImagePropertiesT()
        tensor.content.contentProperties.colorSpace = schema.ColorSpaceType.RGB
        scaling = schema.ProcessUnitT()
        scaling.optionsType = schema.ProcessUnitOptions.NormalizationOptions
        scaling.options = schema.NormalizationOptionsT()
        scaling.options.mean, scaling.options.std = [mean], [spread]
        tensor.processUnits = [scaling]
        return tensor

    def _tensor(self, name: bytes) -> Any:
        tensor = self._metadata.TensorMetadataT()
        tensor.name = name
        return tensor
