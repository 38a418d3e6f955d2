"""A headset's head, hands and controllers."""

from holosign.sensors.webxr import HeadsetFrame, HeadsetStream
from holosign.server.feeds import Feed

FEED = Feed(HeadsetFrame, lambda: HeadsetStream().push)
