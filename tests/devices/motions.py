"""Generated motions, for tests that need hands but no particular sign."""

from itertools import accumulate

import numpy as np
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from holosign.motion.clip import LEFT, RIGHT, Clip
from holosign.motion.transforms import resample

# A right hand with fingers up and palm forward: each finger's base, and its three bones' lengths.
BASES = np.array([[0.025, 0.02, 0.01], [0.024, 0.09, 0], [0, 0.094, 0], [-0.02, 0.087, 0], [-0.038, 0.076, 0]])
BONES = np.array([[42, 32, 24], [40, 24, 20], [45, 27, 21], [41, 26, 21], [33, 19, 18]]) / 1000
OPEN, FIST, POINTING = (0, 0, 0, 0, 0), (1, 1, 1, 1, 1), (1, 0, 1, 1, 1)


def hand(side, curls=OPEN, wrist=(0, 0, 0), turn=(0, 0, 0)):
    """21 joints. `curls` runs from 0 to 1 for each finger, and `turn` is a rotation vector."""
    joints = [np.zeros(3)]
    for finger, (base, lengths, curl) in enumerate(zip(BASES, BONES, curls, strict=True)):
        splay = Rotation.from_euler("z", 0 if finger else curl * 1.2 - 0.7)
        angles = curl * (1.4 if finger else 0.45) * np.arange(1, 4)
        bones = splay.apply(lengths[:, None] * np.stack([0 * angles, np.cos(angles), np.sin(angles)], 1))
        joints += accumulate(bones, initial=base)
    return Rotation.from_rotvec(turn).apply(np.array(joints) * [1 if side == RIGHT else -1, 1, 1]) + wrist


def both(left=None, right=None):
    """One frame's hands."""
    return np.stack([np.full((21, 3), np.nan) if joints is None else joints for joints in (left, right)])


RELAXED = (0.2,) * 5
HANGING = Rotation.from_euler("x", 170, degrees=True)
AT_REST = both(
    hand(LEFT, RELAXED, (0.22, -0.52, 0.08), (HANGING * Rotation.from_euler("y", -np.pi / 2)).as_rotvec()),
    hand(RIGHT, RELAXED, (-0.22, -0.52, 0.08), (HANGING * Rotation.from_euler("y", np.pi / 2)).as_rotvec()),
)


def from_rest(clip, rate=30):
    """A sign as a headset sees it: the hands rise from the hips and return there, and an unused one stays down."""
    hands = resample(clip, clip.times[0] + np.arange(round(clip.duration * rate) + 1) / rate).hands
    hands = np.where(np.isnan(hands), AT_REST, hands)
    steps = round(0.4 * rate)
    hands = np.concatenate([np.linspace(AT_REST, hands[0], steps), hands, np.linspace(hands[-1], AT_REST, steps)])
    return Clip(np.arange(len(hands)) / rate, hands)


def still(hands, seconds=0.0, rate=50):
    count = round(seconds * rate) + 1
    return Clip(np.arange(count) / rate, np.repeat(hands[None], count, 0))


@st.composite
def motions(draw, gaps=True):
    """Two hands that move, turn and curl at 50 frames a second, and may each be lost now and then."""
    random = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    count = draw(st.integers(1, 12))
    hands = np.empty((count, 2, 21, 3))
    for side in range(2):
        curls = np.linspace(*random.uniform(0, 1, (2, 5)), count)
        wrists = np.linspace(*random.uniform([-0.35, -0.3, 0.1], [0.35, 0.3, 0.5], (2, 3)), count)
        turns = np.linspace(*random.normal(0, 1.2, (2, 3)), count)
        hands[:, side] = [hand(side, *pose) for pose in zip(curls, wrists, turns, strict=True)]
    if gaps:
        hands[random.random((count, 2)) < draw(st.sampled_from([0, 0.3]))] = np.nan
    return Clip(np.arange(count) / 50, hands)
