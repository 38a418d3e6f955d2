"""A course from a teacher's real videos, and another person's video of one of its signs."""

import csv
import subprocess
import sys

import pytest

from holosign.courses import Face
from holosign.formats.video import read_frames

SIGNED, OTHER = "book", "drink"
TEACHERS = ["book/07068.mp4", "book/07069.mp4", "book/07070.mp4", "drink/17710.mp4", "drink/17711.mp4"]
STRANGER = "book/69241.mp4"

# The camera and the clocks are slowed, so that a slow machine sees the sign as a fast one would.
SLOWER = 4
RATE = 16
SLOW_CLOCK = f"{{ const now = performance.now.bind(performance); performance.now = () => now() / {SLOWER}; }}"
PATIENCE_MS = 200_000


@pytest.fixture
def course(data, tmp_path, services):
    videos = data / "wlasl-video"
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
def pictures(data):
    """A second's rest, and the stranger's video."""
    made = [frame.pixels for frame in read_frames(data / "wlasl-video" / STRANGER, RATE, 480)]
    return [made[0]] * RATE + made
