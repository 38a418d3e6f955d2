"""`holosign extract` beside a plain MediaPipe loop that tracks hands and pose on every frame.

    python -m benchmarks.tracking DATASET [--videos N] [--keep FOLDER]

Needs the extra `benchmarks`, and on Linux the system packages libgl1, libgles2 and libegl1.
`--keep` saves both results as data sets, so that recognition can be scored on each.
"""

import argparse
import os
import random
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.task_bundles import task_bundle
from benchmarks.timing import Timing, timed
from holosign.formats.clip_file import save_clip
from holosign.formats.dataset import read_dataset
from holosign.formats.metadata import write_metadata
from holosign.formats.video import read_frames
from holosign.sensors.picture import PictureLandmarks, clip_from_picture

TASKS = ("hand", "pose")


def plain_loop(video: Path, bundles: Path) -> PictureLandmarks:
    import mediapipe as mp

    vision, moving = mp.tasks.vision, mp.tasks.vision.RunningMode.VIDEO
    hand_model, pose_model = (mp.tasks.BaseOptions(model_asset_buffer=(bundles / name).read_bytes()) for name in TASKS)
    frames = []
    with (
        vision.HandLandmarker.create_from_options(vision.HandLandmarkerOptions(hand_model, moving, 2)) as hand_task,
        vision.PoseLandmarker.create_from_options(vision.PoseLandmarkerOptions(pose_model, moving)) as pose_task,
    ):
        for time, pixels in read_frames(video):
            image, stamp = mp.Image(mp.ImageFormat.SRGB, pixels), round(time * 1000)
            hands, rightness, pose = np.full((2, 21, 3), np.nan), np.full(2, np.nan), np.full((33, 3), np.nan)
            found = hand_task.detect_for_video(image, stamp)
            for slot, (points, [side]) in enumerate(zip(found.hand_landmarks, found.handedness, strict=True)):
                hands[slot] = [(point.x, point.y, point.z) for point in points]
                rightness[slot] = side.score if side.category_name == "Right" else 1 - side.score
            for points in pose_task.detect_for_video(image, stamp).pose_landmarks:
                pose[:] = [(point.x, point.y, point.z) for point in points]
            frames.append((time, hands, rightness, pose))
    times, hands, rightness, pose = map(np.array, zip(*frames, strict=True))
    return PictureLandmarks(times, hands, pixels.shape[1] / pixels.shape[0], rightness, pose)


def extract_plainly(videos: Path, out: Path) -> None:
    entries = []
    for entry in read_dataset(videos):
        entries.append(replace(entry, path=out / f"{entry.path.stem}.npz"))
        save_clip(clip_from_picture(plain_loop(entry.path, videos.parent)), entries[-1].path)
    write_metadata(out, entries)


def copy_sample(dataset: Path, count: int, folder: Path) -> int:
    entries = [entry for entry in read_dataset(dataset) if entry.kind == "video"]
    entries = random.Random(0).sample(entries, min(count, len(entries)))
    folder.mkdir()
    copies = [replace(entry, path=folder / f"{number}{entry.path.suffix}") for number, entry in enumerate(entries)]
    for entry, copy in zip(entries, copies, strict=True):
        shutil.copyfile(entry.path, copy.path)
    write_metadata(folder, copies)
    return len(copies)


def measure(dataset: Path, count: int, keep: Path | None) -> tuple[int, dict[str, Timing]]:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        videos, out = scratch / "videos", keep or scratch
        count = copy_sample(dataset, count, videos)
        for task in TASKS:
            (scratch / task).write_bytes(task_bundle(task))
        peer = [sys.executable, "-m", "benchmarks.tracking", videos, "--plain-into", out / "plain"]
        ours = [sys.executable, "-m", "holosign", "extract", videos, out / "holosign"]
        empty_home = os.environ | {"HOLOSIGN_HOME": str(scratch / "home")}
        return count, {
            "plain MediaPipe loop": timed(peer),
            "holosign extract": timed(ours, empty_home),
            "holosign extract, again": timed(ours, empty_home),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--videos", type=int, default=30)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--plain-into", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.plain_into:
        extract_plainly(arguments.dataset, arguments.plain_into)
        return
    count, timings = measure(arguments.dataset, arguments.videos, arguments.keep)
    peer = timings["plain MediaPipe loop"]
    print(f"{count} videos, {os.cpu_count()} cores")
    for name, timing in timings.items():
        print(
            f"{name:<26}{timing.wall:7.1f} s ({peer.wall / timing.wall:5.1f} times the throughput)"
            f"{timing.cpu:7.1f} s of CPU ({peer.cpu / timing.cpu:5.1f} times less)"
        )


if __name__ == "__main__":
    main()
