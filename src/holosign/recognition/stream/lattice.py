"""The best way to cut a stretch of signing into signs, when the hands do not come down between them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from holosign.motion.clip import Clip
from holosign.recognition.preprocess import POINTS
from holosign.recognition.results import Spotted
from holosign.recognition.stream.activity import Hold, drift

# Seconds.
SHORTEST_SIGN, LONGEST_SIGN = 0.4, 3.5
CUT_SPACING = 0.27
# Hands that cover this many metres a second have jumped, as they do where a video is cut.
JUMP_SPEED = 4.0
# A letter is doubled by a bounce, or by a slide of up to these metres.
LONGEST_SLIDE = 0.15


def cut_points(clip: Clip, holds: Sequence[Hold]) -> list[float]:
    """Where a sign may start or end: at jumps, around holds, and wherever else the hands are slowest."""
    points, times = clip.hands[:, :, POINTS, :2], clip.times
    speed = drift(points[1:], points[:-1]) / np.diff(times)
    smooth = np.convolve(speed, [0.25, 0.5, 0.25])[1:-1] if len(speed) else speed
    sudden = np.flatnonzero(speed > np.minimum(JUMP_SPEED, 0.5 + 4 * (2 * smooth - speed)))
    edges = [time for hold in holds for time in (hold.start, hold.end) if times[0] < time < times[-1]]
    cuts = [times[0], times[-1]]

    def add(time: float, spacing: float) -> None:
        if min(abs(time - cut) for cut in cuts) >= spacing:
            cuts.append(time)

    for time in [*times[sudden + 1], *edges]:
        add(time, CUT_SPACING / 3)
    for time in times[np.argsort(smooth)]:
        if not any(hold.start < time < hold.end for hold in holds):
            add(time, CUT_SPACING)
    return sorted(map(float, cuts))


def best_signs(
    cuts: Sequence[float], holds: Sequence[Hold], name: Callable[[float, float], Spotted | None]
) -> list[Spotted]:
    """The signs, none overlapping, that explain the most of the stretch."""
    best: list[tuple[float, list[Spotted]]] = [(0.0, [])]
    for index, end in enumerate(cuts[1:], 1):
        options = [best[-1]]
        for (gain, before), start in zip(best, cuts[:index], strict=True):
            fits = SHORTEST_SIGN <= end - start <= LONGEST_SIGN or _is_held(start, end, holds)
            if fits and (sign := name(start, end)):
                options.append((gain + span_score(sign), [*before, sign]))
        best.append(max(options, key=lambda option: option[0]))
    return _without_echoes(best[-1][1], holds)


def span_score(sign: Spotted) -> float:
    """The root favours two held letters over one long one, but not scraps of a sign over the whole."""
    sureness = min(sign.score, 0.9999)
    return float(np.log(sureness / (1 - sureness)) ** 2 * np.sqrt(sign.end - sign.start))


def is_echo(earlier: Spotted, later: Spotted, holds: Sequence[Hold]) -> bool:
    """Whether two findings are one sign that repeats its movement, and not a doubled letter."""
    if earlier.sign != later.sign or later.start - earlier.end > SHORTEST_SIGN * 2:
        return False
    around = [hold for hold in holds if hold.end > earlier.start and hold.start < later.end]
    moved_between = any(
        after.start - before.end > 0.1 and drift(after.points, before.points) < LONGEST_SLIDE
        for before, after in pairwise(around)
    )
    return not (moved_between and all(_is_held(each.start, each.end, holds, 0.5) for each in (earlier, later)))


def _is_held(start: float, end: float, holds: Sequence[Hold], share: float = 0.9) -> bool:
    held = max((min(end, hold.end) - max(start, hold.start) for hold in holds), default=0)
    return held >= max(share * (end - start), 0.15)


def _without_echoes(signs: list[Spotted], holds: Sequence[Hold]) -> list[Spotted]:
    kept: list[Spotted] = []
    for sign in signs:
        if kept and is_echo(kept[-1], sign, holds):
            kept[-1] = replace(kept[-1], end=sign.end, score=max(kept[-1].score, sign.score))
        else:
            kept.append(sign)
    return kept
