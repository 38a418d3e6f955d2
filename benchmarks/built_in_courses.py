"""How well the built-in courses recognise real signers, with the written signs as the only examples.

    python benchmarks/built_in_courses.py SCORE DATA [--tracked FOLDER] [--half looked-at] [--course NAME]

SCORE is the outside `score` command, with its lists of signs beside it. Each data set is split in
two: by signer where signers are known, and otherwise into each sign's earlier and later files. The
signs were written while looking at one half. This prints a Markdown table for the other.
"""

import argparse
import csv
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

Row = dict[str, str]
HALVES = ("looked-at", "held-out")
FIGURES = ("queries", "top1", "right_accepted", "wrong_accepted")


@dataclass(frozen=True)
class Run:
    course: str
    dataset: str
    sign_list: str | None = None
    signs: tuple[str, ...] = ()


RUNS = [
    Run("ksl-basics", "ksl-video", "ksl-recorded.txt"),
    Run("ksl-basics", "ksl-words", "ksl-recorded.txt"),
    Run("asl-alphabet", "asl-letter-photos", "upright-letters.txt"),
    Run("asl-digits", "asl-digit-photos"),
    Run("asl-words", "wlasl-hands-100", "asl-words.txt"),
    Run("auslan-alphabet", "auslan-letters"),
    Run("isl-alphabet", "isl-letters", signs=tuple(ascii_uppercase)),
]


def read_rows(dataset: Path) -> list[Row]:
    with (dataset / "metadata.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def half_of(rows: list[Row], half: str) -> list[Row]:
    which = HALVES.index(half)
    if rows[0].get("signer"):
        # Dealt out in turn from the busiest signer down, so that the halves are of about one size.
        counts = Counter(row["signer"] for row in rows)
        signers = sorted(counts, key=lambda signer: (-counts[signer], signer))[which::2]
        return [row for row in rows if row["signer"] in signers]
    chosen = []
    for label in sorted({row["label"] for row in rows}):
        takes = sorted((row for row in rows if row["label"] == label), key=lambda row: row["file_name"])
        chosen += (takes[: len(takes) // 2], takes[len(takes) // 2 :])[which]
    return chosen


def rows_of(run: Run, half: str, data: Path, lists: Path) -> list[Row]:
    signs = (lists / run.sign_list).read_text(encoding="utf-8").splitlines() if run.sign_list else run.signs
    return [row for row in half_of(read_rows(data / run.dataset), half) if not signs or row["label"] in signs]


def write_half(rows: list[Row], dataset: Path, tracked: Path | None, folder: Path) -> None:
    """Copy the rows' files, or their landmarks from `tracked`. One that was not tracked still counts."""
    with (folder / "metadata.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        for number, row in enumerate(rows):
            source = dataset / row["file_name"]
            if tracked and (landmarks := (tracked / dataset.name / row["file_name"]).with_suffix(".npz")).exists():
                source = landmarks
            name = f"{number}{source.suffix}"
            shutil.copyfile(source, folder / name)
            writer.writerow(row | {"file_name": name})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("score", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tracked", type=Path, help="holds `holosign extract` copies of the photo and video sets")
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--course", choices=sorted({run.course for run in RUNS}))
    args = parser.parse_args()

    print(f"| course | recordings | {' | '.join(FIGURES)} |\n|{'---|' * (len(FIGURES) + 2)}")
    for run in RUNS:
        if args.course not in (None, run.course):
            continue
        with tempfile.TemporaryDirectory() as folder:
            rows = rows_of(run, args.half, args.data, args.score.parent)
            write_half(rows, args.data / run.dataset, args.tracked, Path(folder))
            command = [sys.executable, str(args.score), folder, "--course", run.course]
            figures = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        print(
            f"| `{run.course}` | `{run.dataset}` | {' | '.join(str(figures[name]) for name in FIGURES)} |", flush=True
        )


if __name__ == "__main__":
    main()
