"""Made-up signs in families that differ in one thing.

Recorded words rarely hinge on one finger, and hardly any is a still handshape. These are.
"""

from dataclasses import dataclass, replace
from random import Random

import numpy as np
from scipy.spatial.transform import Rotation

from holosign.motion.clip import LEFT, RIGHT, Clip, Floats
from holosign.motion.hand import TIPS
from holosign.motion.kinematics import hand_joints, placed
from holosign.motion.transforms import FLIP_X
from holosign.notation.handshapes import HANDSHAPES, Handshape, shape_angles

FAMILY = 4
STEPS = 16
SHAPES = sorted(set(HANDSHAPES.values()), key=repr)
# From fingers up and palm forward, in degrees: about the forearm, then forward, then inward.
TURNS = [(0, 0, 0)] * 6 + [
    (twist, lean, tilt) for twist in (0, 90, 180) for lean, tilt in ((0, 0), (80, 0), (0, -80), (45, -45))
]
PLACES = [(-0.17, 0.0), (-0.17, 0.0), (-0.04, -0.1), (-0.04, -0.1), (-0.02, 0.05), (-0.1, 0.2)]
PATHS = ["still"] * 8 + ["up", "down", "across", "outward", "forward", "circle", "shake", "bounce", "twist", "nod"]
CONTACTS = [0, 5, 9, 17, *TIPS]


@dataclass(frozen=True)
class MadeUp:
    shape: Handshape
    turn: tuple[int, int, int]
    place: tuple[float, float]
    path: str
    other_hand: str
    other_shape: Handshape
    other_turn: tuple[int, int, int]
    contact: tuple[int, int]


def made_up_signs(count: int, seed: int) -> list[MadeUp]:
    """Every named handshape held upright, then random families."""
    random = Random(seed)

    def any_sign() -> MadeUp:
        other_hand = random.choice(["none", "none", "none", "base", "base", "same"])
        shapes, turns = random.choices(SHAPES, k=2), random.choices(TURNS, k=2)
        contact = random.choice([8, 8, 12, 4, 17, 9]), random.choice(CONTACTS)
        place, path = random.choice(PLACES), random.choice(PATHS)
        return MadeUp(shapes[0], turns[0], place, path, other_hand, shapes[1], turns[1], contact)

    def plain(sign: MadeUp) -> MadeUp:
        """Without what cannot be seen, so that signs which look alike are equal."""
        if sign.other_hand == "base":
            return replace(sign, place=PLACES[2])
        return replace(sign, other_shape=sign.shape, other_turn=sign.turn, contact=(0, 0))

    upright = replace(any_sign(), turn=TURNS[0], place=PLACES[0], path="still", other_hand="none")
    signs = dict.fromkeys(plain(replace(upright, shape=shape)) for shape in SHAPES)
    while len(signs) < count:
        first = any_sign()
        for aspect in random.choices(["shape", "shape", "turn", "path", "contact", "other_shape"], k=FAMILY):
            signs[plain(replace(first, **{aspect: getattr(any_sign(), aspect)}))] = None
    return list(signs)[:count]


def perform(sign: MadeUp, rng: np.random.Generator) -> Clip:
    """One person's go at the sign, with a tracker's errors."""
    share = np.linspace(0, 1, STEPS)[:, None]
    path, swing = _movement(sign.path, share, rng)
    hands = np.full((STEPS, 2, 21, 3), np.nan)
    where = np.array([*sign.place, 0.25]) + rng.normal(0, 0.025, 3)
    hands[:, RIGHT] = _hand(sign.shape, sign.turn, swing, rng) + where
    if sign.other_hand == "base":
        hands[:, LEFT] = (_hand(sign.other_shape, sign.other_turn, 0 * swing, rng) + where) * FLIP_X
        touching, touched = sign.contact
        hands[:, RIGHT] += hands[0, LEFT, touched] - hands[0, RIGHT, touching] + rng.normal(0, 0.006, 3)
    hands[:, RIGHT] += path[:, None]
    if sign.other_hand == "same":
        hands[:, RIGHT, :, 0] -= 0.08
        hands[:, LEFT] = (_hand(sign.shape, sign.turn, swing, rng) + where + path[:, None] - [0.08, 0, 0]) * FLIP_X
    if rng.random() < 0.6:  # people drift, and come up into a sign and leave it
        hands += (share * rng.normal(0, 0.008, 3))[:, None, None]
        if rng.random() < 0.6:
            hands = np.concatenate([_lowered(hands[:1], rng)[::-1], hands, _lowered(hands[-1:], rng)])
    return Clip(np.arange(len(hands)) / 15, hands)


def _hand(shape: Handshape, turn: tuple[int, int, int], swing: Floats, rng: np.random.Generator) -> Floats:
    """(STEPS, 21, 3), a right hand about the middle of its palm."""
    sloppiness = rng.uniform(0.3, 1.3)
    angles = shape_angles(shape) * (1 + sloppiness * rng.normal(0, 0.1, 4))
    angles = angles + sloppiness * rng.normal(0, 1, (5, 4)) * [0.04, 0.11, 0.11, 0.13]
    joints = hand_joints(angles) * rng.normal(1, 0.05, 3) + rng.normal(0, 0.0015 * sloppiness, (21, 3)) - [0, 0.05, 0]
    frames = Rotation.from_euler("yxz", np.array(turn) + swing + rng.normal(0, 10, 3), degrees=True).as_matrix()
    hand = placed(joints, frames, np.zeros(3))
    hand[..., 2] += rng.normal(0, 0.003 * sloppiness, 21)
    return hand


def _movement(path: str, share: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """The hand's offsets in metres, and its turns in degrees."""
    eased, cycle = (1 - np.cos(np.pi * share)) / 2, 2 * np.pi * rng.uniform(1.6, 3) * share
    lines = {"up": (0, 1, 0), "down": (0, -1, 0), "across": (1, 0, 0), "outward": (-1, 0, 0), "forward": (0, -0.2, 1)}
    wave = (1 - np.cos(cycle)) / 2
    offsets = {name: 0.15 * eased * line for name, line in lines.items()} | {
        "circle": 0.04 * np.hstack([np.sin(cycle), 1 - np.cos(cycle), 0 * cycle]),
        "shake": wave * [-0.05, 0, 0],
        "bounce": wave * [0, 0.05, 0],
    }
    turns = {"twist": wave * [70, 0, 0], "nod": wave * [0, 50, 0]}
    still = np.zeros((len(share), 3))
    return offsets.get(path, still) * rng.uniform(0.7, 1.4), turns.get(path, still)


def _lowered(hands: Floats, rng: np.random.Generator) -> Floats:
    """Three frames of the hands going down from a pose."""
    return np.asarray(hands + (np.array([[0.15], [0.5], [1]]) * rng.normal([0, -0.3, 0], 0.05))[:, None, None])
