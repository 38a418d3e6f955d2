"""A long sitting on a published site, with nothing stood in for: its memory, and the tracker's rate.

    holosign publish asl-words --out SITE
    python -m benchmarks.site_sitting SITE VIDEOS [--attempts 200] [--slower 4]

Chromium's camera plays some of the data set VIDEOS round and round, with a rest after each. On a first visit, in a
phone's window, the learner practises another sign of the course at each attempt, so that each is loaded, drawn, judged
and stored. Memory is the proportional set size of the page's process, which holds its workers. Its private part
leaves out the pages of files, such as Chromium's own code. Chromium's own throttling spares workers, so `--slower`
stops that process for most of each hundredth of a second. It needs Linux and chromedriver.
"""

import argparse
import os
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import numpy as np
import psutil
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.published_site import COURSE, PATIENCE_MS, PHONE
from benchmarks.scratch_services import scratch_services
from holosign.formats.dataset import read_dataset
from holosign.formats.video import read_frames
from tests.browser.camera import TRACKED_TIMES, camera_flags, write_camera_file
from tests.browser.hosting import hosting

VIDEOS_PLAYED, RATE, CAMERA_SIZE = 8, 30, (640, 480)
REPORT_EVERY = 20
SLICE_SECONDS = 0.01
PREFERENCES = """Object.assign(localStorage, { "holosign.v1.sensor": '"webcam"', "holosign.v1.pace": '"relaxed"' })"""


def film(dataset: Path, path: Path) -> Path:
    videos = Random(0).sample([entry.path for entry in read_dataset(dataset) if entry.kind == "video"], VIDEOS_PLAYED)
    takes = ([frame.pixels for frame in read_frames(video, RATE, CAMERA_SIZE[0])] for video in videos)
    return write_camera_file(path, (picture for take in takes for picture in take + take[:1] * RATE), RATE, CAMERA_SIZE)


def chromium(camera: Path) -> webdriver.Chrome:
    """Not through Playwright, whose debugger makes the page keep a copy of all that it fetches."""
    options = webdriver.ChromeOptions()
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    for flag in ["--headless", "--enable-unsafe-swiftshader", *as_root, *camera_flags(camera)]:
        options.add_argument(flag)
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": PHONE | {"pixelRatio": 1}})
    browser = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver") or "chromedriver"))
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": TRACKED_TIMES + PREFERENCES})
    return browser


def megabytes(browser: webdriver.Chrome) -> dict[psutil.Process, float]:
    """Of each of its processes, the largest first, which is the page's."""
    processes = psutil.Process(browser.service.process.pid).children(recursive=True)
    sizes = {process: process.memory_full_info().pss / 1e6 for process in processes}
    return dict(sorted(sizes.items(), key=lambda item: -item[1]))


@contextmanager
def slowed(process: psutil.Process, factor: float) -> Iterator[None]:
    done = threading.Event()

    def interrupt() -> None:
        while factor > 1 and not done.is_set():
            start = time.perf_counter()
            time.sleep(SLICE_SECONDS / factor)
            process.suspend()
            time.sleep((factor - 1) * (time.perf_counter() - start))
            process.resume()

    thread = threading.Thread(target=interrupt)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def attempt(browser: webdriver.Chrome) -> None:
    def wait(condition: str) -> None:
        script = f"const find = (selector) => document.querySelector(selector); return Boolean({condition})"
        WebDriverWait(browser, PATIENCE_MS / 1000, 0.2).until(lambda _: browser.execute_script(script))

    wait("find('.verdict') && !find('.sign-viewer[aria-busy=true]')")
    browser.execute_script("document.querySelector('[data-action=skip], [data-action=next]').click()")
    wait("!find('.verdict')")


def report(number: int, browser: webdriver.Chrome) -> None:
    gaps = np.diff(browser.execute_script("return trackedTimes.splice(0)"))
    (process, page), *others = megabytes(browser).items()
    files = sum(part.pss for part in process.memory_maps() if Path(part.path).is_file()) / 1e6
    print(
        f"after {number} attempts: {page:.0f} MB for the page, {page - files:.0f} MB of it private,",
        f"and {sum(size for _, size in others):.0f} MB for the rest of the browser;",
        f"{1 / gaps.mean():.1f} frames a second, 99% of them within {1000 * np.quantile(gaps, 0.99):.0f} ms",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("site", type=Path)
    parser.add_argument("videos", type=Path)
    parser.add_argument("--attempts", type=int, default=200)
    parser.add_argument("--slower", type=float, default=1)
    given = parser.parse_args()
    with scratch_services() as services:
        signs = Random(0).sample([sign.id for sign in services.library.open(COURSE).signs], given.attempts + 1)
    with (
        TemporaryDirectory() as scratch,
        hosting(given.site) as host,
        chromium(film(given.videos, Path(scratch, "camera.y4m"))) as browser,
    ):
        browser.get(f"{host.address}/index.html#/learn/{COURSE}/practice?{urlencode({'sign': signs}, doseq=True)}")
        attempt(browser)
        report(1, browser)
        with slowed(next(iter(megabytes(browser))), given.slower):
            for number in range(2, given.attempts + 1):
                attempt(browser)
                if number % REPORT_EVERY == 0 or number == given.attempts:
                    report(number, browser)


if __name__ == "__main__":
    main()
