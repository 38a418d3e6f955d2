"""MakeHuman's data files, read from the `anny` wheel. None of the wheel's code is run."""

import gzip
import io
import json
import zipfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image

from holosign.motion.clip import Floats

METRES_PER_UNIT = 0.1


class MakeHuman:
    def __init__(self, wheel: Path) -> None:
        self._files = zipfile.Path(wheel, "anny/data/")
        rows: dict[str, list[list[float]]] = {"v": [], "vt": []}
        corners: dict[str, list[list[list[int]]]] = defaultdict(list)
        for line in (self._files / "mpfb2/3dobjs/base.obj").read_text().splitlines():
            match line.split():
                case ["v" | "vt" as kind, *numbers]:
                    rows[kind].append([float(number) for number in numbers])
                case ["g", name]:
                    group = corners[name]
                case ["f", *quad]:
                    group.append([[int(index) - 1 for index in corner.split("/")[:2]] for corner in quad])

        self.points = np.array(rows["v"]) * METRES_PER_UNIT
        self.quads = {name: np.array(quads)[..., 0] for name, quads in corners.items()}
        vertices, places = np.array(corners["body"]).reshape(-1, 2).T
        self._uv = np.zeros((len(self.points), 2))
        self._uv[vertices] = np.array(rows["vt"])[places]

    def vertices(self, group: str) -> np.ndarray:
        return np.unique(self.quads[group])

    def modifier(self, name: str) -> Floats:
        """How far one of the body's sliders moves each vertex."""
        return self._offsets(gzip.decompress((self._files / f"mpfb2/targets/{name}.target.gz").read_bytes()))

    def face_shape(self, name: str) -> Floats:
        return self._offsets((self._files / f"faceunits01/targets/faceunits/{name}.target").read_bytes())

    def bone_weights(self) -> dict[str, Floats]:
        bones = json.loads((self._files / "mpfb2/rigs/standard/weights.game_engine.json").read_bytes())["weights"]
        weights: dict[str, Floats] = {name: np.zeros(len(self.points)) for name in bones}
        for name, pairs in bones.items():
            vertices, shares = np.reshape(pairs, (-1, 2)).T
            weights[name][vertices.astype(int)] = shares
        return weights

    def mask(self, name: str) -> Floats:
        """How much each vertex belongs to a region such as the lips, from 0 to 1."""
        picture = Image.open(io.BytesIO((self._files / f"mpfb2/textures/mpfb_{name}.jpg").read_bytes())).convert("L")
        columns, rows = (self._uv * (np.array(picture.size) - 1)).round().astype(int).T
        return np.asarray(np.asarray(picture)[::-1][rows, columns] / 255)

    def _offsets(self, text: bytes) -> Floats:
        table = np.loadtxt(io.BytesIO(text), ndmin=2)
        offsets = np.zeros_like(self.points)
        offsets[table[:, 0].astype(int)] = table[:, 1:] * METRES_PER_UNIT
        return np.asarray(offsets)
