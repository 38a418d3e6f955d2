"""The built mesh, posed by the fit: what a learner sees, and not the spheres that the fit works with."""

import numpy as np
import pytest
from scipy.spatial import KDTree

from holosign.avatar.body_field import FILE, body_field
from holosign.avatar.fit import fit
from holosign.avatar.rig import BONES
from holosign.motion.body import NOMINAL_BODY, BodyPoint
from holosign.motion.face import FACE_SHAPES
from holosign.motion.hand import TIPS
from tests.avatar.gltf import Gltf


@pytest.fixture
def mesh(built_signer):
    return Gltf(FILE.with_name("signer.glb").read_bytes())


def posed(mesh, fitted, *parts):
    rotations, origins = fitted.pose.bone_frames()
    for frame in range(fitted.sign.start, fitted.sign.stop, 2):
        yield [mesh.skinned(part, rotations[frame], origins[frame]) for part in parts]


def signed_distances_mm(points, surface, normals):
    """Of the points near a surface, by its nearest vertices."""
    distances, nearest = KDTree(surface).query(points, 3)
    heights = ((points[:, None] - surface[nearest]) * normals[nearest]).sum(-1).max(1)
    return 1000 * heights[distances[:, 0] < 0.012]


def test_it_has_the_rigs_bones_and_the_clips_face_shapes(mesh):
    nodes = mesh.document["nodes"]
    assert [nodes[joint]["name"] for joint in mesh.document["skins"][0]["joints"]] == list(BONES)
    assert mesh.document["meshes"][1]["extras"]["targetNames"] == list(FACE_SHAPES)
    for part in ("hands", "clothes"):
        np.testing.assert_allclose(mesh.values(mesh.primitive(part)["attributes"]["WEIGHTS_0"]).sum(1), 1, atol=1e-5)


def test_its_face_is_where_clips_expect_it():
    points = NOMINAL_BODY[[BodyPoint.NOSE, BodyPoint.LEFT_EYE, BodyPoint.LEFT_MOUTH]]
    assert abs(body_field().distance(points)).max() < 0.008


def test_the_skin_of_each_fingertip_follows_its_joint(mesh, written):
    fitted = fit(written("asl-alphabet", "K"))
    ((points, _),) = next(posed(mesh, fitted, "hands"))
    tips = fitted.pose.hands.joints()[fitted.sign.start][:, TIPS]
    assert KDTree(points).query(tips)[0].max() < 0.008


@pytest.mark.parametrize(
    ("course", "sign"), [("ksl-basics", "감사합니다"), ("auslan-alphabet", "G"), ("auslan-alphabet", "E")]
)
def test_skin_meets_skin_where_hands_touch(mesh, written, course, sign):
    attributes = mesh.primitive("hands")["attributes"]
    left = mesh.values(attributes["POSITION"])[:, 0] > 0
    gaps = np.concatenate(
        [
            signed_distances_mm(points[~left], points[left], normals[left])
            for ((points, normals),) in posed(mesh, fit(written(course, sign)), "hands")
        ]
    )
    assert -7 < gaps.min() < 4


def test_skin_meets_skin_where_a_thumb_taps_the_chin(mesh, written):
    fitted = fit(written("asl-words", "mother"))
    gaps = [signed_distances_mm(hands[0], *head) for hands, head in posed(mesh, fitted, "hands", "head")]
    assert -5 < np.concatenate(gaps).min() < 4
