"""Long recordings, joined from single signs."""

from dataclasses import replace

import numpy as np

from holosign.motion.clip import Clip, concatenate
from holosign.motion.transforms import resample
from holosign.recognition.preprocess import heights, signing_span

FRAME = 1 / 30
# Seconds with no hands between lowered signs, and of gliding from one sign to the next.
REST, GLIDE = 0.7, 0.3


def joined(clips: list[Clip], lowering: bool) -> tuple[Clip, list[tuple[float, float]]]:
    """One recording, and when each sign is made in it."""
    pieces, spans, now = [], [], 0.0
    for clip in clips:
        clip = Clip(clip.times, clip.hands, clip.observed)
        seen = clip.where_seen()
        sign = seen[signing_span(seen.hands)]
        piece = clip if lowering else _without_rise_and_fall(sign)
        shift = now - piece.times[0]
        pieces.append(replace(piece, times=piece.times + shift))
        made = sign if lowering else piece
        spans.append((made.times[0] + shift, made.times[-1] + shift))
        now = pieces[-1].times[-1] + (REST if lowering else GLIDE)
    recording = [pieces[0]]
    for before, after in zip(pieces, [*pieces[1:], None], strict=True):
        recording.append(_between(before, None if lowering else after))
        recording += [] if after is None else [after]
    return concatenate(recording), spans


def _without_rise_and_fall(sign: Clip) -> Clip:
    if len(sign) < 5:
        return sign
    climb = np.gradient(heights(sign.hands), sign.times)
    first, last = np.argmax(climb < 0.35), len(sign) - np.argmax(climb[::-1] > -0.35)
    return sign[first:last] if last - first >= 4 else sign


def _between(before: Clip, after: Clip | None) -> Clip:
    times = before.times[-1] + np.arange(FRAME, (REST if after is None else GLIDE) - FRAME / 2, FRAME)
    if after is None:
        return Clip(times, np.full((len(times), 2, 21, 3), np.nan), before.observed)
    return resample(concatenate([before[-1:], after[:1]]), times, max_gap=GLIDE + FRAME)
