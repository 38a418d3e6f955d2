"""The parts and the skeleton as one binary glTF file."""

import json
import struct
from typing import Any

import numpy as np

from holosign.avatar.rig import BONES, PARENTS, Pose
from holosign.motion.face import FACE_SHAPES

from .part import Part

ROUGHNESS = {"hands": 0.6, "head": 0.65, "features": 0.8, "hair": 0.5, "clothes": 1.0}
COMPONENTS = {"float32": 5126, "uint16": 5123, "uint8": 5121}
KINDS = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
UNSEEN_MOVE = 2e-5


def signer_glb(parts: dict[str, Part], bound: Pose) -> bytes:
    buffer = _Buffer()
    (turns,), (offsets,) = bound.local_frames()
    nodes: list[dict[str, Any]] = [
        {"name": name, "rotation": turn.tolist(), "translation": offset.tolist()}
        for name, turn, offset in zip(BONES, turns, offsets, strict=True)
    ]
    for bone, parent in list(enumerate(PARENTS))[1:]:
        nodes[parent].setdefault("children", []).append(bone)
    nodes += [{"name": name, "mesh": mesh, "skin": 0} for mesh, name in enumerate(parts)]

    matrices = np.tile(np.eye(4), (len(BONES), 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = (frames[0] for frames in bound.bone_frames())
    inverses = buffer.accessor(np.linalg.inv(matrices).swapaxes(1, 2).reshape(-1, 16))
    document = {
        "asset": {"version": "2.0", "generator": "Holosign"},
        "scene": 0,
        "scenes": [{"nodes": [0, *range(len(BONES), len(nodes))]}],
        "nodes": nodes,
        "skins": [{"joints": list(range(len(BONES))), "inverseBindMatrices": inverses}],
        "meshes": [_mesh(part, material, buffer) for material, part in enumerate(parts.values())],
        "materials": [
            {"name": name, "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": ROUGHNESS[name]}}
            for name in parts
        ],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.content)}],
    }
    text = json.dumps(document, allow_nan=False).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(buffer.content), b"BIN") + buffer.content
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


class _Buffer:
    def __init__(self) -> None:
        self.content = bytearray()
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def accessor(self, rows: np.ndarray, component: str = "float32", sparse: bool = False) -> int:
        rows = rows.astype(component)
        accessor = {"componentType": COMPONENTS[component], "type": KINDS[rows.shape[1]], "count": len(rows)}
        accessor |= {"min": rows.min(0).tolist(), "max": rows.max(0).tolist()}
        if not sparse:
            accessor["bufferView"] = self._view(rows)
        elif len(used := np.flatnonzero(rows.any(1))):
            indices = {"bufferView": self._view(used.astype("uint16")), "componentType": COMPONENTS["uint16"]}
            values = {"bufferView": self._view(rows[used])}
            accessor["sparse"] = {"count": len(used), "indices": indices, "values": values}
        self.accessors.append(accessor)
        return len(self.accessors) - 1

    def _view(self, values: np.ndarray) -> int:
        self.views.append({"buffer": 0, "byteOffset": len(self.content), "byteLength": values.nbytes})
        self.content += values.tobytes() + bytes(-values.nbytes % 4)
        return len(self.views) - 1


def _mesh(part: Part, material: int, buffer: _Buffer) -> dict[str, Any]:
    bones = np.argsort(-part.weights, 1, kind="stable")[:, :4]
    weights = np.take_along_axis(part.weights, bones, 1)
    weights = np.where(weights > 0.01, weights, 0)
    attributes = {
        "POSITION": buffer.accessor(part.points),
        "NORMAL": buffer.accessor(part.normals()),
        "COLOR_0": buffer.accessor(part.colours.clip(0, 1)),
        "JOINTS_0": buffer.accessor(bones * (weights > 0), "uint8"),
        "WEIGHTS_0": buffer.accessor(weights / weights.sum(1, keepdims=True)),
        "_PALE": buffer.accessor(part.pale[:, None]),
    }
    indices = buffer.accessor(part.triangles.reshape(-1, 1), "uint16")
    primitive = {"attributes": attributes, "indices": indices, "material": material}
    shapes = np.where(abs(part.shapes) > UNSEEN_MOVE, part.shapes, 0)
    if not shapes.any():
        return {"primitives": [primitive]}
    primitive["targets"] = [{"POSITION": buffer.accessor(shape, sparse=True)} for shape in shapes.swapaxes(0, 1)]
    return {"primitives": [primitive], "extras": {"targetNames": FACE_SHAPES}}
