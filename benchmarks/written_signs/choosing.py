"""Which written signs a command looks at, and their recordings."""

import argparse
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from holosign.courses.builtin_courses import builtin_files
from holosign.errors import HolosignError
from holosign.formats.dataset import read_dataset
from holosign.formats.entry import Entry
from holosign.notation import SUFFIX, WrittenSign, read_signs

PRETRAINING = "wlasl-hands-pretrain"
BENCHMARKS = ("wlasl-hands-100", "asl-youtube")
HALVES = ("looked-at", "held-out")

T = TypeVar("T")


@dataclass(frozen=True)
class Recording:
    dataset: str
    entry: Entry
    trained_word: bool
    """Whether the pretraining set has its word."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("signs", nargs="*", help="names of signs, or notation files; all of the course by default")
    parser.add_argument("--course", default="asl-words", help="a built-in course, or a notation file or folder")
    parser.add_argument("--tracked", type=Path, help="holds `holosign extract` copies of the data sets")


def chosen_signs(asked: argparse.Namespace) -> tuple[list[WrittenSign], list[WrittenSign]]:
    """The signs that were asked for, and the whole course. A file's signs replace the course's of the same name."""
    course = {sign.name: sign for sign in read_signs(builtin_files().get(asked.course, Path(asked.course)))}
    names = []
    for word in asked.signs:
        from_file = {sign.name: sign for sign in read_signs(Path(word))} if word.endswith(SUFFIX) else {}
        course |= from_file
        names += from_file or [word]
    if missing := [name for name in names if name not in course]:
        raise HolosignError(f"the course has no sign '{missing[0]}'")
    return [course[name] for name in dict.fromkeys(names or course)], list(course.values())


def spelling(word: str) -> str:
    """Data sets write ICE CREAM as `ice cream`, `ice_cream` and `icecream`."""
    return "".join(filter(str.isalnum, word.casefold()))


def listed_under(sign: WrittenSign, by_spelling: dict[str, list[T]]) -> list[T]:
    """What is listed under the sign's name or, failing that, under the first of its other words that has any."""
    words = map(spelling, [sign.name, *sign.aliases.get("en", [])])
    return next((by_spelling[word] for word in words if by_spelling.get(word)), [])


def recordings_by_spelling(data: Path, tracked: Path | None, half: str) -> dict[str, list[Recording]]:
    """The benchmarks are halved by signer. The pretraining set belongs to the half that is looked at."""

    def entries(dataset: str) -> Iterable[Entry]:
        return read_dataset(tracked / dataset if tracked and (tracked / dataset).is_dir() else data / dataset)

    found: dict[str, list[Recording]] = defaultdict(list)
    pretraining = list(entries(PRETRAINING))
    trained = {spelling(entry.label) for entry in pretraining}
    for dataset in (PRETRAINING, *BENCHMARKS):
        for entry in pretraining if dataset == PRETRAINING else entries(dataset):
            if half == HALVES[0 if dataset == PRETRAINING else zlib.crc32(entry.signer.encode()) % 2]:
                found[word := spelling(entry.label)].append(Recording(dataset, entry, word in trained))
    return found
