"""Accuracy beyond the plain score: other cameras, confusions, hints, near misses and long recordings.

python -m benchmarks.recognition cameras|confusions|feedback|near-misses|streams DATASET [--shots N] [--held-out]
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np

from benchmarks.alterations import CAMERAS, with_mistake
from benchmarks.recordings import joined
from holosign.formats.clips import clip_of, recording_of
from holosign.formats.dataset import read_dataset
from holosign.formats.entry import Entry
from holosign.motion.clip import Clip
from holosign.recognition.recogniser import Recogniser
from holosign.recognition.results import Example
from holosign.recognition.segmenter import AwaitedSign, Segmenter, spot
from holosign.sensors.picture import clip_from_picture

NEAR_MISSES = [("U", "V"), ("M", "N"), ("U", "R"), ("S", "T"), ("mother", "father"), ("man", "woman")]


@dataclass(frozen=True)
class Draw:
    """A course, and attempts at its signs by people who gave no example of them."""

    recogniser: Recogniser
    queries: list[tuple[Entry, Clip]]


def draws(entries: list[Entry], shots: int, seeds: int) -> Iterator[Draw]:
    takes = defaultdict(list)
    for entry in entries:
        if (clip := clip_of(entry)).seen.any():
            takes[entry.label].append((entry, clip))
    for seed in range(seeds):
        random, examples, queries = Random(seed), [], []
        for label in random.sample(sorted(takes), min(100, len(takes))):
            shuffled = random.sample(takes[label], len(takes[label]))
            examples += [Example(label, clip) for _, clip in shuffled[:shots]]
            signers = {entry.signer for entry, _ in shuffled[:shots]} - {None}
            variants = {entry.variant for entry, _ in shuffled[:shots]}
            queries += [(e, clip) for e, clip in shuffled[shots:] if e.signer not in signers and e.variant in variants]
        yield Draw(Recogniser(examples), random.sample(queries, len(queries)))


def best_sign(draw: Draw, clip: Clip) -> str | None:
    return next((each.sign for each in draw.recogniser.recognize(clip, top=1).candidates), None)


def cameras(draw: Draw) -> Iterator[tuple[str, float]]:
    """Top-1 when the attempts alone are filmed or paced otherwise. It needs the layout `hands`."""
    rng = np.random.default_rng(0)
    for entry, clip in draw.queries:
        yield "unchanged", best_sign(draw, clip) == entry.label
        picture = recording_of(entry)
        for camera in CAMERAS:
            yield camera.__name__, best_sign(draw, clip_from_picture(camera(picture, rng))) == entry.label


def feedback(draw: Draw) -> Iterator[tuple[str, float]]:
    """One mistake at a time in accepted attempts."""
    rng = np.random.default_rng(0)
    for entry, clip in draw.queries:
        verdict = draw.recogniser.check(clip, entry.label).verdict
        if verdict not in ("right", "almost"):
            continue
        yield "untouched: right", verdict == "right"
        for aspect in ("handshape", "orientation", "location", "movement", "hands"):
            if (faulty := with_mistake(clip, aspect, rng)) is not None:
                judged = draw.recogniser.check(faulty, entry.label)
                for name in (aspect, "all"):
                    yield f"{name}: not right", judged.verdict != "right"
                    yield f"{name}: named first", [hint.aspect for hint in judged.hints[:1]] == [aspect]


def near_misses(draw: Draw) -> Iterator[tuple[str, float]]:
    """How often an attempt at one sign is "right" for its twin, and for itself."""
    for pair in NEAR_MISSES:
        for entry, clip in draw.queries:
            if entry.label in pair and set(pair) <= set(draw.recogniser.signs):
                twin = pair[entry.label == pair[0]]
                yield "/".join(pair), draw.recogniser.check(clip, twin).verdict == "right"
                yield "/".join(pair) + ": own sign", draw.recogniser.check(clip, entry.label).verdict == "right"


def streams(draw: Draw) -> Iterator[tuple[str, float]]:
    """Of the signs that are named rightly alone, the share found among 100 joined ones; and live delay."""
    queries = draw.queries[:100]
    alone = [draw.recogniser.recognize(clip).sign == entry.label for entry, clip in queries]
    for manner in ("lowered", "unbroken"):
        recording, spans = joined([clip for _, clip in queries], lowering=manner == "lowered")
        found, false = set(), 0
        for sign in spot(recording, draw.recogniser):
            hits = {
                index
                for index, (start, end) in enumerate(spans)
                if queries[index][0].label == sign.sign and sign.start < end and start < sign.end
            }
            false += not hits - found
            found |= hits
        yield from ((f"{manner}: found", index in found) for index, named in enumerate(alone) if named)
        yield f"{manner}: false a minute", 60 * false / recording.duration
    for entry, clip in queries:
        if draw.recogniser.check(clip, entry.label).verdict == "right":
            yield from _live(draw.recogniser, entry.label, clip)


def _live(recogniser: Recogniser, sign: str, clip: Clip) -> Iterator[tuple[str, float]]:
    recording, [(_, end)] = joined([clip], lowering=True)
    segmenter = Segmenter(AwaitedSign(recogniser, sign))
    for frame in range(len(recording)):
        if attempts := segmenter.push(recording[frame : frame + 1]):
            yield "live: accepted", recogniser.check(attempts[0], sign).verdict in ("right", "almost")
            yield "live: closed within 0.4 s", recording.times[frame] - end <= 0.4
            return
    yield "live: accepted", False


MEASURES: dict[str, Callable[[Draw], Iterator[tuple[str, float]]]] = {
    "cameras": cameras,
    "feedback": feedback,
    "near-misses": near_misses,
    "streams": streams,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=[*MEASURES, "confusions"])
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--shots", type=int, default=1)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--held-out", action="store_true", help="only the words that pretraining sets aside")
    args = parser.parse_args()
    entries = read_dataset(args.dataset)
    if args.held_out:
        from holosign.lab.pretraining.corpus import set_aside

        aside = set_aside(entries)
        entries = [entry for entry in entries if entry.label in aside and entry.signer]
    courses = draws(entries, args.shots, args.seeds)
    if args.measure == "confusions":
        pairs = ({entry.label, best_sign(draw, clip)} for draw in courses for entry, clip in draw.queries)
        print(json.dumps(Counter("/".join(sorted(pair)) for pair in pairs if len(pair) > 1).most_common(10)))
        return
    figures = defaultdict(list)
    for draw in courses:
        for name, value in MEASURES[args.measure](draw):
            figures[name].append(float(value))
    print(json.dumps({name: [round(mean(values), 3), len(values)] for name, values in sorted(figures.items())}))


if __name__ == "__main__":
    main()
