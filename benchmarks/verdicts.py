"""What a learner is told: the shares of "right" and "almost" for each kind of attempt.

    python -m benchmarks.verdicts DATASET [--alone] [--course NAME] [--pairs U/V,M/N] [--habits]

    own          the sign that was asked for
    other        as many attempts at other signs, drawn at random
    near         up to twice as many at signs that differ from it in one of handshape, location and movement
    backwards    the sign played backwards               } only for signs that go once from
    frozen       its middle frame, held                  } one place to another
    half         cut off in the middle of its movement   }
    second_take  the sign, and then the same again       } with --habits; "idle_hand, without"
    idle_hand    with the unused hand resting in view    } is the same attempts, unchanged

A near miss is "explained" if the judge says which sign it was, or if its first hint is about the parameter in which the
two differ. Near misses and directions are ASL-LEX's, from asl-lex.csv in the folder that HOLOSIGN_DATA names.
"""

import argparse
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from benchmarks import phonology
from benchmarks.alterations import HABITS, WRONG_PATHS, idle_hand
from benchmarks.draws import (
    Draw,
    Recording,
    add_course_options,
    add_draw_options,
    built_in,
    draw,
    names_in,
    read_recordings,
    taught,
)
from benchmarks.figures import Figures, print_means
from holosign.motion.clip import Clip
from holosign.recognition.results import Aspect, Judgement


class Attempt(NamedTuple):
    kind: str
    made: str
    """The label of the recording."""
    clip: Clip


def attempts_at(sign: str, queries: list[Recording], near: phonology.NearMisses, random: Random) -> Iterator[Attempt]:
    own = [each for each in queries if each.label == sign]
    others = [each for each in queries if each.label != sign]
    neighbours = [each for each in others if (sign, each.label) in near]
    drawn = {
        "own": own,
        "other": random.sample(others, min(len(others), len(own))),
        "near": random.sample(neighbours, min(len(neighbours), 2 * len(own))),
    }
    return (Attempt(kind, each.label, each.clip) for kind, recordings in drawn.items() for each in recordings)


def told(kind: str, judgement: Judgement) -> Figures:
    return ((f"{kind}: {verdict}", judgement.verdict == verdict) for verdict in ("right", "almost"))


def explained(judgement: Judgement, made: str, differs_in: Aspect | None) -> Figures:
    named = (judgement.instead or "").casefold() == made.casefold()
    yield "near: other sign named", named
    if differs_in:
        hinted = bool(judgement.hints) and judgement.hints[0].aspect == differs_in
        yield "near: first hint names the parameter", hinted
        yield "near: explained", named or hinted


def measure(recordings: list[Recording], args: argparse.Namespace) -> Figures:
    labels = sorted({each.label for each in recordings})
    described = phonology.describe(labels) if args.pairs is None else {}
    near = phonology.minimal_pairs(described) if args.pairs is None else args.pairs
    for seed in range(1 if args.course else args.seeds):
        random = Random(seed)
        drawn = Draw([], recordings) if args.course else draw(recordings, args.shots, random)
        course = built_in(args.course) if args.course else taught(drawn.examples)
        for label, sign in names_in(course, labels).items():
            if args.signs and label not in args.signs:
                continue
            judge = taught(each for each in drawn.examples if each.label == label) if args.alone else course
            changes = [
                *(WRONG_PATHS if label in described and phonology.has_direction(described[label]) else ()),
                *(HABITS if args.habits else ()),
            ]
            for kind, made, clip in attempts_at(label, drawn.queries, near, random):
                judgement = judge.check(clip, sign)
                yield from told(kind, judgement)
                if kind == "near":
                    yield from explained(judgement, made, near[label, made])
                for change in changes if kind == "own" else ():
                    if (changed := change(clip)) is not None:
                        yield from told(change.__name__, judge.check(changed, sign))
                        if change is idle_hand:
                            yield from told("idle_hand, without", judgement)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_draw_options(parser, seeds=2)
    add_course_options(parser)
    parser.add_argument("--alone", action="store_true", help="each sign in a course of its own, with no rivals")
    parser.add_argument("--pairs", type=phonology.given_pairs, help="near misses in place of ASL-LEX's; '' for none")
    parser.add_argument("--habits", action="store_true", help="also with a second take, and with an idle hand")
    args = parser.parse_args()
    if args.alone and args.course:
        parser.error("--alone needs drawn examples, not --course")
    print_means(measure(read_recordings(args.dataset, args.held_out), args))


if __name__ == "__main__":
    main()
