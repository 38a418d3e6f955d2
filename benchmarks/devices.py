"""Recognition on real Quest recordings.

python -m benchmarks.devices DATA/devices
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import mean

import numpy as np

from holosign.courses import Library
from holosign.formats.controller_file import read_takes
from holosign.motion.clip import SIDES, Clip
from holosign.recognition.recogniser import Recogniser
from holosign.recognition.results import Example
from holosign.sensors.webxr import clip_from_handshape

STILL_LETTERS = "ABCDEFGHIKLMNOPQRSTUVWXY"
# These pairs differ in orientation alone, which the poses lack.
SAME_HANDSHAPE = {"Q": "G", "P": "K", "U": "H"}


def letter_poses(folder: Path) -> Iterator[tuple[str, Clip]]:
    for side in SIDES:
        poses = json.loads((folder / f"quest-hand-poses-{side}.json").read_bytes())
        joints = {pose["names"][0]: np.array(pose["jointPositions"]) / 1000 for pose in poses}
        for letter in STILL_LETTERS:
            yield letter, clip_from_handshape(joints[f"asl {letter.lower()}"], side)


def missed_letters(folder: Path) -> list[str]:
    """The poses whose best candidate in the `asl-alphabet` course has another handshape."""
    recogniser, missed = Library().open("asl-alphabet").recogniser(), []
    for letter, clip in letter_poses(folder):
        best = recogniser.recognize(clip).candidates[0].sign
        if SAME_HANDSHAPE.get(best, best) != SAME_HANDSHAPE.get(letter, letter):
            missed.append(f"{clip.dominant} {letter} as {best}")
    return missed


def letter_top1(missed: list[str]) -> float:
    return 1 - len(missed) / (len(SIDES) * len(STILL_LETTERS))


def controller_top1(folder: Path) -> list[float]:
    """For every choice of one take of each word as the examples, top1 on the other takes, without buttons."""
    takes = read_takes(folder / "quest-controllers.json")
    clips = [replace(take.clip, buttons=None) for take in takes]
    # A sign's score depends on its own examples alone, so one ranking of all takes serves every pair of them.
    recogniser = Recogniser([Example(str(number), clip) for number, clip in enumerate(clips)])
    rankings = [[int(candidate.sign) for candidate in recogniser.recognize(clip).candidates] for clip in clips]
    by_word = [[number for number, take in enumerate(takes) if take.label == word] for word in ("hello", "how")]
    return [
        mean(
            takes[min(examples, key=ranking.index)].label == takes[number].label
            for number, ranking in enumerate(rankings)
            if number not in examples
        )
        for examples in product(*by_word)
    ]


def main(folder: Path) -> None:
    missed = missed_letters(folder)
    print(f"hand poses: top1 {letter_top1(missed):.3f}; missed: {', '.join(missed) or 'none'}")
    shares = controller_top1(folder)
    print(f"controllers: top1 {mean(shares):.3f} over {len(shares)} choices, the worst {min(shares):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
