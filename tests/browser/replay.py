"""A webcam whose tracker is replaced by one that plays given landmarks, since real tracking is slow."""

import json

from playwright.sync_api import expect

from tests.browser.pages import TIMEOUT_MS
from tests.devices.motions import OPEN, POINTING, both, hand
from tests.webcam_frames import RATE, frame_of, frames_of

# Its clock moves one frame at a time, so a busy machine slows a sign down for nobody but the test.
_WORKER = """
const orders = new BroadcastChannel(self.ownChannel ?? "replay");
let order, queue = [], held = FIRST, time = 1;
orders.onmessage = ({ data }) => {
  if (data.id !== order) ({ id: order, frames: queue, held } = data);
};
postMessage({ type: "ready" });
onmessage = () => {
  const last = queue.length === 1;
  postMessage({ type: "frame", frame: { ...(queue.shift() ?? held), time: (time += 1 / RATE) } });
  if (last) orders.postMessage(order);
};
"""
_CAMERA = """
delete self.MediaStreamTrackProcessor;  // so that the page offers pictures, whose pace the replay keeps
navigator.mediaDevices.getUserMedia = async () => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 48 });
  const paint = () => Object.assign(canvas.getContext("2d"), { fillStyle: "#2c2e4e" }).fillRect(0, 0, 64, 48);
  setInterval(paint, 500);
  paint();
  return canvas.captureStream(2);
};
"""
# For browsers and sites whose requests a test cannot answer itself.
_IN_PAGE = """
window.ownChannel = `${Math.random()}`;  // or two tabs would take each other's orders
const RealWorker = Worker;
window.Worker = function (url, options) {
  if (!`${url}`.includes("tracker.worker")) return new RealWorker(url, options);
  let onmessage;
  const standIn = { postMessage: (data) => onmessage({ data }), terminate: () => (standIn.onmessage = null) };
  const postMessage = (data) => setTimeout(() => standIn.onmessage?.({ data }));
  WORKER
  return standIn;
};
"""
ORDER = """(order) => new Promise((played, failed) => {
  setTimeout(failed, TIMEOUT_MS, new Error("the replaying tracker does not run"));
  const orders = new BroadcastChannel(self.ownChannel ?? "replay");
  const id = Math.random();
  const repeating = setInterval(() => orders.postMessage({ ...order, id }), 100);  // the worker may not be up yet
  orders.onmessage = ({ data }) => data === id && played(clearInterval(repeating), orders.close());
})""".replace("TIMEOUT_MS", str(TIMEOUT_MS))


def worker_script():
    return _WORKER.replace("RATE", str(RATE)).replace("FIRST", json.dumps(frame_of()))


def in_page_script():
    """Run in a page before its sensor starts, it stands in for the camera and the tracker."""
    return f"if (isSecureContext) {{ {_CAMERA} {_IN_PAGE.replace('WORKER', worker_script())} }}"


class ReplayedWebcam:
    """Make it before the page is opened. The page's preferences need {"sensor": "webcam"}."""

    def __init__(self, page):
        self.page = page
        script = worker_script()
        page.context.add_init_script(_CAMERA)
        page.context.route(
            "**/tracker.worker-*.js", lambda route: route.fulfill(body=script, content_type="text/javascript")
        )

    def play(self, clip):
        """Wait until an attempt is awaited, make it, and lower the hands."""
        expect(self.page.locator(".sensor-panel")).to_have_attribute("data-awaiting", "true")
        self.show(frames_of(clip))

    def show(self, frames, then=None):
        self.page.evaluate(ORDER, {"frames": frames, "held": then or frame_of()})

    def hold(self, hands=None, **framing):
        """Show these hands (left and right, 21, 3) until told otherwise."""
        self.show([frame_of()], frame_of(hands, **framing))

    def lower_hands(self):
        self.show([frame_of()] * RATE)

    def hold_hands_apart(self, seconds=0):
        """Returns after that long, with the hands still there."""
        apart = frame_of(both(hand(0, OPEN, (0.33, -0.05, 0.25)), hand(1, OPEN, (-0.33, -0.05, 0.25))))
        self.show([frame_of(), *[apart] * seconds * RATE], apart)

    def point_at(self, locator):
        locator.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
        box, window = locator.bounding_box(), self.page.viewport_size
        x, y = (box["x"] + box["width"] / 2) / window["width"], (box["y"] + box["height"] / 2) / window["height"]
        pointing = hand(1, POINTING)
        # The inverse of `pointerOf` in web/src/live/gestures.ts.
        tip = [-0.1 + (0.5 - x) * 0.44, 0.08 + (0.5 - y) * 0.32, 0.25]
        self.hold(both(right=pointing - pointing[8] + tip))
