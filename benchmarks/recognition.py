"""Accuracy beyond verdicts and naming: other cameras, confusions, hints on inserted mistakes, and long recordings.

python -m benchmarks.recognition cameras|confusions|feedback|streams DATASET [--shots N] [--held-out]
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from random import Random

import numpy as np

from benchmarks.alterations import CAMERAS, with_mistake
from benchmarks.draws import Recording, add_draw_options, draw, read_recordings, taught
from benchmarks.figures import Figures, print_means
from benchmarks.recordings import joined
from holosign.formats.clips import recording_of
from holosign.motion.clip import Clip
from holosign.recognition.recogniser import Recogniser
from holosign.recognition.stream.segmenter import spot
from holosign.sensors.picture import clip_from_picture


def best_sign(recogniser: Recogniser, clip: Clip) -> str | None:
    return next((each.sign for each in recogniser.recognize(clip, top=1).candidates), None)


def cameras(recogniser: Recogniser, queries: list[Recording]) -> Figures:
    """Top-1 when the attempts alone are filmed or paced otherwise. It needs the layout `hands`."""
    rng = np.random.default_rng(0)
    for query in queries:
        yield "unchanged", best_sign(recogniser, query.clip) == query.label
        picture = recording_of(query.entry)
        for camera in CAMERAS:
            yield camera.__name__, best_sign(recogniser, clip_from_picture(camera(picture, rng))) == query.label


def feedback(recogniser: Recogniser, queries: list[Recording]) -> Figures:
    """One mistake at a time in accepted attempts."""
    rng = np.random.default_rng(0)
    for query in queries:
        verdict = recogniser.check(query.clip, query.label).verdict
        if verdict not in ("right", "almost"):
            continue
        yield "untouched: right", verdict == "right"
        for aspect in ("handshape", "orientation", "location", "movement", "hands"):
            if (faulty := with_mistake(query.clip, aspect, rng)) is not None:
                judged = recogniser.check(faulty, query.label)
                for name in (aspect, "all"):
                    yield f"{name}: not right", judged.verdict != "right"
                    yield f"{name}: named first", [hint.aspect for hint in judged.hints[:1]] == [aspect]


def streams(recogniser: Recogniser, queries: list[Recording]) -> Figures:
    """Of the signs that are named rightly alone, the share found among 100 joined ones."""
    queries = queries[:100]
    alone = [recogniser.recognize(query.clip).sign == query.label for query in queries]
    for manner in ("lowered", "unbroken"):
        recording, spans = joined([query.clip for query in queries], lowering=manner == "lowered")
        found, false = set(), 0
        for sign in spot(recording, recogniser):
            hits = {
                index
                for index, (start, end) in enumerate(spans)
                if queries[index].label == sign.sign and sign.start < end and start < sign.end
            }
            false += not hits - found
            found |= hits
        yield from ((f"{manner}: found", index in found) for index, named in enumerate(alone) if named)
        yield f"{manner}: false a minute", 60 * false / recording.duration


MEASURES: dict[str, Callable[[Recogniser, list[Recording]], Figures]] = {
    "cameras": cameras,
    "feedback": feedback,
    "streams": streams,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=[*MEASURES, "confusions"])
    add_draw_options(parser, seeds=3)
    args = parser.parse_args()
    recordings = read_recordings(args.dataset, args.held_out)
    draws = (draw(recordings, args.shots, Random(seed)) for seed in range(args.seeds))
    courses = ((taught(each.examples), each.queries) for each in draws)
    if args.measure == "confusions":
        pairs = ({query.label, best_sign(judge, query.clip)} for judge, queries in courses for query in queries)
        print(json.dumps(Counter("/".join(sorted(pair)) for pair in pairs if len(pair) > 1).most_common(10)))
    else:
        print_means(figure for course in courses for figure in MEASURES[args.measure](*course))


if __name__ == "__main__":
    main()
