"""Which way a fault goes. The critic says what is wrong; the geometry says how to put it right."""

from dataclasses import dataclass

import numpy as np

from holosign.motion.clip import RIGHT, Flags, Floats
from holosign.motion.hand import FINGERS, PALM, TIPS, palm_centres, palm_frames, unit
from holosign.motion.kinematics import own_joints
from holosign.motion.small_arrays import lengths
from holosign.recognition.preprocess import EncoderInput
from holosign.recognition.scoring import HELD

# Along +x, -x, +y, -y, +z and -z, for a right-handed signer.
WAYS = ("left", "right", "up", "down", "forward", "back")
_SWAPPED = {"left": "right", "right": "left"}

# Metres. A hand this near its place on the body can still miss its place on the other hand.
NEAR_ITS_PLACE = 0.08
# Where the face begins, and the room across and up that signers take there and elsewhere.
FACE_SIDE, FACE_BOTTOM = 0.17, 0.08
ROOM_AT_FACE, ROOM_ELSEWHERE = (0.24, 0.135), (0.3, 0.21)
BROW, ROOM_AT_BROW = 0.22, 0.125
# A straight finger's tip is this far from the wrist, a spread one this far from the next, give or take the last.
STRAIGHT_REACH, SPREAD_GAP, ROOM_IN_GAP = 0.14, 0.04, 0.015
SAME_FINGERTIP = 0.015
# In a fist no fingertip is farther than this from the wrist. The room for its thumb is in `_thumb_in_fist`'s units.
FIST_REACH, ROOM_FOR_THUMB = 0.115, (0.8, 0.16)
# One movement is plainly larger than another at this ratio.
LARGER = 1.8


@dataclass(frozen=True, eq=False)
class Difference:
    """One hand of an attempt beside its example, with a weight for each frame of either."""

    attempt: EncoderInput
    shown: EncoderInput
    hand: int
    own_weights: Floats
    shown_weights: Floats

    def advice(self, fault: str) -> tuple[str, tuple[int, ...]]:
        """The hint's code, and the joints that it is about."""
        if fault in FINGERS:
            return self._finger(fault), FINGERS[fault][1:]
        if fault == "spread":
            return self._spread(), (6, 7, 8, 10, 11, 12)
        codes = {"orientation": self._orientation, "location": self._location, "movement": self._movement}
        return codes[fault](), tuple(PALM)

    def _means(self, own: Floats, shown: Floats) -> tuple[Floats, Floats]:
        """The weighted means of two (frames, 2 hands, ...) measures, for this hand."""
        return (
            np.tensordot(self.own_weights, own[:, self.hand], 1),
            np.tensordot(self.shown_weights, shown[:, self.hand], 1),
        )

    def _shapes(self) -> tuple[Floats, Floats]:
        return self._means(own_joints(self.attempt.hands), own_joints(self.shown.hands))

    def _way(self, direction: Floats) -> str:
        axis = int(abs(direction).argmax())
        way = WAYS[2 * axis + int(direction[axis] < 0)]
        return _SWAPPED.get(way, way) if self.attempt.side == "left" else way

    def _finger(self, finger: str) -> str:
        if finger == "thumb" and self.hand == RIGHT and (off := _thumb_offset(self.attempt, self.shown)).any():
            across, up = off
            if abs(up) > 2 * abs(across):
                return "thumb-lower" if up > 0 else "thumb-higher"
            return "thumb-out" if across > 0 else "thumb-in"
        own, shown = self._shapes()
        if finger == "thumb":
            reach = [np.linalg.norm(shape[4] - shape[17]) for shape in (own, shown)]
            return "thumb-out" if reach[0] < reach[1] else "thumb-in"
        tip = FINGERS[finger][-1]
        return f"{finger}-straighten" if np.linalg.norm(own[tip]) < np.linalg.norm(shown[tip]) else f"{finger}-bend"

    def _spread(self) -> str:
        own, shown = (shape[8, 0] - shape[12, 0] for shape in self._shapes())
        if min(own, shown) < 0:
            return "fingers-cross" if shown < own else "fingers-uncross"
        return "fingers-spread" if own < shown else "fingers-together"

    def _orientation(self) -> str:
        own, shown = (
            unit(axes.T) for axes in self._means(palm_frames(self.attempt.hands), palm_frames(self.shown.hands))
        )
        _, along, facing = (own * shown).sum(1)
        # Advice to turn toward where the hand already points would only puzzle.
        same_palm_way = self._way(own[2]) == self._way(shown[2])
        if along < facing - 0.2 or same_palm_way:
            return f"point-{self._way(shown[1] if self._way(own[1]) != self._way(shown[1]) else shown[1] - own[1])}"
        return f"palm-{self._way(shown[2])}"

    def _location(self) -> str:
        centres = [palm_centres(reading.hands)[..., :2] for reading in (self.attempt, self.shown)]
        own, shown = self._means(*centres)
        two_handed = all((reading.presence > 0).all(1).mean() > 0.5 for reading in (self.attempt, self.shown))
        if two_handed and np.linalg.norm(shown - own) < NEAR_ITS_PLACE:
            own, shown = self._means(*(each - each[:, ::-1] for each in centres))
        return f"place-{self._way(shown - own)}"

    def _movement(self) -> str:
        own, shown = (_core_path(reading, self.hand) for reading in (self.attempt, self.shown))
        own_size, shown_size = (np.linalg.norm(path.std(0)) + 0.003 for path in (own, shown))
        travel, own_travel = shown[-1] - shown[0], own[-1] - own[0]
        if own_size > LARGER * shown_size:
            return "move-less"
        if np.linalg.norm(travel) > max(2.3 * shown_size, 0.05) and unit(travel) @ unit(own_travel) < 0.6:
            return f"move-{self._way(travel)}"
        return "move-more" if shown_size > LARGER * own_size else "move-path"


