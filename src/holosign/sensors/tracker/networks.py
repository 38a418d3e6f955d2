"""Loading and running the networks of MediaPipe."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np

from holosign.errors import HolosignError
from holosign.motion.clip import Floats
from holosign.sensors.tracker.regions import Pixels, Region

MODELS = Path(__file__).parents[2] / "assets" / "models"

# Weighted non-maximum suppression merges boxes whose centres are closer than this share of their size.
_SAME_OBJECT = 0.45


class Network:
    """One network that takes a square picture, on one core."""

    def __init__(self, name: str, black_level: float) -> None:
        try:
            from ai_edge_litert.interpreter import Interpreter
        except (ImportError, OSError) as error:
            raise HolosignError(
                f"videos and photos cannot be tracked, because LiteRT does not load ({error}): "
                "install the Python package ai-edge-litert, on Debian or Ubuntu the system package libstdc++6, "
                "and on Windows Microsoft's Visual C++ Redistributable"
            ) from None
        file = MODELS / f"{name}.tflite"
        if not file.exists():
            raise HolosignError("the tracking models are missing: install Holosign again")
        with _silenced():
            self._interpreter = Interpreter(model_content=file.read_bytes(), num_threads=1)
            self._interpreter.allocate_tensors()
        [self._input] = self._interpreter.get_input_details()
        self._outputs = [output["index"] for output in self._interpreter.get_output_details()]
        self._black_level = black_level
        self._lock = Lock()
        self.side = int(self._input["shape"][1])

    def infer(self, pixels: Pixels, region: Region, repeat_edges: bool) -> list[Floats]:
        picture = (
            region.cut(pixels, self.side, repeat_edges) * np.float32((1 - self._black_level) / 255) + self._black_level
        )
        with self._lock:
            self._interpreter.set_tensor(self._input["index"], picture[None])
            self._interpreter.invoke()
            return [self._interpreter.get_tensor(index)[0] for index in self._outputs]


@cache
def network(name: str, black_level: float = 0.0) -> Network:
    """`black_level` is the network's value for black; white is 1."""
    return Network(name, black_level)


@contextmanager
def _silenced() -> Iterator[None]:
    """Discard stderr: LiteRT logs its start from C++, and has no setting to stop that."""
    sys.stderr.flush()
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


@dataclass(frozen=True, eq=False)
class Detection:
    centre: Floats
    size: float
    keypoints: Floats
    score: float


def detect(
    detector: Network, anchors: tuple[tuple[int, int], ...], pixels: Pixels, region: Region, threshold: float
) -> list[Detection]:
    """A single-shot detector's results, best first. `anchors` is each grid's stride and its anchors a cell."""
    offsets, logits = detector.infer(pixels, region, repeat_edges=False)
    scores = sigmoid(logits[:, 0])
    likely = np.flatnonzero(scores >= threshold)
    likely = likely[np.argsort(-scores[likely])]
    scores, offsets = scores[likely], offsets[likely].reshape(len(likely), offsets.shape[1] // 2, 2) / detector.side
    sizes = offsets[:, 1].max(1) * region.size
    points = region.to_picture(np.delete(offsets, 1, axis=1) + _anchor_centres(detector.side, anchors)[likely, None])
    found, left = [], np.flatnonzero(sizes > 0)
    while len(left):
        same = np.linalg.norm(points[left, 0] - points[left[0], 0], axis=1) <= _SAME_OBJECT * sizes[left[0]]
        group, left = left[same], left[~same]
        mean = np.average(points[group], 0, scores[group])
        size = float(np.average(sizes[group], weights=scores[group]))
        found.append(Detection(mean[0], size, mean[1:], float(scores[group[0]])))
    return found


@cache
def _anchor_centres(side: int, anchors: tuple[tuple[int, int], ...]) -> Floats:
    grids = []
    for stride, count in anchors:
        steps = (np.arange(side // stride) + 0.5) * stride / side
        grids.append(np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2).repeat(count, 0))
    return np.concatenate(grids)
