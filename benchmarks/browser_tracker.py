"""The built client's tracker worker in Chromium, given a video's pictures one at a time."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fastapi import Response
from PIL import Image
from playwright.sync_api import Browser

from benchmarks.page_stream import WireFrame
from holosign.formats.video import Frame
from holosign.server.app import create_app
from holosign.server.pages import ASSETS
from holosign.server.services import Services
from tests.serving import serving

_START = """async (url) => {
  const worker = new Worker(url, { type: "module" });
  const reply = () => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.type === "failed" ? reject(new Error(data.cause)) : resolve(data.frame));
    worker.onerror = ({ message }) => reject(new Error(message));
  });
  window.clock = 0;
  window.see = (time, picture) => {
    worker.postMessage({ time, picture });
    return reply();
  };
  await reply();
}"""

# A new worker for each video would cost more than tracking it. Blank pictures make this one forget instead.
_TRACK = """async ({ times, width, height }) => {
  const pixels = await (await fetch("/pictures", { cache: "no-store" })).arrayBuffer();
  const size = 4 * width * height;
  const start = Math.ceil(clock) + 10;
  const frames = [];
  for (const [index, time] of times.entries()) {
    const picture = new ImageData(new Uint8ClampedArray(pixels.slice(index * size, (index + 1) * size)), width);
    frames.push({ ...(await see((clock = start + time), picture)), time });
  }
  const blank = new ImageData(64, 64);
  for (let seen = {}; seen.pose?.length !== 0 || seen.hands.length > 0; ) seen = await see((clock += 1), blank);
  return JSON.stringify(frames);
}"""


@contextmanager
def browser_tracker(
    browser: Browser, services: Services, **options: Any
) -> Iterator[Callable[[Sequence[Frame]], list[WireFrame]]]:
    """A function from a video's pictures to the frames that the page would send. `options` are Playwright's."""
    served = {"pictures": b""}
    app = create_app(services)
    app.get("/pictures")(lambda: Response(served["pictures"]))
    app.get("/empty")(lambda: Response("<!doctype html>", media_type="text/html"))
    [worker] = (ASSETS / "web" / "assets").glob("tracker.worker-*.js")

    def track(pictures: Sequence[Frame]) -> list[WireFrame]:
        height, width, _ = pictures[0].pixels.shape
        served["pictures"] = b"".join(Image.fromarray(each.pixels).convert("RGBA").tobytes() for each in pictures)
        times = [each.time for each in pictures]
        frames: list[WireFrame] = json.loads(page.evaluate(_TRACK, {"times": times, "width": width, "height": height}))
        if "pose" not in frames[0]:
            raise RuntimeError("the worker did not start afresh: it now needs more blank pictures between videos")
        return frames

    with serving(app) as address, browser.new_context(**options) as context:
        page = context.new_page()
        page.goto(f"{address}/empty")
        page.evaluate(_START, f"/assets/{worker.name}")
        yield track
