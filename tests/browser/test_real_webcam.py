"""The whole job, with nothing stood in for: a teacher's videos, Chromium's camera, the tracker, the verdict."""

import json
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.browser.camera import camera_flags, write_camera_file
from tests.browser.learning import stored_attempts
from tests.browser.pages import chromium, watched_page
from tests.browser.stranger import OTHER, PATIENCE_MS, RATE, SIGNED, SLOW_CLOCK, SLOWER, course, pictures

__all__ = ["course", "pictures"]


@pytest.fixture
def camera_file(pictures, tmp_path):
    height, width = (side // 2 * 2 for side in pictures[0].shape[:2])
    return write_camera_file(tmp_path / "camera.y4m", pictures, Fraction(RATE, SLOWER), (width, height))


def test_a_strangers_sign_is_accepted_and_another_refused(playwright, address, services, course, camera_file):
    preferences = {"sensor": "webcam", "pace": "relaxed"}
    with (
        chromium(playwright, *camera_flags(camera_file)) as browser,
        watched_page(browser, address, preferences) as page,
    ):
        sent, uploads = [], []
        page.on("websocket", lambda socket: socket.on("framesent", lambda message: sent.append(message)))
        page.context.on("request", lambda request: request.method != "GET" and uploads.append(request.url))
        page.add_init_script(SLOW_CLOCK)
        page.context.route(
            "**/tracker.worker-*.js",
            lambda route: route.fulfill(response=(own := route.fetch()), body=SLOW_CLOCK + own.text()),
        )
        page.goto(f"/learn/words/practice?sign={course.sign(SIGNED).id}&sign={course.sign(OTHER).id}")
        page.get_by_role("button", name="Pause").click()  # drawing without a GPU would starve the tracker

        # The first attempt may begin in the middle of the video, so practice is given the time for another.
        accepted = page.locator("[data-verdict=right]")
        expect(accepted).to_be_visible(timeout=PATIENCE_MS)
        expect(page.get_by_text("Shake your head as you sign.")).to_be_visible()
        assert any("tracker.worker" in worker.url for worker in page.workers)
        page.locator("[data-action=next]").click()
        expect(page.locator("[data-verdict=wrong]")).to_be_visible(timeout=PATIENCE_MS)
        refused = [outcome for _, sign, outcome in stored_attempts(services, course) if sign == OTHER]

    assert set(refused) == {"wrong"}
    assert uploads == []
    assert_only_landmarks(sent)


def assert_only_landmarks(messages):
    parsed = [json.loads(message) for message in messages]
    assert all(len(text) < 400 for text, message in zip(messages, parsed, strict=True) if message["type"] != "frames")
    frames = [frame for message in parsed for frame in message.get("frames", [])]
    assert any(frame["hands"] for frame in frames)
    for frame in frames:
        assert frame.keys() <= {"time", "aspect", "hands", "pose", "face"}
        assert len(frame.get("face", [])) <= 4
        assert len(json.dumps(frame)) < 2000
