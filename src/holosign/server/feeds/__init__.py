"""Live sensors. Each module here has a `FEED`, listed below under the name that the browser asks for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel

from holosign.motion.clip import Clip

Push = Callable[[list[Any]], Clip]
"""The next piece of a recording from one or more valid frames. It leaves out those that are late or repeated."""


@dataclass(frozen=True)
class Feed:
    frame: type[BaseModel]
    """A frame that is not one of these is dropped and counted."""
    start: Callable[[], Push]


@cache
def feeds() -> dict[str, Feed]:
    from holosign.server.feeds import headset, leap, webcam  # each imports `Feed` from here

    return {"headset": headset.FEED, "leap": leap.FEED, "webcam": webcam.FEED}
