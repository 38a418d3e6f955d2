"""Check each written American sign against ASL-LEX and against real signers' recordings.

    python -m benchmarks.written_signs DATA [SIGN or FILE.signs ...] [--tracked FOLDER] [--half held-out]

DATA holds asl-lex.csv and the data sets wlasl-hands-pretrain, wlasl-hands-100 and asl-youtube. A line for each
sign gives what ASL-LEX has instead in its nearest variant, how many recordings get "right" and "almost", and the
sign's rank among the course's for each recording. Signs are written while looking at the half "looked-at" only.
"""

import argparse
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from benchmarks.written_signs import choosing, lexicon
from benchmarks.written_signs.verdicts import right_for
from holosign.courses.written import compiled_key
from holosign.errors import HolosignError
from holosign.formats.clips import read_clip
from holosign.home import home
from holosign.notation import WrittenSign, compile_variant
from holosign.recognition.recogniser import Recogniser
from holosign.recognition.results import StoredExample

HIGH_RANK = 5
COLUMNS = (
    *("recordings", "words pretrained on", "signs", "at least half right", "clips"),
    *("right", "almost", "first", "top 5", "other signs right"),
)


@dataclass(frozen=True)
class Outcome:
    recording: choosing.Recording
    sign: str
    verdict: str
    rank: int
    first: str
    """The sign that was ranked first."""
    others_right: float
    """The share of the course's other signs for which the recording gets "right"."""


def recogniser_of(course: list[WrittenSign]) -> Recogniser:
    examples = [
        StoredExample(sign.name, compiled_key(each.text), lambda each=each: compile_variant(each), sign.mirrorable)
        for sign in course
        for each in sign.variants
    ]
    return Recogniser(examples, home() / "cache")


def against_lexicon(sign: WrittenSign, entries: list[lexicon.LexEntry]) -> dict[str, str]:
    """The differences between the variant and the entry that agree best."""
    clips = [(variant, compile_variant(variant)) for variant in sign.variants]
    return min((lexicon.differences(variant, clip, entry) for variant, clip in clips for entry in entries), key=len)


def judged(recogniser: Recogniser, sign: str, recording: choosing.Recording) -> Outcome:
    clip = read_clip(recording.entry)
    candidates = recogniser.recognize(clip).candidates
    ranked = [candidate.sign for candidate in candidates]
    rank = ranked.index(sign) + 1 if ranked else len(recogniser.signs)
    others = right_for(recogniser, clip, [candidate for candidate in candidates if candidate.sign != sign])
    verdict, first = recogniser.check(clip, sign).verdict, ranked[0] if ranked else "nothing"
    return Outcome(recording, sign, verdict, rank, first, len(others) / max(len(recogniser.signs) - 1, 1))


def lexicon_text(differences: dict[str, str] | None) -> str:
    if differences is None:
        return "no entry"
    return ", ".join(f"{aspect} {value}" for aspect, value in differences.items()) or "agrees"


def outcomes_text(outcomes: list[Outcome]) -> str:
    if not outcomes:
        return "no recording"
    verdicts = [outcome.verdict for outcome in outcomes]
    ranks = " ".join(str(each.rank) + (f"({each.first})" if each.rank > HIGH_RANK else "") for each in outcomes)
    return f"{verdicts.count('right')} right, {verdicts.count('almost')} almost of {len(outcomes)}; ranks {ranks}"


def print_lexicon_summary(compared: list[dict[str, str]]) -> None:
    agreeing = ", ".join(f"{aspect} {sum(aspect not in each for each in compared)}" for aspect in lexicon.ASPECTS)
    print(f"\nASL-LEX has {len(compared)} of the signs. Agreeing in all: {compared.count({})}; in {agreeing}.")


def print_recordings_summary(outcomes: list[Outcome]) -> None:
    groups: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.recording.dataset, "yes" if outcome.recording.trained_word else "no"].append(outcome)
    print(f"\n| {' | '.join(COLUMNS)} |\n|{'---|' * len(COLUMNS)}")
    for (dataset, trained), group in sorted(groups.items()):
        passes: dict[str, list[bool]] = defaultdict(list)
        for outcome in group:
            passes[outcome.sign].append(outcome.verdict == "right")
        counts = len(passes), sum(2 * sum(own) >= len(own) for own in passes.values()), len(group)
        marks = [(each.verdict == "right", each.verdict == "almost", each.rank == 1, each.rank <= 5) for each in group]
        shares = [f"{sum(column) / len(group):.2f}" for column in zip(*marks, strict=True)]
        others = f"{fmean(each.others_right for each in group):.4f}"
        print(f"| `{dataset}` | {trained} | {' | '.join([*map(str, counts), *shares, others])} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    choosing.add_arguments(parser)
    parser.add_argument("--half", choices=choosing.HALVES, default="looked-at")
    parser.add_argument("--lexicon-only", action="store_true", help="skip the recordings, which take far longer")
    asked = parser.parse_intermixed_args()

    signs, course = choosing.chosen_signs(asked)
    entries = lexicon.entries_by_spelling(asked.data / "asl-lex.csv")
    recordings = {} if asked.lexicon_only else choosing.recordings_by_spelling(asked.data, asked.tracked, asked.half)
    recogniser = recogniser_of(course)
    compared, outcomes = [], []
    for sign in signs:
        listed = choosing.listed_under(sign, entries)
        differences = against_lexicon(sign, listed) if listed else None
        own = [judged(recogniser, sign.name, recording) for recording in choosing.listed_under(sign, recordings)]
        texts = [lexicon_text(differences), *([] if asked.lexicon_only else [outcomes_text(own)])]
        print(f"{sign.name}: {' | '.join(texts)}", flush=True)
        compared += [] if differences is None else [differences]
        outcomes += own
    print_lexicon_summary(compared)
    if outcomes:
        print_recordings_summary(outcomes)


if __name__ == "__main__":
    try:
        main()
    except (HolosignError, OSError) as error:
        sys.exit(str(error))
