"""What a data set holds, and what is wrong with it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from holosign import jobs
from holosign.formats import limits
from holosign.formats.clips import array_layout, clip_of, read_channels, read_each
from holosign.formats.entry import Entry
from holosign.formats.layouts import DEFAULT_FPS


@dataclass(frozen=True)
class Spread:
    least: float
    median: float
    most: float


@dataclass(frozen=True)
class Summary:
    clips: int
    labels: dict[str, int]
    """Clips of each label, the commonest first. Clips without one are under ""."""
    signers: dict[str, int]
    frames: Spread | None
    seconds: Spread | None
    frames_without_hands: float | None
    """The share of all frames. None where no clip is a skeleton."""
    frames_lost: float | None
    """The share of frames that show no hand, between a clip's first and last that do."""
    without_hands: list[str]
    duplicates: list[list[str]]
    """Groups of files with the same content."""


@dataclass(frozen=True)
class _Facts:
    digest: bytes
    frames: int
    seconds: float
    with_hands: int | None = None
    span: int = 0


def summarise(entries: Sequence[Entry], on_failure: Callable[[Path, str], None], ray: str | None = None) -> Summary:
    """Describe the readable entries. Each other one goes to `on_failure`."""
    read: list[tuple[Entry, _Facts]] = []
    for entry, outcome in read_each(_facts, entries, "Reading", ray=ray):
        if isinstance(outcome, jobs.Failure):
            on_failure(entry.path, outcome.message)
        else:
            read.append((entry, outcome))
    alike = defaultdict(list)
    for entry, facts in read:
        if facts.with_hands != 0:
            alike[facts.digest].append(str(entry.path))
    skeletons = [(facts.frames, facts.span, facts.with_hands) for _, facts in read if facts.with_hands is not None]
    frames, span, with_hands = np.sum([(0, 0, 0), *skeletons], 0).tolist()
    return Summary(
        clips=len(read),
        labels=dict(Counter(entry.label or "" for entry, _ in read).most_common()),
        signers=dict(Counter(entry.signer or "" for entry, _ in read).most_common()),
        frames=_spread([facts.frames for _, facts in read]),
        seconds=_spread([facts.seconds for _, facts in read]),
        frames_without_hands=1 - with_hands / frames if frames else None,
        frames_lost=1 - with_hands / span if span else None,
        without_hands=[str(entry.path) for entry, facts in read if facts.with_hands == 0],
        duplicates=[files for files in alike.values() if len(files) > 1],
    )


def _facts(entry: Entry) -> _Facts:
    if array_layout(entry) == "channels":
        values = read_channels(entry)
        return _Facts(hashlib.sha256(values.tobytes()).digest(), len(values), len(values) / (entry.fps or DEFAULT_FPS))
    clip = clip_of(entry, limits.RECORDING_SECONDS)
    seen = np.flatnonzero(clip.seen.any(1))
    digest = hashlib.sha256(np.nan_to_num(clip.hands[seen]).tobytes()).digest()
    return _Facts(digest, len(clip), clip.duration, len(seen), int(np.ptp(seen)) + 1 if len(seen) else 0)


def _spread(values: Sequence[float]) -> Spread | None:
    return Spread(*np.percentile(values, [0, 50, 100]).round(2).tolist()) if values else None
