"""The signer's mesh, made from MakeHuman's CC0 data: shaped, rigged, dressed and given a face and hair."""

from pathlib import Path

import numpy as np

from holosign.avatar.body_field import BodyField
from holosign.avatar.rig import SHOULDERS

from .clothes import jumper
from .face import eye_and_mouth_parts, head_skin
from .figure import shaped_figure
from .gltf import signer_glb
from .hair import hair
from .hands import hand_skin
from .makehuman import MakeHuman
from .part import joined, shaded


def build(wheel: Path, out: Path) -> None:
    """Write `signer.glb` for the browser and `body.npy` for the fit, from the `anny` wheel."""
    figure = shaped_figure(MakeHuman(wheel))
    head, locks, clothes = head_skin(figure), hair(figure), jumper(figure)
    parts = {
        "hands": hand_skin(figure),
        "head": shaded(head, [head, locks, clothes], reach=0.05, strength=0.5),
        "features": eye_and_mouth_parts(figure, head),
        "hair": locks,
        "clothes": shaded(clothes, [clothes, head], reach=0.08, strength=0.5),
    }
    out.mkdir(parents=True, exist_ok=True)
    (out / "signer.glb").write_bytes(signer_glb(parts, figure.pose))

    on_shoulder = np.linalg.norm(clothes.points[:, None] - SHOULDERS, axis=-1).min(1) < 0.068
    trunk = joined([head, locks, clothes.where(on_shoulder | (figure.share(clothes, "trunk", "collar") > 0.45))])
    np.save(out / "body.npy", BodyField.around(trunk.surface_points()).distances)
