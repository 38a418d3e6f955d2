"""A data set, and generated signs, read for pretraining."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from holosign import jobs
from holosign.errors import HolosignError
from holosign.formats.clips import NO_HANDS, recording_of
from holosign.formats.dataset import read_dataset
from holosign.formats.entry import Entry
from holosign.formats.table import read_table
from holosign.lab.pretraining.generated import MadeUp, differences, minimal_pairs, perform
from holosign.motion.clip import Clip, Floats
from holosign.recognition.preprocess import FRAMES, EncoderInput, Place, preprocess
from holosign.sensors.picture import PictureLandmarks, clip_from_picture

# Readings are kept this long, so that any part of one can be resampled.
SOURCE_FRAMES = 48
# The share of words that only calibration sees.
HELD_OUT = 0.09
PERFORMANCES = 12
# Columns of `body.csv`, and MediaPipe's pose points that they stand for.
BODY_COLUMNS = {"nose": slice(0, 11), "left_shoulder": slice(11, 12), "right_shoulder": slice(12, 13)}

Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Recorded:
    framed: Floats
    """(clips, frames, channels), as if no body had been seen."""
    located: Floats
    """The same clips, placed on the body where it is known."""
    leads: Floats
    words: Numbers
    signers: Numbers
    """A clip whose signer is unknown has a number of its own."""
    variants: Numbers


@dataclass(frozen=True)
class Generated:
    readings: Floats
    """(signs, `PERFORMANCES`, frames, channels)"""
    pairs: Numbers
    """(pairs, 2): signs that differ in one thing."""
    faults: Floats
    """(pairs, `FAULTS`): in what."""


def set_aside(entries: Sequence[Entry]) -> set[str | None]:
    """Words for calibration: where there is a choice, those with several clips by known signers."""
    words = sorted({entry.label for entry in entries if entry.label})
    known = Counter(entry.label for entry in entries if entry.signer)
    Random(0).shuffle(words)
    return set(sorted(words, key=lambda word: known[word] < 4)[: max(2, round(HELD_OUT * len(words)))])


def read_corpus(folder: Path, aspect: float | None, on_bad: Callable[[Path, str], None]) -> tuple[Recorded, Recorded]:
    """The clips to train on, and those of the words that are set aside."""
    entries = [replace(entry, aspect=entry.aspect or aspect) for entry in read_dataset(folder) if entry.label]
    aside, poses = set_aside(entries), _median_poses(folder / "body.csv")
    tasks = [
        (entry, poses.get(entry.path.resolve()), FRAMES if entry.label in aside else SOURCE_FRAMES) for entry in entries
    ]
    with_signers = {entry.label for entry in entries if entry.signer}
    training, held_out = [], []
    for entry, outcome in zip(entries, jobs.map(_readings, tasks, "Reading"), strict=True):
        if isinstance(outcome, jobs.Failure):
            on_bad(entry.path, outcome.message)
        elif entry.label not in aside:
            training.append((entry, *outcome))
        elif entry.signer or entry.label not in with_signers:
            held_out.append((entry, *outcome))
    if len({entry.label for entry, *_ in training}) < 2 or len(held_out) < 4:
        raise HolosignError("pretraining needs many signs, with several recordings of each")
    return _recorded(training), _recorded(held_out)


def generate(pairs: int, seed: int) -> Generated:
    made_up = minimal_pairs(pairs, seed)
    numbers = {sign: number for number, sign in enumerate(dict.fromkeys(chain(*made_up)))}
    tasks = [(sign, seed + number) for sign, number in numbers.items()]
    return Generated(
        np.stack(list(jobs.results(jobs.map(_performances, tasks, "Generating signs")))),
        np.array([[numbers[sign] for sign in pair] for pair in made_up]),
        np.array([differences(*pair) for pair in made_up]),
    )


def _median_poses(path: Path) -> dict[Path, Floats]:
    """`body.csv` may give a nose and shoulders to clips that were tracked without them."""
    wanted = {"file_name", *(f"{name}_{axis}" for name in BODY_COLUMNS for axis in "xy")}
    poses = {}
    for row in read_table(path, lambda keys: wanted <= set(keys), ", ".join(sorted(wanted))) if path.exists() else []:
        pose = np.full((33, 3), np.nan, np.float32)
        for name, points in BODY_COLUMNS.items():
            pose[points] = float(row.cells[f"{name}_x"]), float(row.cells[f"{name}_y"]), 0
        poses[(path.parent / row.cells["file_name"]).resolve()] = pose
    return poses


def _readings(task: tuple[Entry, Floats | None, int]) -> tuple[EncoderInput, EncoderInput]:
    entry, pose, frames = task
    found = recording_of(entry)
    if isinstance(found, PictureLandmarks):
        poses = found.pose if pose is None else np.repeat(pose[None], len(found.times), 0)
        clips = [clip_from_picture(replace(found, pose=each)) for each in (None, poses)]
    else:
        clips = [found, found]
    framed, located = (_reading(clip, frames) for clip in clips)
    return replace(framed, view=framed.view._replace(place=min(framed.view.place, Place.FRAMED))), located


def _reading(clip: Clip, frames: int) -> EncoderInput:
    if (reading := preprocess(clip, frames)) is None:
        raise HolosignError(NO_HANDS)
    return reading


def _performances(task: tuple[MadeUp, int]) -> Floats:
    sign, seed = task
    rng = np.random.default_rng(seed)
    readings = [_reading(perform(sign, rng), SOURCE_FRAMES) for _ in range(PERFORMANCES)]
    return np.array([(each if each.side == "right" else each.mirrored()).array() for each in readings], np.float16)


def _recorded(clips: list[tuple[Entry, EncoderInput, EncoderInput]]) -> Recorded:
    entries, framed, located = zip(*clips, strict=True)

    def numbered(names: list[str]) -> Numbers:
        return np.unique(names, return_inverse=True)[1]

    return Recorded(
        np.array([reading.array() for reading in framed], np.float16),
        np.array([reading.array() for reading in located], np.float16),
        np.array([reading.hand_dominance for reading in framed], np.float32),
        numbered([entry.label for entry in entries]),
        numbered([entry.signer or str(entry.path) for entry in entries]),
        numbered([entry.variant or "" for entry in entries]),
    )
