"""The whole job, with nothing stood in for: a teacher's videos, Chromium's camera, the tracker, the verdict."""

import csv
import json
import subprocess
import sys
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from holosign.courses import Face
from holosign.formats.video import read_frames
from tests.browser.camera import camera_flags, write_camera_file
from tests.browser.learning import stored_attempts
from tests.browser.pages import chromium, watched_page

SIGNED, OTHER = "book", "drink"
TEACHERS = ["book/07068.mp4", "book/07069.mp4", "book/07070.mp4", "drink/17710.mp4", "drink/17711.mp4"]
STRANGER = "book/69241.mp4"

# The camera and the clocks are slowed, so that a slow machine sees the sign as a fast one would.
SLOWER = 4
RATE = 16
SLOW_CLOCK = f"{{ const now = performance.now.bind(performance); performance.now = () => now() / {SLOWER}; }}"
PATIENCE_MS = 200_000


@pytest.fixture
def videos(data):
    return data / "wlasl-video"


@pytest.fixture
def course(videos, tmp_path, services):
    with (videos / "metadata.csv").open(encoding="utf-8") as file:
        signers = {row["file_name"]: row["signer"] for row in csv.DictReader(file)}
    assert signers[STRANGER] not in {signers[name] for name in TEACHERS}
    for name in TEACHERS:
        (tmp_path / "taught" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "taught" / name).write_bytes((videos / name).read_bytes())
    subprocess.run([sys.executable, "-m", "holosign", "course", "create", "words", tmp_path / "taught"], check=True)
    signed = services.library.open("words").sign(SIGNED)
    with services.library.edit("words") as editor:
        editor.sign(signed.id).face = Face(markers=["head-shake"])
    return services.library.open("words")


@pytest.fixture
def camera_file(videos, tmp_path):
    """The stranger's video and a second's rest, which Chromium plays round and round."""
    pictures = [frame.pixels for frame in read_frames(videos / STRANGER, RATE, 480)]
    height, width = (side // 2 * 2 for side in pictures[0].shape[:2])
    played = [pictures[0]] * RATE + pictures
    return write_camera_file(tmp_path / "camera.y4m", played, Fraction(RATE, SLOWER), (width, height))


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
