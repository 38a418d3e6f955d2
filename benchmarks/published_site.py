"""What a browser fetches of a published site, and whether it judges as the server does.

holosign publish asl-words --out SITE
python -m benchmarks.published_site SITE CLIPS

CLIPS is a landmark data set with words of that course. Each clip is sent as a webcam's frames, every second one asked
as another sign, to the site's Python in Chromium and to the server's. Times are CPU times: the whole browser's, and
this process's.
"""

import argparse
import gzip
import json
import secrets
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Page, Route, sync_playwright

from benchmarks.replay import Script
from benchmarks.scratch_services import scratch_services
from benchmarks.signer_frame_rate import cpu_seconds
from holosign.courses import Course
from holosign.formats.clips import clip_of
from holosign.formats.dataset import read_dataset
from holosign.server.app import create_app
from tests.browser.hosting import hosting
from tests.browser.pages import chromium, watched_page
from tests.published import contents_of
from tests.serving import client_of
from tests.webcam_frames import frames_of, timed

COURSE, PATIENCE_MS = "asl-words", 900_000
PHONE = {"width": 390, "height": 750}
STILL = {"viewport": PHONE, "reduced_motion": "reduce"}
SIGN_SHOWN = ".sign-viewer[aria-busy=false]"

HOLD_WORKER = """
window.Worker = class extends Worker {
  constructor(url, options) { super(url, options); if (`${url}`.includes("tutor.worker")) window.tutor = this; }
};"""
POST = """([url, messages]) => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => resolve(JSON.parse(new TextDecoder().decode(data.body)), port1.close());
  const body = new TextEncoder().encode(JSON.stringify(messages));
  tutor.postMessage({ method: "POST", url, type: "application/json", body }, [port2]);
})"""


def megabytes(files: list[Path]) -> str:
    contents = [path.read_bytes() for path in files]
    gzipped = [
        each if path.suffix == ".bin" else gzip.compress(each) for path, each in zip(files, contents, strict=True)
    ]
    return f"{sum(map(len, gzipped)) / 1e6:.1f} MB gzipped, {sum(map(len, contents)) / 1e6:.1f} MB as stored"


def first_sign(browser: Browser, site: Path) -> None:
    """Python is held back, so that only what the sign needs is counted."""
    with (
        hosting(site) as host,
        watched_page(browser, host.address, {"sensor": "none"}, service_workers="block", **STILL) as page,
    ):
        held: list[Route] = []
        for name in [*contents_of(site)["python"].values(), "*.wasm.bin", "pyodide*", "ort-*"]:
            page.context.route(f"**/{name}", lambda route: held.append(route))
        page.set_default_timeout(PATIENCE_MS)
        page.goto("/index.html")
        page.get_by_role("link", name="Continue").click()
        page.locator(SIGN_SHOWN).wait_for()
        print("first sign, by way of the home screen:", megabytes([site / path[1:] for path in host.asked]))
        page.goto("about:blank")
        for route in held:
            route.abort()


def attempts(course: Course, clips: Path, count: int) -> list[list[str]]:
    """The messages of each."""
    names = {sign.name.lower(): sign.id for sign in course.signs}
    entries = [entry for entry in read_dataset(clips) if entry.label.lower() in names]
    random, made = np.random.default_rng(0), []
    for number, entry in enumerate(islice(cycle([entries[at] for at in random.permutation(len(entries))]), count)):
        asked = entries[random.integers(len(entries))] if number % 2 else entry
        ask = {"type": "ask", "id": secrets.token_hex(16), "task": "check", "hand": "right", "language": "en"}
        ask |= {"course": COURSE, "sign": names[asked.label.lower()]}
        script = Script.of(timed(frames_of(clip_of(entry)), 0))
        made.append([json.dumps(ask), *(text for _, text in script.messages), '{"type": "finish"}'])
    return made


def timing(clock: Callable[[], float], post: Callable[[list[str]], Any], texts: list[str]) -> tuple[Any, float]:
    start, replies = clock(), post(texts)
    return next((each for each in replies if each["type"] == "answer"), None), clock() - start


def verdicts(browser: Browser, page: Page, clips: Path, count: int) -> None:
    with scratch_services() as services, client_of(create_app(services)) as client:
        outcomes = []
        for messages in attempts(services.library.open(COURSE), clips, count):
            served = f"/api/live/{client.post('/api/live').json()}"
            for last, text in enumerate(messages):  # noqa: B007
                wanted, server_time = timing(
                    time.process_time, lambda texts, at=served: client.post(at, json=texts).json(), [text]
                )
                if wanted:
                    break
            own = f"/api/live/{page.evaluate(POST, ['/api/live', None])}"
            early, _ = timing(
                time.time, post := lambda texts, at=own: page.evaluate(POST, [at, texts]), messages[:last]
            )
            given, site_time = timing(lambda: cpu_seconds(browser), post, messages[last : last + 1])
            given = early or given or timing(time.time, post, messages[last + 1 :])[0]
            outcomes.append((wanted, given, server_time, site_time))
    report(outcomes)


def report(outcomes: list[tuple[Any, Any, float, float]]) -> None:
    same = [
        (a["verdict"], [h["code"] for h in a["hints"]]) == (b["verdict"], [h["code"] for h in b["hints"]])
        for a, b, *_ in outcomes
    ]
    print(f"the same verdict and hints: {sum(same)} of {len(same)}")
    print("the server's verdicts:", Counter(wanted["verdict"] for wanted, *_ in outcomes))
    print(f"largest difference in score: {max(abs(a['score'] - b['score']) for a, b, *_ in outcomes):.4f}")
    server, site = 1000 * np.mean([each[2:] for each in outcomes[1:]], 0)
    print(f"the message that brings a verdict: {site:.0f} ms, against the server's {server:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("site", "clips"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--attempts", type=int, default=200)
    given = parser.parse_args()
    print("all of it:", megabytes([path for path in given.site.rglob("*") if path.is_file()]), flush=True)
    with sync_playwright() as playwright, chromium(playwright) as browser:
        first_sign(browser, given.site)
        with hosting(given.site) as host, watched_page(browser, host.address, {"sensor": "none"}, **STILL) as page:
            page.set_default_timeout(PATIENCE_MS)
            page.add_init_script(HOLD_WORKER)
            page.goto("/index.html#/settings")
            while not page.evaluate("caches.match('index.html').then(Boolean)"):
                page.wait_for_timeout(1000)
            host.asked.clear()
            page.goto("about:blank")
            page.goto(f"/index.html#/learn/{COURSE}/study")
            page.locator(SIGN_SHOWN).wait_for()
            page.goto("/index.html#/settings")
            page.wait_for_function("() => window.tutor")
            page.evaluate(POST, ["/api/live", None])
            print("asked of the host on a second visit:", *host.asked, flush=True)
            verdicts(browser, page, given.clips, given.attempts)


if __name__ == "__main__":
    main()
