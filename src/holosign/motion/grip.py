"""Where a hand is around a VR controller.

A grip is OpenXR's and WebXR's: its origin is in the fist, -z runs along the handle toward the
thumb, +y toward the arm, and +x to the right when the thumbs point up.
"""

import numpy as np

from holosign.motion.clip import Floats
from holosign.motion.hand import PALM, WRIST, palm_frames
from holosign.motion.rotations import rotate

# A handle lies diagonally across the palm.
HANDLE_SLANT = np.radians(25)

# In the palm's frame, as `palm_frames` defines it.
WRIST_FROM_GRIP = np.array([0.0, -0.07, -0.03])
RIGHT_PALM = np.array([[0, 0, 0], [0.023, 0.089, 0], [0, 0.092, 0], [-0.02, 0.085, 0], [-0.037, 0.074, 0]])
RIGID_PALMS = np.stack([RIGHT_PALM * [-1, 1, 1], RIGHT_PALM])


def _palm_in_grip(facing: list[float]) -> Floats:
    along = [0.0, -np.cos(HANDLE_SLANT), -np.sin(HANDLE_SLANT)]
    return np.stack([np.cross(along, facing), along, facing], -1)


PALMS_IN_GRIPS = np.stack([_palm_in_grip([1, 0, 0]), _palm_in_grip([-1, 0, 0])])


def hands_from_grips(positions: Floats, rotations: Floats) -> Floats:
    """(..., left and right, 3) and (..., 2, 3, 3) to rigid palms (..., 2, 21, 3) with NaN fingers."""
    palms = rotations @ PALMS_IN_GRIPS
    hands = np.full((*positions.shape[:-1], 21, 3), np.nan)
    hands[..., PALM, :] = positions[..., None, :] + rotate(palms[..., None, :, :], RIGID_PALMS + WRIST_FROM_GRIP)
    return hands


def grips_from_hands(hands: Floats) -> tuple[Floats, Floats]:
    """The positions and rotations of the controllers that these hands would hold."""
    palms = palm_frames(hands)
    return hands[..., WRIST, :] - rotate(palms, WRIST_FROM_GRIP), palms @ PALMS_IN_GRIPS.mT