def misplacement(attempt: EncoderInput, shown: EncoderInput) -> float:
    """How far the dominant hand is from its place on the body, where 1 is farther than most right attempts."""
    if not (attempt.view.fingers and shown.view.fingers):
        return _displacement(attempt, shown, PALM)
    return max(_displacement(attempt, shown, [*PALM, *TIPS[:3]]), _shortfall_at_brow(attempt, shown))


def _shortfall_at_brow(attempt: EncoderInput, shown: EncoderInput) -> float:
    """Signs that start at the forehead and at the chin may share all the rest of their path."""
    heights = (
        np.sort(each.hands[each.presence[:, RIGHT] > 0, RIGHT][:, TIPS[:3], 1].mean(1)) for each in (attempt, shown)
    )
    lower, higher = sorted(float(each[int(0.9 * (len(each) - 1))]) for each in heights)
    return (higher - lower) / ROOM_AT_BROW if higher > BROW and shown.motion_amplitude > HELD else 0.0


def _displacement(attempt: EncoderInput, shown: EncoderInput, joints: list[int]) -> float:
    paths = (np.sort(_core_path(each, RIGHT, joints), 0) for each in (attempt, shown))
    own, wanted = (path[[round(share * (len(path) - 1)) for share in (0.15, 0.5, 0.85)]] for path in paths)
    offset = np.clip(0, (own - wanted).min(0), (own - wanted).max(0))  # what all of the path shares
    if any(
        abs(x) < FACE_SIDE and y > FACE_BOTTOM
        for x, y in (wanted[1], own[1])[: 1 if shown.motion_amplitude <= HELD else 2]
    ):
        return float((abs(offset) / ROOM_AT_FACE).max())
    return 0.0 if shown.motion_amplitude <= HELD else float((abs(offset) / ROOM_ELSEWHERE).max())


def unlike_fingers(attempt: EncoderInput, shown: EncoderInput) -> Flags:
    """For each finger of the dominant hand, whether its tip is measurably elsewhere in the middle of the sign."""
    own, wanted = _middle_shapes(attempt, shown)
    return lengths(own[TIPS] - wanted[TIPS]) > SAME_FINGERTIP


def misspacing(attempt: EncoderInput, shown: EncoderInput) -> float:
    """How unlike the gaps between two straight fingers are, as in U, V and R, where 1 is a fault."""
    shapes = _middle_shapes(attempt, shown)
    if (np.linalg.norm(shapes[:, [8, 12]], axis=-1) < STRAIGHT_REACH).any():
        return 0.0
    # A wide gap may vary freely.
    own, wanted = np.minimum(shapes[:, 8, 0] - shapes[:, 12, 0], SPREAD_GAP)
    return float(abs(own - wanted) / ROOM_IN_GAP)


def misplaced_thumb(attempt: EncoderInput, shown: EncoderInput) -> float:
    """How unlike the thumbs of two fists lie, as in A, S, T, N and M, where 1 is a fault."""
    return float(lengths(_thumb_offset(attempt, shown)))


def _middle_shapes(*readings: EncoderInput) -> Floats:
    return own_joints(np.stack([each.hands[len(each.hands) // 2] for each in readings]))[:, RIGHT]


def _thumb_offset(attempt: EncoderInput, shown: EncoderInput) -> Floats:
    own, wanted = _thumb_in_fist(attempt), _thumb_in_fist(shown)
    return np.zeros(2) if own is None or wanted is None else np.asarray((own - wanted) / ROOM_FOR_THUMB)


def _thumb_in_fist(reading: EncoderInput) -> Floats | None:
    """Its tip, in fingers across from the index and in palms above the middle finger, if a fist faces the camera.

    This is measured in the picture, since a tracker only guesses the depth of a half-hidden thumb.
    """
    hands = reading.hands[len(reading.hands) // 2]
    points = hands[RIGHT, :, :2]
    across, up = points[18] - points[6], points[5::4].mean(0) - points[0]
    is_fist = (lengths(_middle_shapes(reading)[0, TIPS[1:]]) < FIST_REACH).all()
    if not is_fist or abs(palm_frames(hands)[RIGHT, 2, 2]) < 0.75 or lengths(across) < 0.01:
        return None
    middle = (points[10] + points[12]) / 2
    return np.array([3 * (points[4] - points[6]) @ across / (across @ across), (points[4] - middle) @ up / (up @ up)])


def _core_path(reading: EncoderInput, hand: int, joints: list[int] = PALM) -> Floats:
    """Where the hand goes, without the hand's coming and going."""
    path = reading.hands[reading.presence[:, hand] > 0, hand][:, joints, :2].mean(1)
    edge = len(path) // 5
    return np.asarray(path[edge : len(path) - edge])
