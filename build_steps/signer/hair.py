"""Hair swept back into a bun, so that it hides neither the face nor the ears, where signs are made."""

import numpy as np
from scipy.interpolate import RBFInterpolator, make_interp_spline

from holosign.avatar.easing import ramp
from holosign.motion.clip import Floats
from holosign.motion.hand import unit

from .figure import Figure
from .part import Part, ball, circle, joined, rgb

HAIR = rgb("#3d281e")
SKULL_CENTRE = np.array([0.0, 0.236, 0.0])

# Places on the skull are (degrees around from the nose to the signer's left, degrees up).
BUN, CROWN = (180, 22), (180, 50)
HAIRLINE = [(0, 38), (25, 35), (48, 22), (62, 3), (74, -14), (84, 0), (100, 2), (116, -14), (140, -36), (180, -44)]
# Each lock runs from the parting to the bun: its places, and its width in metres.
LOCKS = [
    ([(22, 40), (-4, 31), (-38, 19), (-68, 5), (-105, 8), (-165, 18)], 0.019),
    ([(24, 46), (-8, 42), (-46, 30), (-80, 19), (-120, 18), (-170, 22)], 0.022),
    ([(26, 55), (-14, 55), (-58, 44), (-95, 34), (-135, 28), (-175, 25)], 0.023),
    ([(32, 66), (-25, 69), (-80, 58), (-120, 47), (-155, 35), (-178, 27)], 0.024),
    ([(55, 76), (-20, 86), (-120, 74), (-155, 57), (-172, 41), (-180, 28)], 0.024),
    ([(19, 40), (38, 30), (56, 17), (73, 5), (107, 8), (165, 18)], 0.017),
    ([(21, 47), (46, 40), (68, 28), (92, 20), (125, 18), (170, 22)], 0.021),
    ([(23, 56), (56, 52), (84, 42), (110, 34), (140, 28), (175, 25)], 0.022),
    ([(28, 67), (72, 66), (108, 56), (135, 47), (160, 35), (178, 27)], 0.023),
    ([(50, 76), (110, 78), (150, 67), (168, 54), (176, 40), (180, 28)], 0.022),
]


def hair(figure: Figure) -> Part:
    skull = _Skull(figure)
    locks = [_lock(skull, places, width, 0.85 + 0.12 * (at % 3)) for at, (places, width) in enumerate(LOCKS)]
    return joined([_cap(skull), *locks, _bun(skull)])


class _Skull:
    """The head without its ears."""

    def __init__(self, figure: Figure) -> None:
        vertices = figure.source.vertices("body")
        offsets = figure.whole.points[vertices] - SKULL_CENTRE
        above_face = offsets[:, 1] > np.interp(offsets[:, 2], [-0.03, 0.0, 0.05, 0.06], [-0.09, -0.05, -0.03, 0.02])
        outside = np.linalg.norm(offsets, axis=1) > 0.066
        by_ear = np.linalg.norm(offsets[:, 1:] - [-0.03, 0.0], axis=1) < 0.036
        scalp = offsets[above_face & outside & ~by_ear]
        self._radius = RBFInterpolator(unit(scalp), np.linalg.norm(scalp, axis=1), smoothing=0.01)

    def above(self, directions: Floats, height: Floats | float) -> Floats:
        radii = self._radius(directions.reshape(-1, 3)).reshape(directions.shape[:-1])
        return np.asarray(SKULL_CENTRE + directions * (radii + height)[..., None])


def _directions(places: list[tuple[int, int]]) -> Floats:
    around, up = np.radians(np.array(places, float)).T
    return np.stack([np.sin(around) * np.cos(up), np.sin(up), np.cos(around) * np.cos(up)], -1)


def _curve(places: list[tuple[int, int]], count: int) -> Floats:
    return unit(make_interp_spline(np.linspace(0, 1, len(places)), _directions(places), k=2)(np.linspace(0, 1, count)))


def _cap(skull: _Skull) -> Part:
    left = _curve(HAIRLINE, 29)
    edge = np.concatenate([left, left[-2:0:-1] * [-1, 1, 1]])
    shares = np.array([0, 0.02, 0.07, 0.16, 0.26, 0.36, 0.46, 0.56, 0.68, 0.82, 1])[:, None, None]
    directions = unit(edge * (1 - shares) + _directions([CROWN]) * shares)
    strands = np.arange(len(edge)) % 2
    heights = -0.002 + ramp(shares[..., 0], 0, 0.06) * (0.007 + 0.001 * strands)
    return Part.of_grid(skull.above(directions, heights), HAIR * (0.65 + 0.25 * strands[:, None]))


def _lock(skull: _Skull, places: list[tuple[int, int]], width: float, brightness: float) -> Part:
    spine = _curve(places, 16)
    along = np.linspace(0, 1, len(spine))[:, None]
    swell = ramp(along, -0.06, 0.16) * (1 - 0.6 * ramp(along, 0.45, 1))
    sideways = unit(np.cross(spine, np.gradient(spine, axis=0)))
    across, up = circle(8)
    directions = unit(spine[:, None] + sideways[:, None] * (swell * width / 0.09 * across)[..., None])
    points = skull.above(directions, 0.002 + swell * (0.003 + 0.009 * up))
    return Part.of_grid(points, HAIR * brightness * (0.75 + 0.45 * up[:, None]))


def _bun(skull: _Skull) -> Part:
    rings = ball(np.linspace(0, 180, 9), 20)
    strands = ((np.arange(20) + np.arange(9)[:, None]) // 2 % 2)[..., None]
    points = skull.above(_directions([BUN]), 0.024) + rings * [0.04, 0.038, 0.032] * (1 + 0.06 * strands)
    return Part.of_grid(points, HAIR * (0.8 + 0.35 * strands))
