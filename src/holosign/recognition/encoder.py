"""The network that turns a sign into a vector, run without PyTorch."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from holosign.motion.clip import Floats
from holosign.motion.hand import unit
from holosign.recognition.preprocess import EncoderInput, ModalityMask


def open_session(model: bytes) -> Any:
    """An ONNX Runtime session on one core: a clip is too small to gain from more."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], enable_fallback=False)


class Encoding(NamedTuple):
    vectors: Floats
    """(inputs, size): a unit vector of which sign it is, and last its hubness: how near it lies to background signs."""
    order: Floats
    """(inputs, size): a unit vector of how it unfolds in time."""


class Encoder:
    def __init__(self, session: Any) -> None:
        self._session = session
        self.size: int = session.get_outputs()[0].shape[1]

    def embed(self, inputs: Sequence[EncoderInput], mask: ModalityMask) -> Encoding:
        return Encoding(*self._session.run(None, {"inputs": np.stack([each.array(mask) for each in inputs])}))

    def embed_pooled(self, groups: Sequence[Sequence[EncoderInput]], mask: ModalityMask) -> list[Encoding]:
        """For each group of goes at one sign, their mean: a row for each of the first one's `both_ways`."""
        ways = [goes[0].both_ways() for goes in groups]
        inputs = [
            each
            for goes, own in zip(groups, ways, strict=True)
            for way in own
            for each in (way, *(go.led_by(way.side) for go in goes[1:]))
        ]
        embedded, start, encodings = self.embed(inputs, mask), 0, []
        for goes, own in zip(groups, ways, strict=True):
            rows = slice(start, start := start + len(own) * len(goes))
            vectors, order = (each[rows].reshape(len(own), len(goes), -1).sum(1) for each in embedded)
            encodings.append(Encoding(pooled(vectors, len(goes)), unit(order)))
        return encodings


def pooled(sums: Floats, total: Floats | float) -> Floats:
    """The mean of vectors, from their weighted sum and their total weight."""
    return np.concatenate([unit(sums[:, :-1]), sums[:, -1:] / total], 1, dtype=np.float32)


def similarity(takes: Floats, attempts: Floats) -> Floats:
    """(..., size) and (attempts, size) to (..., attempts): the cosine, less the hubness of both (CSLS)."""
    asked = np.concatenate([attempts[:, :-1], -np.ones_like(attempts[:, -1:])], 1)
    alike = takes.reshape(-1, asked.shape[1]) @ asked.T - attempts[:, -1]
    return np.asarray(alike.reshape(*takes.shape[:-1], len(attempts)))
