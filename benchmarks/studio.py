"""How the studio splits and flags real recordings, and how quickly a large course opens again.

python -m benchmarks.studio DATASET    one sign a file, as videos or landmarks; the first 200 are used
"""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np

from holosign.courses import Library
from holosign.courses.imports.pieces import found_in
from holosign.formats.clips import read_clips
from holosign.formats.dataset import read_dataset
from holosign.motion.clip import Clip, concatenate

FILES = 200
SIGNS = 2000
REST_SECONDS = 1.0
RUNS = 5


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


def cpu_seconds(code: str, home: str) -> float:
    """The least of several fresh processes."""
    timed = f"{code}\nimport time; print(time.process_time())"
    environment = os.environ | {"HOLOSIGN_HOME": home, "ORT_DISABLE_TELEMETRY": "1"}
    return min(float(subprocess.check_output([sys.executable, "-c", timed], env=environment)) for _ in range(RUNS))


def report_opening(clips: list[Clip]) -> None:
    with TemporaryDirectory() as home:
        library = Library(Path(home))
        with library.create("large") as editor:
            for number, clip in enumerate(islice(cycle(clips), SIGNS)):
                editor.add_clip(f"sign {number}", clip)
        peer = cpu_seconds("import numpy, onnxruntime", home)
        own = cpu_seconds("from holosign.courses import Library; Library().open('large').recogniser()", home)
    print(f"opening {SIGNS} signs with their recogniser: {own:.2f} s of CPU in a fresh process,", end=" ")
    print(f"{own / peer:.1f} times the {peer:.2f} s of importing numpy and onnxruntime")


if __name__ == "__main__":
    read = read_clips(read_dataset(Path(sys.argv[1]))[:FILES])
    usable = [clip for _, clip in read if isinstance(clip, Clip) and clip.seen.any()]
    report_splitting(usable)
    report_opening(usable)
