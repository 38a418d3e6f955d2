"""How near a clip's hands come to each other and to the body, measured on bones and not on the compiler's balls."""

import numpy as np
from scipy.spatial.distance import cdist

from holosign.motion.hand import PARENTS
from holosign.notation.solids import BODY_BALLS, BODY_RADII

# Nearer than this, the middles of two fingers 16 mm thick are visibly inside each other.
PASSING_THROUGH = 0.008
TOUCHING = 0.032


def along_bones(hand):
    shares = np.linspace(0, 1, 7)[:, None, None]
    return (hand[1:] * shares + hand[PARENTS] * (1 - shares)).reshape(-1, 3)


def between_hands(clip):
    """Metres in each frame, from bone to bone."""
    return np.array([cdist(along_bones(left), along_bones(right)).min() for left, right in clip.hands])


def from_body(clip):
    """Metres in each frame, from the nearest joint to the skin."""
    joints = clip.hands[:, clip.seen[0]].reshape(len(clip), -1, 3)
    return np.array([(cdist(frame, BODY_BALLS) - BODY_RADII).min() for frame in joints])
