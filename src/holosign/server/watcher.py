"""From a sensor's raw frames to finished attempts."""

from collections import deque
from contextlib import suppress

from pydantic import ValidationError

from holosign.motion.clip import Clip
from holosign.recognition.segmenter import Segmenter
from holosign.server.feeds import Feed, Push, feeds
from holosign.server.wire import Frames

BACKLOG = 3


class Watcher:
    """One unbroken stretch of signing."""

    def __init__(self) -> None:
        self.finished: deque[Clip] = deque(maxlen=BACKLOG)
        self._feed: Feed | None = None
        self._push: Push | None = None
        self._segmenter = Segmenter()

    @property
    def signing(self) -> bool:
        return bool(self._segmenter.signing)

    def push(self, message: Frames) -> int:
        """Returns how many of the frames could not be read."""
        feed = feeds().get(message.feed)
        if feed is None:
            return len(message.frames)
        if self._push is None or feed is not self._feed:
            self._feed, self._push, self._segmenter = feed, feed.start(), Segmenter()
        frames = []
        for raw in message.frames:
            with suppress(ValidationError):
                frames.append(feed.frame.model_validate(raw))
        if frames and len(chunk := self._push(frames)):
            self.finished.extend(self._segmenter.push(chunk))
        return len(message.frames) - len(frames)

    def flush(self) -> None:
        self.finished.extend(self._segmenter.flush())
