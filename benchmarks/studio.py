"""How the studio splits and flags real recordings.

python -m benchmarks.studio DATASET    one sign a file, as videos or landmarks; the first 200 are used
"""

import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np

from holosign.courses.imports.pieces import found_in
from holosign.formats.clips import read_clips
from holosign.formats.dataset import read_dataset
from holosign.motion.clip import Clip, concatenate

FILES = 200
REST_SECONDS = 1.0


def joined(clips: list[Clip]) -> tuple[Clip, list[tuple[float, float]]]:
    """One long recording, with the hands out of view between the clips, and where each clip lies in it."""
    rest = np.arange(1, 15) / 15 * REST_SECONDS
    parts, spans, clock = [], [], 0.0
    for clip in clips:
        end = clock + clip.duration
        parts += [replace(clip, times=clip.times - clip.times[0] + clock)]
        parts += [Clip(end + rest, np.full((len(rest), 2, 21, 3), np.nan), clip.observed)]
        spans.append((clock, end))
        clock = end + REST_SECONDS
    return concatenate(parts), spans


def report_splitting(clips: list[Clip]) -> None:
    flagged = mean(any(sign.lost_hands for sign in found_in(clip)) for clip in clips)
    print(f"{len(clips)} files of one sign: {flagged:.1%} are flagged for lost hands")
    recording, spans = joined(clips)
    found = found_in(recording)
    within = np.array([[start <= (sign.start + sign.end) / 2 <= end for sign in found] for start, end in spans])
    counts, offered = within[:, [not sign.doubtful for sign in found]].sum(1), within.any(1)
    print(f"joined into one of {recording.duration:.0f} s: {np.mean(counts == 1):.1%} give one take,", end=" ")
    print(f"{np.mean(counts > 1):.1%} several, {np.mean(offered & (counts == 0)):.1%} start as left out,", end=" ")
    print(f"{np.mean(~offered):.1%} are missed")


if __name__ == "__main__":
    read = read_clips(read_dataset(Path(sys.argv[1]))[:FILES])
    usable = [clip for _, clip in read if isinstance(clip, Clip) and clip.seen.any()]
    report_splitting(usable)
