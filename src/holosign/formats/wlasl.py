"""WLASL's JSON index, beside videos that are named by their `video_id`."""

import json
import logging
from pathlib import Path

from holosign.errors import HolosignError
from holosign.formats.entry import Entry, kind_of
from holosign.formats.folders import visible_files
from holosign.formats.text import read_text

log = logging.getLogger(__name__)

INDEX = "wlasl*.json"


def read_index(path: Path) -> list[Entry]:
    """The listed videos that are there. Every copy of WLASL lacks some, since their links have died."""
    videos = {file.stem: file for file in visible_files(path.parent) if kind_of(file) == "video"}
    try:
        listed = [(word["gloss"], take) for word in json.loads(read_text(path)) for take in word["instances"]]
        entries = [
            Entry(
                videos[str(take["video_id"])],
                label=str(gloss),
                signer=_text(take.get("signer_id")),
                variant=_text(take.get("variation_id")),
                groups={name: str(take[name]) for name in ("split", "source") if name in take},
            )
            for gloss, take in listed
            if str(take["video_id"]) in videos
        ]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise HolosignError(f"{path} is not WLASL's list of glosses and instances ({error})") from None
    if len(entries) < len(listed):
        log.warning("%s lists %d videos, of which %d are not there", path, len(listed), len(listed) - len(entries))
    return entries


def _text(value: object) -> str | None:
    return None if value is None else str(value)
