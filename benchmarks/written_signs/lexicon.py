"""Compare a compiled sign with ASL-LEX's handshape, place, movement and hands.

ASL-LEX describes one signer's citation form, in categories. The tolerances below pass neighbouring
categories, such as A for S or the mouth for the chin, and fail a hand with other fingers or a place
on another part of the face or body.
"""

import csv
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist

from benchmarks.written_signs.choosing import spelling
from holosign.motion.body import BodyPoint
from holosign.motion.clip import LEFT, RIGHT, Clip, Floats
from holosign.motion.hand import TIPS, WRIST, palm_frames
from holosign.notation import Variant, compile_text
from holosign.notation.places import BODY_PLACES

Morpheme = dict[str, str]
LexEntry = list[Morpheme]
ASPECTS = ("handshape", "place", "movement", "hands")

# Metres by which the thumb's tip and each finger's may miss those of ASL-LEX's handshape.
TIP_TOLERANCES = np.array([0.065, 0.035, 0.035, 0.035, 0.035])
# Metres within which a hand is at a place, is in the space about it, and touches it.
AT, ABOUT, TOUCHING = 0.06, 0.2, 0.015
# Less than these is no path, no change of the fingers (metres) and no turn (degrees).
LEAST_PATH, LEAST_FLEXION, LEAST_TURN = 0.02, 0.02, 30

# ASL-LEX's handshapes in the notation's words, with their lax forms. The others have the same name in both.
HANDSHAPES = {
    "1": ["1", "1, index cupped"],
    "5": ["5", "5, all cupped"],
    "h": ["H", "H, index middle cupped"],
    "l": ["L", "L, index cupped"],
    "v": ["V", "V, index middle cupped"],
    "flat_1": ["point, index angled", "point, index bent", "point, index cupped"],
    "flat_b": ["bent", "flat, all angled", "cupped"],
    "bent_1": ["X", "key"],
    "flat_o": ["bunch", "beak"],
    "o": ["O", "bunch"],
    "c": ["C", "C, all cupped"],
    "flatspread_5": ["5, all angled, thumb forward", "ball", "relaxed, spread"],
    "open_b": ["open-flat", "flat", "cupped"],
    "closed_b": ["B", "flat"],
    "a": ["A", "thumb"],
    "flat_v": ["V, index middle angled"],
    "open_8": ["open-8"],
    "curved_5": ["claw", "ball", "relaxed, spread"],
    "flat_horns": ["horns, index little angled"],
    "flat_ily": ["ILY, index little angled"],
    "curved_1": ["point, index curved"],
    "curved_l": ["small-C", "L, index cupped"],
    "g": ["G", "G, index cupped"],
    "bent_v": ["hooked-V"],
    "curved_v": ["V, index middle curved", "V, index middle clawed", "3, index middle clawed"],
    "flat_h": ["U, index middle angled", "U, index middle bent", "U, index middle angled, thumb forward"],
    "curved_h": ["U, index middle curved", "U, index middle cupped"],
    "open_h": ["U, thumb out"],
    "baby_o": ["pinch", "key"],
    "bent_l": ["L, index hooked", "key"],
    "open_e": ["flat, all hooked", "C"],
    "closed_e": ["E"],
    "spread_e": ["E, spread"],
    "spread_open_e": ["claw", "ball"],
    "stacked_5": ["relaxed, spread", "ball"],
    "p": ["K"],
    "open_f": ["F, index curved, thumb forward"],
    "flat_4": ["4, all angled"],
    "curved_4": ["4, all curved", "4, all clawed"],
    "goody_goody": ["5, ring bent"],
    "flat_m": ["W, index middle ring bent, together", "M"],
    "flat_n": ["U, index middle bent", "N"],
}
HEAD = ("top of head", "forehead", "temple", "eye", "ear", "nose", "cheek", "mouth", "jaw", "chin")
TRUNK = ("neck", "shoulder", "chest", "side of chest", "stomach", "waist", "hip")
PLACES = {
    "HeadTop": ("top of head", "side of forehead"),
    "Forehead": ("forehead", "side of forehead", "temple"),
    "Eye": ("eye",),
    "CheekNose": ("cheek", "nose"),
    "UpperLip": ("upper lip",),
    "Mouth": ("mouth", "corner of mouth"),
    "Chin": ("chin", "jaw"),
    "UnderChin": ("under chin",),
    "Neck": ("neck",),
    "Clavicle": ("neck", "shoulder", "side of chest"),
    "Shoulder": ("shoulder", "top of shoulder"),
    "TorsoTop": ("shoulder", "chest", "side of chest"),
    "TorsoMid": ("chest", "side of chest", "stomach"),
    "TorsoBottom": ("stomach", "waist"),
    "Waist": ("stomach", "waist"),
    "Hips": ("stomach", "waist", "hip"),
}


def entries_by_spelling(path: Path) -> dict[str, list[LexEntry]]:
    found: dict[str, list[LexEntry]] = defaultdict(list)
    with path.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            morphemes = [
                {column.removesuffix(suffix): value for column, value in row.items() if column.endswith(suffix)}
                for suffix in (".2.0", "M2.2.0")
            ]
            word = spelling(re.sub(r"_\d$", "", row["EntryID"].strip()))
            found[word].append([morpheme for morpheme in morphemes if morpheme["Handshape"] not in ("NA", "")])
    return found


