"""A course's examples as vectors, cached on disk."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from holosign import jobs
from holosign.atomic import replacing
from holosign.motion.clip import SIDES, Clip, Flags, Floats
from holosign.motion.hand import unit
from holosign.recognition.encoder import Encoder
from holosign.recognition.preprocess import REST_LINE, EncoderInput, ModalityMask, Place, heights, preprocess
from holosign.recognition.results import StoredExample
from holosign.recognition.scoring import HELD

# Raise this when `read` changes what the encoder is given.
CACHE_VERSION = 1

# A take is blended with the sign's other takes from this cosine up, and fully at the second.
ALIKE = (-0.05, 0.25)
RISE_SECONDS = 0.3


@dataclass(frozen=True, eq=False)
class Gallery:
    """A row for each example, as seen by an attempt of one view."""

    vectors: Floats
    """(examples, 2, size): with the busier hand as dominant, then with the other."""
    sides: NDArray[np.int8]
    """(examples, 2): the hand that each vector reads as dominant, or -1 where there is no such vector."""
    leads: Floats
    strays: Floats
    filmed: Flags
    stated: NDArray[np.int8]
    """The dominant hand that the example states, or -1."""
    views: dict[ModalityMask, Flags]
    """The rows that are compared in each view."""


def gallery_of(examples: Sequence[StoredExample], view: ModalityMask, encoder: Encoder, cache: Path | None) -> Gallery:
    name = f"{encoder.key}-{CACHE_VERSION}-{''.join(str(int(flag)) for flag in view)}.npy"
    rows = _rows(examples, view, encoder, cache and cache / name)
    views = {
        ModalityMask(bool(fingers), bool(oriented), Place(place)): (rows["view"] == [fingers, oriented, place]).all(1)
        for fingers, oriented, place in set(map(tuple, rows["view"].tolist()))
    }
    vectors = rows["vectors"].astype(np.float32)
    takes = defaultdict(list)
    for index, (example, kind) in enumerate(zip(examples, rows["view"][:, :2].tolist(), strict=True)):
        takes[example.sign, example.mirrorable, *kind].append(index)
    for indices in takes.values():
        if len(indices) > 1:
            vectors[indices] = blended(vectors[indices], rows["sides"][indices] >= 0)
    return Gallery(vectors, rows["sides"], rows["lead"], rows["stray"], rows["filmed"], rows["stated"], views)


def blended(vectors: Floats, usable: Flags) -> Floats:
    """Each take drawn toward the takes like it, which evens out one signer's habits and keeps variants apart."""
    flat = vectors.reshape(-1, vectors.shape[-1])
    cosines = np.where(usable.ravel(), flat[:, :-1] @ flat[:, :-1].T, -1).reshape(len(flat), -1, 2)
    weights = np.interp(cosines, ALIKE, (0, 1)) * (np.arange(2) == cosines.argmax(-1)[..., None])
    weights = weights.reshape(len(flat), -1) + np.eye(len(flat)) / 2
    return _averaged(weights @ flat, weights.sum(1, keepdims=True)).reshape(vectors.shape)


def _averaged(sums: Floats, total: Floats | float) -> Floats:
    return np.concatenate([unit(sums[:, :-1]), sums[:, -1:] / total], 1, dtype=np.float32)


def _rows(
    examples: Sequence[StoredExample], view: ModalityMask, encoder: Encoder, path: Path | None
) -> NDArray[np.void]:
    columns = [("key", "S64"), ("vectors", "f2", (2, encoder.size)), ("sides", "i1", 2), ("view", "i1", 3)]
    rows = np.zeros(len(examples), [*columns, ("lead", "f4"), ("stray", "f4"), ("filmed", "?"), ("stated", "i1")])
    rows["key"] = [example.key for example in examples]
    kept = _cached(path, rows.dtype)
    known = {key: index for index, key in enumerate(kept["key"].tolist())}
    places = np.array([known.get(key, -1) for key in rows["key"].tolist()], int)
    rows[places >= 0] = kept[places[places >= 0]]
    missing = np.flatnonzero(places < 0).tolist()
    for index in jobs.progress(missing, "Learning the signs" if len(missing) > 200 else None, len(missing)):
        _fill(rows[index], examples[index], view, encoder)
    if path and missing:
        with suppress(OSError), replacing(path) as file:  # a cache that cannot be written only costs time
            np.save(file, rows)
    return rows


def _cached(path: Path | None, kind: np.dtype[np.void]) -> NDArray[np.void]:
    with suppress(OSError, ValueError, EOFError):
        if path and (rows := np.load(path)).dtype == kind:
            return np.asarray(rows)
    return np.zeros(0, kind)


def _fill(row: np.void, example: StoredExample, view: ModalityMask, encoder: Encoder) -> None:
    clip = example.load()
    shared = view.shared_with(ModalityMask.of(clip))
    row["view"], row["sides"], row["stated"] = shared, -1, SIDES.index(clip.dominant) if clip.dominant else -1
    if reading := preprocess(clip):
        readings = reading.both_ways()
        row["lead"], row["stray"], row["filmed"] = reading.hand_dominance, reading.motion_amplitude, reading.filmed
        vectors = encoder.embed(readings, shared)
        if not reading.filmed and reading.motion_amplitude > HELD and (raised := _from_rest(clip, reading)):
            vectors = _averaged(vectors + encoder.embed([raised, raised.mirrored()][: len(readings)], shared), 2)
        row["vectors"][: len(readings)] = vectors
        row["sides"][: len(readings)] = [SIDES.index(each.side) for each in readings]


def _from_rest(clip: Clip, reading: EncoderInput) -> EncoderInput | None:
    """A written or 3D example as most attempts are filmed: with the hands coming up and going down."""
    clip = clip.where_seen()
    ends = clip.hands[[0, -1]]
    if (heights(ends) < REST_LINE + 0.07).any():
        return None
    shares = np.linspace(0, 1, 10)[1:]
    drops = np.minimum(REST_LINE - 0.08 - ends[..., :1, 1:2], 0) * np.array([0, 1, 0])
    before, after = ends[:, None] + drops[:, None] * shares[:, None, None, None] ** 2
    times = np.concatenate(
        [clip.times[0] - RISE_SECONDS * shares[::-1], clip.times, clip.times[-1] + RISE_SECONDS * shares]
    )
    raised = preprocess(Clip(times, np.concatenate([before[::-1], clip.hands, after]), clip.observed))
    return raised.mirrored() if raised and raised.side != reading.side else raised
