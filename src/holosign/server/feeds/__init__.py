"""Live sensors. Each module here has a `FEED`, which the browser asks for by the module's name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel

from holosign.motion.clip import Clip
from holosign.server.plugins import modules_of

Push = Callable[[list[Any]], Clip]
"""The next piece of a recording from one or more valid frames. It leaves out those that are late or repeated."""


@dataclass(frozen=True)
class Feed:
    frame: type[BaseModel]
    """A frame that is not one of these is dropped and counted."""
    start: Callable[[], Push]


@cache
def feeds() -> dict[str, Feed]:
    return {module.__name__.rpartition(".")[2]: module.FEED for module in modules_of(__name__)}
