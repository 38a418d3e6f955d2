"""A stand-in for the Leap Motion service, which plays any clip under the real protocol's rules.

with LeapService() as leap:
    page = new_page(leap.preferences())
    leap.play(clip)
"""

import json
import threading
import time
from collections import deque
from contextlib import suppress
from http import HTTPStatus

import numpy as np
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from holosign.motion.transforms import resample
from tests.devices.leap_frames import leap_frame
from tests.devices.motions import both

RATE = 30
# The services compare control messages as text, so one with a space or a second key does nothing.
CONTROLS = {
    json.dumps({key: value}, separators=(",", ":")): (key, value)
    for key in ("background", "focused", "optimizeHMD", "optimizeScreentop")
    for value in (True, False)
}


class LeapService:
    """Listens on a free loopback port. As Ultraleap's `bridge`, it sends no device events or interaction box."""

    def __init__(self, bridge=False):
        self.bridge = bridge
        self.running = True
        """While False, connections are refused. The port stays ours."""
        self.plugged_in = True
        self.settings = {}
        """What each connected client has asked for."""
        self._queue = deque()
        self._held = both()
        self._seconds = 9000.0
        self._closed = threading.Event()
        self._server = serve(self._serve, "127.0.0.1", 0, process_request=self._admit, compression=None)
        self.port = self._server.socket.getsockname()[1]

    def __enter__(self):
        for work in (self._server.serve_forever, self._stream):
            threading.Thread(target=work, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self.stop()
        self._server.shutdown()

    def preferences(self, mount="desk"):
        """What makes this service a page's chosen sensor."""
        return {"sensor": "leap", "leap.port": self.port, "leap.mount": mount}

    def play(self, clip, wait=True):
        """Show a clip in real time, and then no hands. A still is held for a second and a half."""
        times = clip.times[0] + np.arange(round((clip.duration or 1.5) * RATE) + 1) / RATE
        self._queue.extend(resample(clip, times, 0.3 if clip.duration else np.inf).hands)
        self._held = both()
        if wait:
            self._drain()

    def hold(self, hands=None):
        """Show these hands (left and right, 21, 3), or none, until told otherwise."""
        self._held = both() if hands is None else hands

    def send(self, *messages):
        """Slip texts into the stream as they are."""
        self._queue.extend(messages)
        self._drain()

    def plug(self, plugged_in):
        self.plugged_in = plugged_in
        for client in list(self.settings):
            self._announce(client)

    def stop(self):
        self.running = False
        for client in list(self.settings):
            client.close()

    def start(self):
        """Come back as a restarted service does, with its clock set back."""
        self._seconds, self.running = 0.0, True

    def _drain(self):
        while self._queue and not self._closed.wait(1 / RATE):
            pass

    def _admit(self, connection, request):
        if not self.running:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "")
        return None if request.path == "/v6.json" else connection.respond(HTTPStatus.NOT_FOUND, "")

    def _serve(self, client):
        with suppress(ConnectionClosed):
            client.send('{"version":6}' if self.bridge else '{"serviceVersion":"2.3.1+31549","version":6}')
            self._announce(client)
            self.settings[client] = {}
            for message in client:
                self.settings[client].update([CONTROLS[message]] if message in CONTROLS else [])
        self.settings.pop(client, None)

    def _announce(self, client):
        if not self.bridge:
            state = {"attached": self.plugged_in, "streaming": self.plugged_in, "id": "LP1", "type": "peripheral"}
            client.send(json.dumps({"event": {"type": "deviceEvent", "state": state}}))

    def _stream(self):
        due = time.monotonic()
        while not self._closed.wait(max(0, due - time.monotonic())):
            due += 1 / RATE
            self._seconds += 1 / RATE
            shown = self._queue.popleft() if self._queue else self._held
            for client, settings in list(self.settings.items()):
                if self.plugged_in and (settings.get("background") or settings.get("focused")):
                    with suppress(ConnectionClosed):
                        client.send(shown if isinstance(shown, str) else self._frame(shown, settings))

    def _frame(self, hands, settings):
        frame = leap_frame(hands, self._seconds, "head" if settings.get("optimizeHMD") else "desk")
        if not self.bridge:
            frame |= {"gestures": [], "interactionBox": {"center": [0, 200, 0], "size": [235.2, 235.2, 147.8]}}
        return json.dumps(frame)