def differences(variant: Variant, clip: Clip, entry: LexEntry) -> dict[str, str]:
    """What ASL-LEX has instead, for each aspect that differs. A compound's movement is not compared."""
    found = {}
    motions = [hand.motion for step in variant.steps for hand in step.hands.values() if hand.motion]
    wiggling = any(motion.kind == "wiggles" for motion in motions)
    repeats = any(each.times > 1 for each in [*motions, *variant.steps])
    for morpheme in entry:
        if not _has_handshape(clip, morpheme["Handshape"], wiggling):
            found["handshape"] = morpheme["Handshape"]
        if not _reaches(clip, morpheme, alone=len(entry) == 1):
            found["place"] = f"{morpheme['MajorLocation']}/{morpheme['MinorLocation']}"
    if len(entry) == 1:
        # Three steps or more may spell a repetition out, and a wiggle is coded either way.
        if len(variant.steps) < 3 and not wiggling and repeats != (entry[0]["RepeatedMovement"] == "1"):
            found["movement"] = "once" if repeats else "repeated"
        elif missing := _missing_movement(clip, entry[0]):
            found["movement"] = missing
    # ASL-LEX calls a sign one-handed when the other arm only serves as its place.
    on_arm = any(morpheme["MajorLocation"] == "Arm" or "Elbow" in morpheme["MinorLocation"] for morpheme in entry)
    # A later morpheme often has no type of its own, or only a violation.
    two_handed = entry[0]["SignType"] != "OneHanded" or "ymmetrical" in entry[-1]["SignType"]
    if not on_arm and two_handed != clip.seen.all():
        found["hands"] = "two" if two_handed else "one"
    return found


def _own_tips(clip: Clip) -> Floats:
    """(frames, 5, 3): the dominant hand's fingertips in its palm's frame."""
    hand = clip.hands[:, RIGHT]
    return (hand[:, TIPS] - hand[:, [WRIST]]) @ palm_frames(clip.hands)[:, RIGHT]


@cache
def _tips_of(shape: str) -> Floats:
    return _own_tips(compile_text(f"right: shape {shape}, palm forward, fingers up"))[0]


def _has_handshape(clip: Clip, name: str, wiggling: bool) -> bool:
    tips = _own_tips(clip)
    # A hand that closes passes through many shapes. Only those at which it stops or turns back count.
    change = np.linalg.norm(np.diff(tips, axis=0, prepend=tips[:1]), axis=-1).max(-1)
    for shape in HANDSHAPES.get(name, [name]):
        fits = np.linalg.norm(tips - _tips_of(shape), axis=-1) < TIP_TOLERANCES
        # Wiggling fingers take the shape one after another.
        if fits.any(0).all() if wiggling else fits[change < 0.003].all(-1).any():
            return True
    return False


def _distance(joints: Floats, places: tuple[str, ...]) -> float:
    points = np.array([BODY_PLACES[place][0] for place in places])
    return cdist(joints.reshape(-1, 3), np.concatenate([points, points * [-1, 1, 1]])).min()


def _reaches(clip: Clip, morpheme: Morpheme, alone: bool) -> bool:
    major, minor, hand = morpheme["MajorLocation"], morpheme["MinorLocation"], clip.hands[:, RIGHT]
    if minor in PLACES:
        return _distance(hand, PLACES[minor]) < AT * (1 if major == "Head" else 1.5)
    if major in ("Head", "Body"):
        return _distance(hand, HEAD if major == "Head" else TRUNK) < ABOUT
    if major in ("Hand", "Arm"):
        arm = clip.body[:, [BodyPoint.LEFT_WRIST, BodyPoint.LEFT_ELBOW, BodyPoint.LEFT_SHOULDER]]
        along_arm = np.concatenate([np.linspace(arm[:, at], arm[:, at + 1], 6, axis=1) for at in (0, 1)], 1)
        other = clip.hands[:, LEFT] if major == "Hand" else along_arm
        nearest = np.linalg.norm(hand[:, :, None] - other[:, None], axis=-1).min()
        return bool(nearest < (ABOUT if minor.endswith("Away") else AT * (1 if major == "Hand" else 1.5)))
    return not alone or _distance(hand, HEAD + TRUNK) > TOUCHING


def _missing_movement(clip: Clip, morpheme: Morpheme) -> str:
    frames = palm_frames(clip.hands)[:, RIGHT]
    cosine = (np.einsum("fij,gij->fg", frames, frames).min() - 1) / 2
    made = {
        "a path": (morpheme["Movement"] != "None", _extent(clip.hands[:, RIGHT]) > LEAST_PATH),
        "moving fingers": (morpheme["FlexionChange"] == "1", _extent(_own_tips(clip)) > LEAST_FLEXION),
        "a turn": (morpheme["UlnarRotation"] == "1", cosine < np.cos(np.radians(LEAST_TURN))),
    }
    return " and ".join(name for name, (listed, found) in made.items() if listed and not found)


def _extent(points: Floats) -> float:
    return np.linalg.norm(np.ptp(points, axis=0), axis=-1).max()
