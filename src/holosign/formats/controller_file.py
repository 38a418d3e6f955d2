"""The JSON recordings of "Hand Sign Virtual Reality Data Processing Using Padding Technique".

Its recorder writes a list of 14 values a frame for each controller, velocity included. Its published
set has one list of 22 values a frame, the left controller's and then the right's, without velocity.
"""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

import numpy as np

from holosign.atomic import replacing
from holosign.errors import HolosignError
from holosign.formats import limits
from holosign.formats.clip_file import save_clip
from holosign.formats.metadata import METADATA
from holosign.formats.table import write_table
from holosign.formats.text import composed
from holosign.motion.clip import Clip, Floats
from holosign.motion.device_channels import controller_values
from holosign.motion.transforms import resample
from holosign.sensors.unity_controllers import clip_from_controllers

log = logging.getLogger(__name__)

Layout = Literal["recorder", "published"]

CONTROLLER_KEYS = ("_leftControllerRecordData", "_rightControllerRecordData")
POSITION, VELOCITY = slice(4, 7), slice(7, 10)
# The files hold no times. This is the rate at which the recorder's velocities match its positions.
FRAME_RATE = 50
BRIDGED_GAP = 0.25  # seconds
MAX_BYTES = 256 * 2**20
MAX_VALUE = 1000


@dataclass(frozen=True)
class ControllerTake:
    label: str
    clip: Clip


def is_controller_file(path: Path) -> bool:
    """Whether a JSON file starts as a recording does, and so is no index or sidecar."""
    with path.open("rb") as file:
        start = file.read(4096)
    return any(key in start for key in (b"ControllerRecordData", b'"classification"', b'"classValue"'))


def read_controller_clip(path: Path) -> Clip:
    """The clip of a file that holds one take."""
    takes = read_takes(path)
    if len(takes) > 1:
        raise HolosignError(f"it holds {len(takes)} takes: 'holosign controllers split' makes a data set of them")
    return takes[0].clip


def read_takes(path: Path) -> list[ControllerTake]:
    """Every take of a file in either layout. Malformed frames are dropped, and their number is logged."""
    limits.check_size(path.stat().st_size, MAX_BYTES)
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise HolosignError(f"it is not valid JSON: {error}") from error
    entries = content.get("requests", [content]) if isinstance(content, dict) else content
    if not isinstance(entries, list) or not entries:
        raise HolosignError("it is no VR controller recording: 'requests' should list the takes")
    return [_take(entry, number, path) for number, entry in enumerate(entries, 1)]


def _take(entry: Any, number: int, path: Path) -> ControllerTake:
    rows = _rows(entry.get("data") if isinstance(entry, dict) else None)
    values = np.array([_numbers(row) for row in rows]).reshape(-1, 22)
    whole = np.asarray((abs(values) <= MAX_VALUE).all(1))
    if not whole.any():
        raise HolosignError(
            f"take {number} is no VR controller recording: its 'data' should hold frames of 22 numbers, "
            f"or frames of 14 under '{CONTROLLER_KEYS[0]}' and '{CONTROLLER_KEYS[1]}'"
        )
    if not whole.all():
        log.warning("%s, take %d: dropped %d malformed frames of %d", path, number, (~whole).sum(), len(whole))
    clip = clip_from_controllers(np.flatnonzero(whole) / FRAME_RATE, values[whole], entry.get("origin") == "head")
    labels = (entry.get(key) for key in ("classification", "classValue", "text"))
    label = next((str(label) for label in labels if label not in (None, "")), "")
    return ControllerTake(composed(label.encode(errors="replace").decode()).strip(), clip)


def _rows(data: Any) -> list[Any]:
    """The frames of either layout, each meant to be the 22 values."""
    if not isinstance(data, dict):
        return data if isinstance(data, list) else []
    left, right = (_listed(data.get(key)) for key in CONTROLLER_KEYS)
    absent = [0] * 11
    return [_channels(one) + _channels(other) for one, other in zip_longest(left, right, fillvalue=absent)]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _channels(row: Any) -> list[Any]:
    """One controller's 11 values, or none if the row is malformed."""
    row = _listed(row)
    if len(row) == 14:
        return [*row[: VELOCITY.start], *row[VELOCITY.stop :]]
    return list(row) if len(row) == 11 else []


def _numbers(row: Any) -> Floats:
    try:
        return np.array(row, np.float64).reshape(22)
    except (ValueError, TypeError, OverflowError):
        return np.full(22, np.nan)


def write_dataset(folder: Path, takes: Sequence[ControllerTake]) -> None:
    """Write each take as a clip file, and their labels as the folder's table."""
    rows = [(f"take-{number:04}.npz", take.label) for number, take in enumerate(takes, 1)]
    for (name, _), take in zip(rows, takes, strict=True):
        save_clip(take.clip, folder / name)
    write_table(folder / METADATA, ("file_name", "label"), rows)


def write_takes(path: Path, takes: Sequence[ControllerTake], layout: Layout = "recorder") -> None:
    """Write clips from any sensor as controller takes. An unseen hand is zeros, as the recorder has it."""
    with replacing(path) as file:
        file.write(json.dumps({"requests": [_entry(take, layout) for take in takes]}).encode())


def _entry(take: ControllerTake, layout: Layout) -> dict[str, Any]:
    clip = take.clip
    times = clip.times[0] + np.arange(round(clip.duration * FRAME_RATE) + 1) / FRAME_RATE
    values = controller_values(resample(clip, times, BRIDGED_GAP)).astype(np.float64)
    # The paper's files do not say what their positions are measured from. Ours do, to keep the location.
    origin = {"origin": "head"} if clip.observed.location else {}
    if layout == "published":
        return {"classification": take.label, "data": _plain(values), **origin}
    data = {
        key: _plain(_with_velocity(side)) for key, side in zip(CONTROLLER_KEYS, np.split(values, 2, 1), strict=True)
    }
    return {"classValue": take.label, "text": take.label, "data": data, **origin}


def _with_velocity(values: Floats) -> Floats:
    positions = values[:, POSITION]
    velocities = np.gradient(positions, axis=0) * FRAME_RATE if len(values) > 1 else np.zeros_like(positions)
    return np.concatenate([values[:, : POSITION.stop], velocities, values[:, POSITION.stop :]], 1)


def _plain(values: Floats) -> list[list[float]]:
    return list(np.nan_to_num(values).round(6).tolist())
