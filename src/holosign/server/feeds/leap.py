"""A Leap Motion's frames, passed on by the browser."""

from holosign.sensors.leap import LeapFrame, LeapStream
from holosign.server.feeds import Feed

FEED = Feed(LeapFrame, lambda: LeapStream().push)
