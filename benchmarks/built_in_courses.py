"""How well the built-in courses recognise real signers, with the written signs as the only examples.

    python -m benchmarks.built_in_courses DATA [--tracked FOLDER] [--half looked-at] [--course NAME]

Each data set is split in two: by signer where signers are known, and otherwise into each sign's earlier and later
files. The signs were written while looking at one half. This prints a Markdown table for the other: the
shares of "right" for a recording's own sign, and for each other recorded sign. `benchmarks.written_signs` measures
asl-words.
"""

import argparse
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from string import ascii_uppercase

from benchmarks.draws import built_in, names_in
from benchmarks.written_signs.verdicts import right_for
from holosign import jobs
from holosign.formats.clips import read_clips
from holosign.formats.dataset import read_dataset
from holosign.formats.entry import Entry

HALVES = ("looked-at", "held-out")
FIGURES = ("clips", "ranked first", "own sign right", "other signs right")


@dataclass(frozen=True)
class Run:
    course: str
    dataset: str
    signs: tuple[str, ...] = ()


KOREAN = ("안녕하세요", "감사합니다", "만나다", "아니다")
UPRIGHT_LETTERS = tuple("ABCDEFIKLMNORSTUVWXY")
RUNS = [
    Run("ksl-basics", "ksl-video", KOREAN),
    Run("ksl-basics", "ksl-words", KOREAN),
    Run("asl-alphabet", "asl-letter-photos", UPRIGHT_LETTERS),
    Run("asl-digits", "asl-digit-photos"),
    Run("auslan-alphabet", "auslan-letters"),
    Run("isl-alphabet", "isl-letters", tuple(ascii_uppercase)),
]


def half_of(entries: list[Entry], half: str) -> list[Entry]:
    which = HALVES.index(half)
    if entries[0].signer:
        # Dealt out in turn from the busiest signer down, so that the halves are of about one size.
        counts = Counter(entry.signer or "" for entry in entries)
        signers = sorted(counts, key=lambda signer: (-counts[signer], signer))[which::2]
        return [entry for entry in entries if (entry.signer or "") in signers]
    chosen = []
    for label in sorted({entry.label or "" for entry in entries}):
        takes = sorted((entry for entry in entries if entry.label == label), key=lambda entry: entry.path.as_posix())
        chosen += (takes[: len(takes) // 2], takes[len(takes) // 2 :])[which]
    return chosen


def as_tracked(entry: Entry, data: Path, tracked: Path | None) -> Entry:
    if tracked and entry.is_filmed and (clip := tracked / entry.path.relative_to(data).with_suffix(".npz")).exists():
        return replace(entry, path=clip, layout="clip")
    return entry


def figures(course: str, entries: list[Entry]) -> list[str]:
    """A recording that cannot be read, or whose sign the course lacks, counts as not recognised."""
    recogniser = built_in(course)
    signs = names_in(recogniser, {entry.label or "" for entry in entries})
    first, own, others = [], [], []
    for entry, clip in read_clips(entries):
        sign = signs.get(entry.label or "")
        if isinstance(clip, jobs.Failure):
            first.append(False)
            own.append(False)
            continue
        candidates = recogniser.recognize(clip).candidates
        passed = right_for(recogniser, clip, candidates)
        first.append(any(each.sign == sign for each in candidates[:1]))
        own.append(sign in passed)
        others += [each.sign in passed for each in candidates if each.sign != sign and each.sign in signs.values()]
    return [str(len(entries)), *(f"{fmean(values):.3f}" for values in (first, own, others))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tracked", type=Path, help="holds `holosign extract` copies of the photo and video sets")
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--course", choices=sorted({run.course for run in RUNS}))
    args = parser.parse_args()

    print(f"| course | recordings | {' | '.join(FIGURES)} |\n|{'---|' * (len(FIGURES) + 2)}")
    for run in RUNS:
        if args.course in (None, run.course):
            half = half_of(read_dataset(args.data / run.dataset), args.half)
            entries = [
                as_tracked(each, args.data, args.tracked) for each in half if not run.signs or each.label in run.signs
            ]
            print(f"| `{run.course}` | `{run.dataset}` | {' | '.join(figures(run.course, entries))} |", flush=True)


if __name__ == "__main__":
    main()
