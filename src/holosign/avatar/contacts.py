"""Hands moved, as little as will do, so that near misses touch and nothing passes through anything."""

from dataclasses import replace
from itertools import product

import numpy as np
from scipy import ndimage

from holosign.avatar.arms import reaching
from holosign.avatar.body_field import body_field
from holosign.avatar.easing import blurred, cheapest_path, ramp
from holosign.avatar.flesh import ARM_RADII, HAND_RADII, arm_spheres, distances, hand_spheres
from holosign.avatar.rig import Pose
from holosign.motion.clip import LEFT, RIGHT, Floats
from holosign.motion.hand import unit

# A gap below the first closes, and one above the second is meant.
_TOUCH, _APART = 0.01, 0.024
# Skin and wool give this much.
_GIVE = 0.001
# Each hand takes half of a move between them.
_HALVES = np.array([[0.5], [-0.5]])

_DIRECTIONS = unit(np.array([step for step in product((-1.0, 0.0, 1.0), repeat=3) if any(step)]))
_ANY_WAY = np.concatenate([np.zeros((1, 3)), *(_DIRECTIONS * length for length in (0.006, 0.014, 0.025, 0.04, 0.06))])
_IN_PICTURE = [(0, 0), (0.015, 0), (-0.015, 0), (0, 0.015), (0, -0.015)]
_MOSTLY_DEPTH = np.array([(x, y, z) for x, y in _IN_PICTURE for z in np.linspace(-0.18, 0.18, 31)])
_PAIRS_WATCHED = 400
# In the first and last frames the hands stay where they rest, so that a loop closes.
_AT_REST = np.r_[:4, -4:0]
_REACHES = np.add.outer(ARM_RADII, ARM_RADII)


def body_gaps(pose: Pose) -> Floats:
    """(frames, 2): from each hand's skin to the head or trunk; negative inside."""
    return _from_body(pose)[0][..., 0]


def hand_gaps(pose: Pose) -> Floats:
    """(frames): between the two hands and forearms; negative where they overlap."""
    return _from_each_other(pose)[0][:, 0, 0]


def untangled(pose: Pose, guessed_depth: bool, spread: float) -> Pose:
    """Settle on which side of each other the hands pass, for the whole sign at once.

    One camera does not see which hand is in front, so hands that meet in its picture are made to meet in depth.
    The moves are smoothed over `spread` frames.
    """
    spheres = arm_spheres(pose.hands.joints(), pose.elbows)
    between = (spheres[:, LEFT, :, None] - spheres[:, RIGHT, None]).reshape(len(spheres), -1, 3)
    reach = _REACHES.ravel()
    seen_gaps = np.linalg.norm(between[..., : 2 if guessed_depth else 3], axis=-1) - reach
    moves = _MOSTLY_DEPTH if guessed_depth else _ANY_WAY
    effort = np.linalg.norm(moves / [0.015, 0.015, 0.1 if guessed_depth else 0.015], axis=-1)
    costs = np.tile(effort, (len(spheres), 1))
    for frame in np.flatnonzero(seen_gaps.min(1) < 0.03):
        watched = np.argpartition(seen_gaps[frame], _PAIRS_WATCHED)[:_PAIRS_WATCHED]
        gaps = (distances(-moves, between[frame, watched]) - reach[watched]).min(1)
        meeting = ramp(seen_gaps[frame].min(), 0.015, 0.0)
        # Small overlaps are left to `pushed_clear`, which moves by less than a step of this search.
        costs[frame] += (np.minimum(gaps + 0.002, 0) / 0.003) ** 2 + meeting * np.maximum(gaps, 0) / 0.03
    costs[_AT_REST] += 100 * effort
    path = cheapest_path(costs, np.broadcast_to(moves, (*costs.shape, 3)), 2500 * spread)
    return _moved(pose, blurred(path, spread)[:, None] * _HALVES)


def drawn_together(pose: Pose, raised: Floats) -> Pose:
    """Close the small gaps that tracking, or another person's build, leaves at a contact."""
    for measure, share in ((_from_body, 1.0), (_from_each_other, 0.5)):
        gaps, away = measure(pose)
        pull = np.maximum(gaps, 0) * ramp(gaps, _APART, _TOUCH) * ramp(raised[..., None], 0.9, 1.0)
        pose = _moved(pose, blurred(-share * pull * away, 0.8))
    return pose


def pushed_clear(pose: Pose, spreads: tuple[float, ...]) -> Pose:
    """A round of pushes for each of `spreads`: the frames over which a push begins early and fades."""
    for spread in spreads:
        before = pose
        for measure, share in ((_from_each_other, 0.55), (_from_body, 1.0)):
            gaps, away = measure(pose)
            depths = np.maximum(-_GIVE - gaps, 0)
            if depths.max() < _GIVE:
                continue
            push = share * depths * away
            if spread:
                widest = blurred(ndimage.maximum_filter1d(depths, 3, axis=0), spread)
                push = blurred(push, spread) * widest / (blurred(depths, spread) + 1e-6)
            pose = _moved(pose, push)
        if pose is before:
            break
    return pose


def _moved(pose: Pose, moves: Floats) -> Pose:
    return reaching(replace(pose.hands, wrists=pose.hands.wrists + moves), pose.elbows)


def _nearest(gaps: Floats, away: Floats) -> tuple[Floats, Floats]:
    """The least of (..., count) gaps, and the way out that the nearest few agree on."""
    least = gaps.min(-1, keepdims=True)
    weights = np.exp((least - gaps) / 0.003)
    return least, unit((weights[..., None] * away).sum(-2))


def _from_body(pose: Pose) -> tuple[Floats, Floats]:
    spheres, field = hand_spheres(pose.hands.joints()), body_field()
    gaps = field.distance(spheres) - HAND_RADII
    closest = np.argsort(gaps, -1)[..., :6]
    return _nearest(
        np.take_along_axis(gaps, closest, -1), field.outward(np.take_along_axis(spheres, closest[..., None], -2))
    )


def _from_each_other(pose: Pose) -> tuple[Floats, Floats]:
    left, right = arm_spheres(pose.hands.joints(), pose.elbows).swapaxes(0, 1)
    gaps = (distances(left, right) - _REACHES).reshape(len(left), -1)
    closest, frames = np.argpartition(gaps, 24, -1)[:, :24], np.arange(len(left))[:, None]
    on_left, on_right = np.divmod(closest, len(ARM_RADII))
    least, away = _nearest(gaps[frames, closest], unit(left[frames, on_left] - right[frames, on_right]))
    return least[:, None].repeat(2, 1), away[:, None] * np.sign(_HALVES)
