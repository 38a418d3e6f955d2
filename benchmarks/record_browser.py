"""Run a data set's videos through the browser's tracker, and keep the frames that the page would send.

    python -m benchmarks.record_browser DATASET FRAMES [--rates 30 8] [--signs A B ...] [--videos N]

The pictures are given one at a time with their own times, so the result does not depend on the machine's load. A video
that is slower than a rate keeps its own. What FRAMES already holds is skipped: use a new folder for a changed tracker.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from benchmarks.browser_tracker import browser_tracker
from benchmarks.scratch_services import scratch_services
from benchmarks.signer_frame_rate import cpu_seconds
from holosign import jobs
from holosign.atomic import replacing
from holosign.formats.dataset import read_dataset
from holosign.formats.video import read_frames
from tests.browser.pages import chromium

# The page asks its camera for 640 by 480.
LONGEST_SIDE = 640


def record(wanted: dict[Path, tuple[Path, int]]) -> None:
    """Write each file from its video at its rate."""
    counts = Counter[str]()
    with (
        scratch_services() as services,
        sync_playwright() as playwright,
        chromium(playwright) as browser,
        browser_tracker(browser, services) as track,
    ):
        before = cpu_seconds(browser)
        for target, (video, rate) in jobs.progress(wanted.items(), "Recording", len(wanted)):
            frames = track(list(read_frames(video, rate, LONGEST_SIDE)))
            with replacing(target) as file:
                file.write(json.dumps(frames).encode())
            counts.update(frames=len(frames), hands=sum(len(frame["hands"]) for frame in frames))
        each = (cpu_seconds(browser) - before) / counts["frames"]
    print(f"{counts['frames']} frames with {counts['hands']} hands, in {1000 * each:.0f} ms of the browser's CPU each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("frames", type=Path, help="gets RATE/VIDEO.json; keep it out of the repository")
    parser.add_argument("--rates", type=int, nargs="+", default=[30, 8], help="frames a second")
    parser.add_argument("--signs", nargs="+", help="only these labels")
    parser.add_argument("--videos", type=int, help="only this many, drawn at random")
    args = parser.parse_args()
    videos = [
        entry.path
        for entry in read_dataset(args.dataset)
        if entry.kind == "video" and (not args.signs or entry.label in args.signs)
    ]
    Random(0).shuffle(videos)  # so that a run which is cut short leaves a fair sample
    wanted = {
        args.frames / str(rate) / video.relative_to(args.dataset).with_suffix(".json"): (video, rate)
        for video in videos[: args.videos]
        for rate in args.rates
    }
    if missing := {target: source for target, source in wanted.items() if not target.exists()}:
        record(missing)


if __name__ == "__main__":
    main()
