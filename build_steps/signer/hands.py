"""The skin of the hands: pale palms and nails tell a learner which way a hand faces."""

from dataclasses import replace

import numpy as np

from holosign.avatar.easing import ramp
from holosign.avatar.rig import BONES

from .figure import Figure
from .part import Part, shaded

NAIL = np.array([1.0, 0.9, 0.92])
# The skin runs this far up inside each sleeve.
TUCKED_IN = 0.055


def hand_skin(figure: Figure) -> Part:
    body = figure.group("body")
    nails = ramp(figure.source.mask("fingernails"), 0.2, 0.7)
    on_arm = figure.share(body, "forearm", "cuff", "hand", "_1", "_2", "_3") > 0.5
    body = replace(body, colours=1 + nails[:, None] * (NAIL - 1), pale=nails)
    hands = body.where(on_arm & (figure.past_wrist(body.points) > -TUCKED_IN))

    # The +z of every bone of a hand points out of its palm side.
    pads = figure.pose.bone_frames()[0][0, :, :, 2]
    of_hand = np.array([name.endswith(("hand", "_1", "_2", "_3")) for name in BONES])
    palm = ramp((hands.weights @ (pads * of_hand[:, None]) * hands.normals()).sum(-1), -0.1, 0.6)
    hands = replace(hands, pale=np.maximum(hands.pale, 0.8 * palm))
    return shaded(hands, [hands], reach=0.012, strength=0.7)
