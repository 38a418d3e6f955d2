"""What a viewer needs to show a fit well: the hands' paths, where to look, and which moments tell the sign."""

import numpy as np

from holosign.avatar.easing import FPS, blurred
from holosign.avatar.fit import Fit
from holosign.motion.clip import Flags, Floats
from holosign.motion.hand import TIPS, palm_centres

# A hand that stays within this many metres is held, and has no path.
_HELD = 0.025
_FLESH = 0.03


def hand_paths(fit: Fit) -> list[Floats | None]:
    """For each hand, (frames of the sign, xyz): its palm, or a fingertip that points or moves far more."""
    joints = fit.pose.hands.joints()[fit.sign]
    paths: list[Floats | None] = []
    for side in range(2):
        points = np.concatenate([palm_centres(joints[:, side])[:, None], joints[:, side, TIPS]], 1)
        sizes = np.linalg.norm(np.ptp(points, axis=0), axis=-1)
        outstretched = 1 + np.linalg.norm(points[:, 1:] - joints[:, side, :1], axis=-1).mean(0).argmax()
        chosen = outstretched if _points(joints[:, side]) or sizes[outstretched] > 2 * sizes[0] else 0
        paths.append(points[:, chosen] if sizes[chosen] > _HELD and _signing(fit)[side] else None)
    return paths


def close_up(fit: Fit) -> tuple[Floats, float]:
    """A point (frames, xyz) that follows the signing hands calmly, and the radius about it that holds them."""
    joints = fit.pose.hands.joints()[fit.sign, _signing(fit)].reshape(fit.sign.stop - fit.sign.start, -1, 3)
    centres = blurred((joints.min(1) + joints.max(1)) / 2, 8)
    radius = float(abs(joints - centres[:, None]).max()) + _FLESH
    before, after = fit.sign.start, len(fit.raised) - fit.sign.stop
    return blurred(np.pad(centres, ((before, after), (0, 0)), "edge"), 2), max(radius, 0.14)


def reach(fit: Fit) -> tuple[float, float]:
    """How far the hands go to either side, and how far up."""
    joints = fit.pose.hands.joints()
    return float(abs(joints[..., 0]).max()) + 2 * _FLESH, float(joints[..., 1].max()) + 2 * _FLESH


def still_times(fit: Fit) -> list[float]:
    """Seconds: one moment of a held sign, or up to four that lie evenly along its movement."""
    joints = fit.pose.hands.joints()[fit.sign, _signing(fit)]
    span = np.linalg.norm(np.ptp(joints, axis=0), axis=-1).max()
    if span < _HELD:
        return [(fit.sign.start + len(joints) // 2) / FPS]
    travelled = np.linalg.norm(np.diff(joints, axis=0, prepend=joints[:1]), axis=-1).max((1, 2)).cumsum()
    frames = np.searchsorted(travelled, np.linspace(0, 0.999, 2 if travelled[-1] < 0.1 else 4) * travelled[-1])
    return [float(frame) / FPS for frame in np.unique(fit.sign.start + frames)]


def _signing(fit: Fit) -> Flags:
    """The hands that take part, or both if neither does."""
    used = fit.raised[fit.sign].mean(0) > 0.5
    return np.asarray(used | ~used.any())


def _points(joints: Floats) -> bool:
    """Whether one finger stands out from the rest."""
    longest, second = np.sort(np.linalg.norm(joints[:, TIPS[1:]] - joints[:, :1], axis=-1).mean(0))[:-3:-1]
    return bool(longest - second > 0.03)
