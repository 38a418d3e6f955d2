"""The tracker's worker, and how it gets the camera's pictures."""

import numpy as np
import pytest
from PIL import Image

from benchmarks.browser_tracker import browser_tracker
from holosign.formats.video import Frame, read_frames
from holosign.sensors.tracker.moving import track_frames
from holosign.server.pages import ASSETS
from tests.browser.camera import TRACKED_TIMES, camera_flags, data_url, write_camera_file
from tests.browser.pages import chromium, watched_page

CHROME_FOR_IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)"
    " CriOS/126.0.6478.54 Mobile/15E148 Safari/604.1"
)
TRACK_A_FRAME = """async ([url, picture, rotation]) => {
  const worker = new Worker(url, { type: "module" });
  const reply = () => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data.frame)));
  const image = Object.assign(new Image(), { src: picture });
  await Promise.all([reply(), image.decode()]);
  const camera = new ReadableStream({ start: (out) => out.enqueue(new VideoFrame(image, { timestamp: 0, rotation })) });
  worker.postMessage({ camera }, [camera]);
  return reply();
}"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
UNPLUG = """() => {
  const [track] = document.querySelector(".self-view video").srcObject.getTracks();
  track.stop();
  track.dispatchEvent(new Event("ended"));
}"""


def test_it_starts_and_tracks_in_chrome_for_iphone(browser, services):
    with browser_tracker(browser, services, user_agent=CHROME_FOR_IPHONE) as track:
        frames = track([Frame(0.0, np.zeros((48, 64, 3), np.uint8))])
    assert frames == [{"time": 0, "aspect": 64 / 48, "hands": [], "pose": []}]


def test_it_reads_a_face_as_the_tracker_of_files_does(browser, services, data):
    """Someone who raises her brows and nods."""
    pictures = list(read_frames(data / "asl-youtube/yes/12b9c8a8.mp4", 10, 480))[:16]
    with browser_tracker(browser, services) as track:
        readings = np.array([frame["face"] for frame in track(pictures)])
    expected = track_frames(pictures).face
    assert (np.ptp(expected, axis=0)[[0, 3]] > [0.2, 0.08]).all()
    assert (abs(readings - expected).mean(0) < [0.03, 0.03, 0.03, 0.01]).all()


def joint_errors(frames, expected):
    """For each hand of `expected`, how far the nearest tracked one is, in shares of the picture."""
    return np.array(
        [
            min((abs(np.reshape(own["points"], (21, 3)) - hand).mean() for own in frame["hands"]), default=1)
            for frame, hands in zip(frames, expected, strict=True)
            for hand in hands[np.isfinite(hands[:, 0, 0])]
        ]
    )


@pytest.mark.parametrize("video", ["book/07070.mp4", "drink/17711.mp4"], ids=["together", "before the face"])
def test_it_finds_the_hands_that_the_tracker_of_files_does(browser, services, data, video):
    pictures = list(read_frames(data / "wlasl-video" / video, 10, 480))
    with browser_tracker(browser, services) as track:
        errors = joint_errors(track(pictures), track_frames(pictures).hands)
    assert len(errors) >= 8
    assert np.mean(errors < 0.015) >= 0.8


def test_it_finds_a_hand_with_no_body_in_view(browser, services, data):
    photo = np.asarray(Image.open(data / "asl-letter-photos/A/1-bot_seg_1.jpg").convert("RGB"))
    with browser_tracker(browser, services) as track:
        *_, frame = track([Frame(time, photo) for time in (0.0, 0.5, 1.0)])
    assert (len(frame["hands"]), frame["pose"]) == (1, [])


def test_a_frame_that_a_phone_marks_as_turned_is_tracked_upright(page, data):
    pictures = list(read_frames(data / "wlasl-video/drink/17710.mp4", 10, 480))
    picture = pictures[len(pictures) // 2].pixels
    [worker] = (ASSETS / "web" / "assets").glob("tracker.worker-*.js")
    page.goto("/help")
    upright, turned = (
        page.evaluate(TRACK_A_FRAME, [f"/assets/{worker.name}", data_url(np.rot90(picture, turns)), 90 * turns])
        for turns in (0, 1)
    )
    assert upright["aspect"] == turned["aspect"] == picture.shape[1] / picture.shape[0]
    assert len(upright["hands"]) == len(turned["hands"]) == 1
    assert upright["hands"][0]["points"] == pytest.approx(turned["hands"][0]["points"], abs=0.02)


def test_a_camera_is_tracked_while_the_page_is_busy_and_after_it_was_hidden_or_unplugged(playwright, address, tmp_path):
    file = write_camera_file(tmp_path / "camera.y4m", [np.zeros((48, 64, 3), np.uint8)], 10, (64, 48))
    preferences = {"sensor": "webcam", "signer.showAs": "stills"}
    with chromium(playwright, *camera_flags(file)) as browser, watched_page(browser, address, preferences) as page:

        def more_times():
            page.wait_for_function(
                "(count) => trackedTimes.length > count", arg=page.evaluate("trackedTimes.length") + 5
            )
            return page.evaluate("trackedTimes.splice(0)")

        page.add_init_script(TRACKED_TIMES)
        page.goto("/learn/asl-digits/free")
        more_times()
        page.evaluate("for (const end = Date.now() + 4000; Date.now() < end; );")
        assert len(times := more_times()) > 10
        assert np.diff(times).max() < 3

        last = more_times()[-1]
        page.evaluate(SET_HIDDEN, True)
        page.wait_for_timeout(4000)
        page.evaluate(SET_HIDDEN, False)
        assert np.diff([last, *more_times()]).max() > 2

        page.evaluate(UNPLUG)
        more_times()
