"""Holosign's own `.npz`: a whole `Clip` as named arrays. docs/formats.md is its specification."""

from collections.abc import Container
from dataclasses import asdict, fields
from pathlib import Path
from typing import IO, Any

import numpy as np

from holosign.atomic import replacing
from holosign.errors import HolosignError
from holosign.formats import limits
from holosign.formats.arrays import Arrays, load_arrays, numbers
from holosign.motion.clip import SIDES, TRACKS, Clip, Observed

VERSION = 1
_MARK = "holosign_clip"


def save_clip(clip: Clip, path: Path) -> None:
    """Write `clip` to `path` atomically."""
    with replacing(path) as file:
        write_clip(clip, file)


def write_clip(clip: Clip, file: IO[bytes]) -> None:
    observed = [name for name, seen in asdict(clip.observed).items() if seen]
    arrays: dict[str, Any] = {_MARK: VERSION, "times": clip.times, "observed": " ".join(observed), **clip.tracks()}
    if clip.dominant:
        arrays["dominant"] = clip.dominant
    np.savez_compressed(file, **arrays)


def load_clip(source: Path | IO[bytes], max_bytes: int = limits.ARRAY_BYTES) -> Clip:
    """Read a clip file, refusing one that unpacks to more than `max_bytes`."""
    return clip_from_arrays(load_arrays(source, max_bytes))


def is_clip(names: Container[str]) -> bool:
    return _MARK in names


def clip_from_arrays(arrays: Arrays) -> Clip:
    for name in (_MARK, "times", "hands", "observed"):
        if name not in arrays:
            raise HolosignError(f"it is no Holosign clip: the array '{name}' is missing", "file-type")
    if str(arrays[_MARK]) != str(VERSION):
        raise HolosignError(f"it is a clip of version {arrays[_MARK]}, which needs a newer Holosign", "needs-upgrade")
    observed = str(arrays["observed"]).split()
    tracks = {name: numbers(arrays[name]) for name in TRACKS if name in arrays}
    return Clip(
        times=numbers(arrays["times"], np.float64),
        observed=Observed(**{field.name: field.name in observed for field in fields(Observed)}),
        dominant=next((side for side in SIDES if side == str(arrays.get("dominant"))), None),
        **tracks,
    )
