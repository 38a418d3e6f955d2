"""The tables of `benchmarks.live`."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from holosign.recognition.results import Verdict

PROMPT_SECONDS = 0.35


@dataclass(frozen=True)
class Outcome:
    course: str
    rate: int
    video: str
    kind: str
    asked: str
    verdict: Verdict | None
    as_file: Verdict
    delay: float | None
    """Seconds from the sign's last movement to the answer."""
    hints: list[str]

    @property
    def judged(self) -> bool:
        return self.verdict not in (None, "unseen")


def print_report(outcomes: list[Outcome]) -> None:
    _table(outcomes, lambda each: each.kind, _shares)
    _table([each for each in outcomes if each.judged and each.delay is not None], _what_was_told, _delays)


def _shares(group: list[Outcome]) -> dict[str, str]:
    def share(holds: Callable[[Outcome], bool]) -> str:
        return f"{fmean(map(holds, group)):.3f}"

    return {
        "right": share(lambda each: each.verdict == "right"),
        "almost": share(lambda each: each.verdict == "almost"),
        "no verdict": share(lambda each: not each.judged),
        "right as a file": share(lambda each: each.as_file == "right"),
        "agree on right": share(lambda each: (each.verdict == "right") == (each.as_file == "right")),
    }


def _what_was_told(outcome: Outcome) -> str:
    if outcome.kind != "own":
        return "wrong sign"
    return "own, passed" if outcome.verdict == "right" else "own, not passed"


def _delays(group: list[Outcome]) -> dict[str, str]:
    delays = np.array([each.delay for each in group])
    return {
        "median ms": f"{1000 * np.median(delays):.0f}",
        "95% within ms": f"{1000 * np.percentile(delays, 95):.0f}",
        f"within {1000 * PROMPT_SECONDS:.0f} ms": f"{np.mean(delays <= PROMPT_SECONDS):.3f}",
        "before the last movement": str(np.sum(delays < 0)),
    }


def _table(
    outcomes: list[Outcome], kind: Callable[[Outcome], str], columns: Callable[[list[Outcome]], dict[str, str]]
) -> None:
    groups = defaultdict(list)
    for each in outcomes:
        groups[each.course, each.rate, kind(each)].append(each)
    for number, ((course, rate, name), group) in enumerate(sorted(groups.items())):
        row = {"course": course, "frames a second": rate, "attempt": name, "count": len(group), **columns(group)}
        if not number:
            _print_row(row)
            _print_row(["---"] * len(row))
        _print_row(row.values())
    print()


def _print_row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|")
