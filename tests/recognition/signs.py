"""Written signs, and other people's attempts at them."""

from dataclasses import replace
from functools import cache

import numpy as np
from scipy.spatial.transform import Rotation

from holosign.motion.clip import Clip, concatenate
from holosign.motion.transforms import resample
from holosign.notation import compile_text
from holosign.recognition.recogniser import Recogniser
from holosign.recognition.results import Example

SIGNS = {
    "wave": "right: shape 5, palm forward, fingers up, before shoulder, shakes left 12 cm twice",
    "knock": "both: shape fist, palm down, fingers forward, before side of chest\nthen both: 15 cm down\nrepeat: twice",
    "mother": "right: shape 5, palm inward, fingers up, thumb tip touches chin, taps twice",
    "rise": "right: shape Y, palm back, fingers inward, before stomach\nthen right: 25 cm up",
    "V": "right: shape V, palm forward, fingers up, before shoulder",
    "L": "right: shape L, palm forward, fingers up, before shoulder",
    "A": "right: shape A, palm forward, fingers up, before shoulder",
}
SWEEP = "right: shape Y, palm forward, fingers up, before shoulder, 10 cm right\nthen right: 30 cm left"


@cache
def written(name):
    return compile_text(SIGNS.get(name, name))


def attempt(name, seed=0):
    """A little slower, turned and shaky."""
    clip, rng = written(name), np.random.default_rng(seed)
    turn = Rotation.from_rotvec(rng.normal(0, 0.05, 3)).as_matrix()
    hands = clip.hands @ turn.T + rng.normal(0, 0.0007, clip.hands.shape)
    return replace(clip, times=clip.times * 1.2, hands=hands)


def course(*names):
    return Recogniser([Example(name, written(name)) for name in names or SIGNS])


def no_hands(seconds=1.0):
    times = np.arange(0, seconds, 1 / 30)
    return Clip(times, np.full((len(times), 2, 21, 3), np.nan))


def lowered(clip):
    """One frame with the clip's last pose down by the hips."""
    return replace(clip[-1:], hands=clip.hands[-1:] - [0, 0.6, 0])


def in_turn(*clips, glide=0.3):
    """One recording at 30 frames a second that glides from each clip to the next, and when each is made."""
    pieces, now = [], 0.0
    for clip in clips:
        pieces.append(Clip(clip.times - clip.times[0] + now, clip.hands))
        now = pieces[-1].times[-1] + glide
    recording = resample(concatenate(pieces), np.arange(0, now - glide + 0.01, 1 / 30), max_gap=1.1 * glide)
    return recording, [(piece.times[0], piece.times[-1]) for piece in pieces]


def from_rest(name):
    return [lowered(written(name)[:1]), attempt(name), lowered(written(name)), no_hands(0.5)]
