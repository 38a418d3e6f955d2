"""Reads a binary glTF file as the format defines it, with none of the code that wrote it."""

import json
import struct

import numpy as np

WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}
COMPONENTS = {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}


class Gltf:
    def __init__(self, content):
        magic, version, length, text_length = struct.unpack_from("<4sIII", content)
        assert (magic, version, length) == (b"glTF", 2, len(content))
        self.document = json.loads(content[20 : 20 + text_length])
        self.buffer = content[28 + text_length :]

    def values(self, index):
        accessor = self.document["accessors"][index]
        view = self.document["bufferViews"][accessor["bufferView"]]
        start, width = view.get("byteOffset", 0) + accessor.get("byteOffset", 0), WIDTHS[accessor["type"]]
        flat = np.frombuffer(self.buffer, COMPONENTS[accessor["componentType"]], accessor["count"] * width, start)
        return flat.reshape(-1, width)

    def primitive(self, name):
        (node,) = (node for node in self.document["nodes"] if node.get("name") == name)
        return self.document["meshes"][node["mesh"]]["primitives"][0]

    def skinned(self, name, rotations, origins):
        """A mesh's vertices and normals, with each bone at its rotation and origin in the signer's space."""
        own = {key: self.values(index) for key, index in self.primitive(name)["attributes"].items()}
        inverses = self.values(self.document["skins"][0]["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)
        bones = np.concatenate([rotations, origins[..., None]], -1) @ inverses
        blended = (own["WEIGHTS_0"][..., None, None] * bones[own["JOINTS_0"]]).sum(1)
        points, normals = ((blended[..., :3] @ own[key][..., None])[..., 0] for key in ("POSITION", "NORMAL"))
        return points + blended[..., 3], normals
