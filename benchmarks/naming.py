"""Free signing: how often a stranger's sign is ranked first, and how often it is given its name.

    python -m benchmarks.naming DATASET [--shots N] [--unknown] [--course NAME] [--habits] [--dim VIDEOS --sample N]

    ranked first, in first five   where the sign stands among the course's
    named                         the answer is that sign, and not "none"
    unknown named                 a sign that the course lacks is given some name

A changed attempt is listed beside the same attempts without the change: with a second take or an idle hand (--habits),
and as a dim, blurred video (--dim). The last is tracked anew, so it takes a sample of the first draw's attempts.
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from random import Random

from benchmarks.alterations import HABITS
from benchmarks.draws import (
    Draw,
    Recording,
    add_course_options,
    add_draw_options,
    built_in,
    draw,
    names_in,
    read_recordings,
    shuffled,
    taught,
)
from benchmarks.figures import Figures, print_means
from holosign.formats.dataset import read_dataset
from holosign.motion.clip import Clip
from holosign.recognition.results import Recognition


def naming(found: Recognition, sign: str, prefix: str = "") -> Figures:
    ranked = [candidate.sign for candidate in found.candidates]
    yield f"{prefix}ranked first", sign in ranked[:1]
    yield f"{prefix}named", found.sign == sign
    if not prefix:
        yield "in first five", sign in ranked[:5]


def dimmer(videos: Path) -> Callable[[Recording], Clip]:
    from benchmarks.dim_videos import dim_clip  # loads the tracker

    paths = {entry.path.relative_to(videos).with_suffix("").as_posix(): entry.path for entry in read_dataset(videos)}
    return lambda recording: dim_clip(paths[recording.name])


def measure(recordings: list[Recording], args: argparse.Namespace) -> Figures:
    dim, to_dim = (dimmer(args.dim), args.sample) if args.dim else (None, 0)
    for seed in range(1 if args.course else args.seeds):
        random = Random(seed)
        drawn = (
            Draw([], shuffled(recordings, random))
            if args.course
            else draw(recordings, args.shots, random, args.unknown)
        )
        course = built_in(args.course) if args.course else taught(drawn.examples)
        signs = names_in(course, {each.label for each in recordings})
        for query in drawn.queries[: args.limit]:
            found = course.recognize(query.clip, top=5)
            if (sign := signs.get(query.label)) is None:
                yield "unknown named", found.sign is not None
                continue
            yield from naming(found, sign)
            changed = {habit.__name__: habit(query.clip) for habit in HABITS if args.habits}
            if dim and seed == 0 and to_dim:
                changed["dim"], to_dim = dim(query), to_dim - 1
            for change, clip in changed.items():
                if clip is not None:
                    yield from naming(course.recognize(clip, top=1), sign, f"{change}: ")
                    yield from naming(found, sign, f"{change}, without: ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_draw_options(parser, seeds=3)
    add_course_options(parser)
    parser.add_argument("--unknown", action="store_true", help="leave half of the signs out of the course")
    parser.add_argument("--limit", type=int, help="at most this many attempts a draw")
    parser.add_argument("--habits", action="store_true", help="also with a second take, and with an idle hand")
    parser.add_argument("--dim", type=Path, metavar="VIDEOS", help="the videos that DATASET was extracted from")
    parser.add_argument("--sample", type=int, default=100, help="how many videos to dim")
    args = parser.parse_args()
    recordings = read_recordings(args.dataset, args.held_out)
    print_means(measure([each for each in recordings if not args.signs or each.label in args.signs], args))


if __name__ == "__main__":
    main()
