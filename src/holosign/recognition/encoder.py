"""The pretrained networks, run without PyTorch."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from holosign.errors import HolosignError
from holosign.motion.clip import Floats
from holosign.recognition.preprocess import CHANNELS, FRAMES, EncoderInput, ModalityMask

WEIGHTS = Path(__file__).parent / "weights"
FORMAT = 1
METADATA_KEY = "holosign.encoder"


def open_session(model: bytes) -> Any:
    """An ONNX Runtime session on one core: a clip is too small to gain from more."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], enable_fallback=False)


@dataclass(frozen=True)
class Calibration:
    """Measured on words that the encoder never trained on, and stored in its file."""

    accept: dict[str, float]
    """For each `ModalityMask.kind`, the likeness that few attempts at another sign reach."""
    spread: dict[str, float]
    """For each `ModalityMask.kind`, how much more likeness makes the same sign e times as likely."""


class Encoder:
    """Turns readings into vectors whose dot product is high for the same sign."""

    def __init__(self, path: Path = WEIGHTS / "encoder.onnx") -> None:
        model = path.read_bytes()
        self.key = hashlib.sha256(model).hexdigest()[:16]
        try:
            self._session = open_session(model)
            about = json.loads(self._session.get_modelmeta().custom_metadata_map[METADATA_KEY])
            version, self.calibration = about.pop("format"), Calibration(**about)
        except Exception as error:
            raise HolosignError(f"{path.name} is not an encoder made by 'holosign pretrain'") from error
        if version != FORMAT:
            raise HolosignError(f"{path.name} was made by a newer Holosign: upgrade to use it")

    @cached_property
    def size(self) -> int:
        return len(self._run(np.zeros((FRAMES, CHANNELS), np.float32)))

    def embed(self, readings: Sequence[EncoderInput], view: ModalityMask) -> Floats:
        """(readings, `size`): a unit vector, and last its crowding: how near it lies to many known signs."""
        return np.stack([self._run(reading.array(view)) for reading in readings])

    def _run(self, array: Floats) -> Floats:
        return np.asarray(self._session.run(None, {"readings": array[None]})[0][0])


@cache
def default_encoder() -> Encoder:
    return Encoder()
