"""`python -m docs.make_images [FILE...]` makes the screenshots in docs/images from the built client, in Chromium.

The learner's hands are landmarks compiled from written signs, and the verdicts are the judge's own.
"""

import io
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.scratch_services import scratch_services
from holosign.motion.transforms import as_filmed, resample
from holosign.notation import compile_text
from holosign.server.app import create_app
from tests.browser.learning import Learner
from tests.browser.pages import TIMEOUT_MS, chromium, watched_page
from tests.browser.viewing import drawn, scrub_to
from tests.serving import serving
from tests.webcam_frames import frame_of

Stills = list[tuple[Image.Image, float]]  # each with its seconds

IMAGES = Path(__file__).parent / "images"
RATE = 10
WEST = "right: shape {}, palm forward, fingers up, before shoulder, 6 cm right\nthen right: 18 cm left"
# Software rendering is too slow to film, so the page gets one frame of landmarks for each screenshot.
STEPPED_TRACKER = """
const { promise: started, resolve } = Promise.withResolvers();
window.Worker = function () {
  resolve(Object.assign(this, { postMessage() {}, terminate() {} }));
};
window.track = async (frame) => (await started).onmessage({ data: { type: "frame", frame } });
"""
SILHOUETTE_CAMERA = """
navigator.mediaDevices.getUserMedia = async () => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 300 });
  const pen = canvas.getContext("2d");
  const fill = (fillStyle, path) => Object.assign(pen, { fillStyle }).fill(new Path2D(path));
  setInterval(() => {
    fill("#2c2e4e", "M0 0h400v300h-400z");
    fill("#4b4e78", "M200 24a38 48 0 1 0 .1 0M108 300v-112q0-52 56-58h72q56 6 56 58v112z");
  }, 500);
  return canvas.captureStream(2);
};
"""


@dataclass
class Tracker:
    page: Page
    time: float = 0

    def show(self, hands: np.ndarray | None = None, frames: int = 1) -> None:
        for _ in range(frames):
            self.time += 1 / RATE
            frame = frame_of(hands, shoulders=0.5) | {"time": self.time}
            self.page.evaluate("(frame) => track(frame)", frame)


def screenshot(page: Page, selector: str | None = None) -> Image.Image:
    drawn(page)
    png = (page.locator(selector) if selector else page).screenshot(animations="disabled")
    return Image.open(io.BytesIO(png)).convert("RGB")


def duration_shown(page: Page) -> float:
    scrub_to(page, 0)
    return float(page.get_by_label("Moment in the sign").get_attribute("max") or 0)


def still_at(page: Page, seconds: float) -> Image.Image:
    scrub_to(page, seconds)
    return screenshot(page)


def signing(learner: Learner, tracker: Tracker, handshape: str) -> Iterator[Image.Image]:
    """The learner makes WEST with that handshape while the signer plays, and then lowers the hand."""
    clip = as_filmed(compile_text(WEST.format(handshape)))
    signed = resample(clip, np.arange(clip.times[0], clip.times[-1], 1 / RATE)).hands
    drops = np.array([[0, 0.06, 0], [0, 0.18, 0]])
    hands = [*(signed[0] - drop for drop in drops[::-1]), *signed, *(signed[-1] - drop for drop in drops)]
    duration = duration_shown(learner.page)
    learner.asked()
    tracker.show(frames=3)
    for seconds, frame in zip(np.linspace(0, duration, len(hands)), hands, strict=True):
        tracker.show(frame)
        yield still_at(learner.page, seconds)
    tracker.show(frames=RATE)


def attempt(learner: Learner) -> Stills:
    """An attempt with one finger wrong, its hint, and a pass."""
    page, tracker = learner.page, Tracker(learner.page)
    learner.open("practice", "west")
    tracker.show()
    expect(page.locator(".status")).to_contain_text("Your turn")
    stills = [(still, 1 / RATE) for still in signing(learner, tracker, "4")]
    expect(page.locator(".verdict")).to_contain_text("little finger")
    expect(page.locator(".sign-legend")).to_have_count(2)
    duration = duration_shown(page)
    stills += [(still_at(page, share * duration), 1 / RATE) for share in np.linspace(0, 0.5, 6)]
    stills[-1] = stills[-1][0], 2.8
    stills += [(still, 1 / RATE) for still in signing(learner, tracker, "W")]
    learner.gets("right")
    return [*stills, (still_at(page, duration_shown(page) / 2), 2.3)]


def home(learner: Learner) -> Stills:
    for sign in learner.course.signs[:10]:
        learner.remembers(sign.name, mode="review")
    learner.open()
    for portrait in learner.page.locator(".portrait").first, *map(learner.page.locator(".stop").nth, range(3)):
        expect(portrait.locator("img")).to_be_visible()
    return [(screenshot(learner.page), 0)]


def practice(learner: Learner) -> Stills:
    learner.remembers("mother", "wrong", instead=learner.course.sign("father").id)
    learner.open("pairs")
    Tracker(learner.page).show()
    return [(still_at(learner.page, duration_shown(learner.page) / 2), 0)]


def phone(learner: Learner) -> Stills:
    learner.open("practice", "help")
    Tracker(learner.page).show()
    return [(still_at(learner.page, duration_shown(learner.page) / 2), 0)]


def signer(learner: Learner) -> Stills:
    learner.page.add_init_script("localStorage['holosign.v1.signer.path'] = true")
    learner.open("study", "help")
    scrub_to(learner.page, duration_shown(learner.page) / 2)
    return [(screenshot(learner.page, ".sign-viewer"), 0)]


SCREENS: dict[str, tuple[Callable[[Learner], Stills], int, int]] = {
    "attempt.webp": (attempt, 940, 700),
    "home.webp": (home, 1200, 800),
    "practice.webp": (practice, 1280, 720),
    "phone.webp": (phone, 375, 667),
    "signer.png": (signer, 1030, 600),
}


def main(names: list[str]) -> None:
    expect.set_options(timeout=TIMEOUT_MS)
    preferences = {"sensor": "webcam", "pace": "relaxed"}
    with sync_playwright() as playwright, chromium(playwright) as browser:
        for name in names:
            visit, width, height = SCREENS[name]
            with (
                scratch_services() as services,
                serving(create_app(services)) as address,
                watched_page(browser, address, preferences, viewport={"width": width, "height": height}) as page,
            ):
                learner = Learner(page, services, "asl-words")
                page.context.add_init_script(STEPPED_TRACKER + SILHOUETTE_CAMERA)  # after the learner's, to replace it
                (first, *rest), seconds = zip(*visit(learner), strict=True)
            milliseconds = [round(1000 * each) for each in seconds]
            first.save(IMAGES / name, append_images=rest, duration=milliseconds, quality=82, method=6)


if __name__ == "__main__":
    main(sys.argv[1:] or list(SCREENS))
