"""The routes' answers that publishing can know, as files. web/src/site/answers.ts reads them."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
from anyio.from_thread import start_blocking_portal
from fastapi import FastAPI

from holosign import jobs
from holosign.courses import Course, Library
from holosign.errors import HolosignError
from holosign.motion.clip import SIDES
from holosign.server.calling import call
from holosign.server.publishing.folder import SiteFolder
from holosign.server.routes import courses, progress, signer
from holosign.server.routes.me import Me
from holosign.server.routing import app_of
from holosign.server.services import Services
from holosign.tutor.database import Database

SIGNS_A_FILE = 12
STEPS_A_UNIT = 1000
"""A step is a millimetre, or about a tenth of a degree."""

Answers = dict[str, Any]
"""Each route's answer, by its address."""


def write_answers(staged: Library, opened: Sequence[Course], site: SiteFolder) -> dict[str, list[str]]:
    """Write the answers' files. Returns the addresses that each file answers, with a line of JSON for each."""
    database = Database(staged.root / "blank.sqlite")
    app = app_of([courses.router, progress.router, signer.router])
    app.state.services = Services(staged, database)
    try:
        # A site has no teacher to send a survey to.
        first: Answers = {"/api/me": Me(name="", teacher=False, classroom=False, surveyed=True).model_dump()}
        views = [_of_course(app, course) for course in opened]
        summaries = (courses.CourseSummary(**view[_path(course)]) for course, view in zip(opened, views, strict=True))
        first["/api/courses"] = [summary.model_dump() for summary in summaries]
        covers = [[f"{_path(course)}/cover?hand={hand}" for course in opened] for hand in SIDES]
        batches = [*covers, *(batch for course in opened for batch in _performances(course))]
        performed = jobs.map(partial(_perform, staged.root), batches, "Fitting the signer", workers=_workers(batches))
        written: dict[str, list[str]] = {}
        for group in chain([first], views, jobs.results(performed)):
            content = "\n".join(json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in group.values())
            written[site.add_packed(content.encode())] = list(group)
        return written
    finally:
        database.close()


def _workers(batches: Sequence[object]) -> int | None:
    """One worker for a small course, which takes less time than starting processes does."""
    return 1 if len(batches) < 8 else None


def _path(course: Course, kind: str = "courses") -> str:
    return f"/api/{kind}/{quote(course.name, safe='')}"


def _of_course(app: FastAPI, course: Course) -> Answers:
    """A course's answers, with a new learner's progress, so that a first lesson need not wait for Python."""
    answers = {_path(course): _get(app, _path(course))}
    for signing in ("true", "false"):
        url = f"{_path(course, 'progress')}?signing={signing}"
        answers[url] = _get(app, url)
        for lesson in answers[url]["lessons"]:
            plan = f"{_path(course, 'progress')}/lessons/{lesson['id']}?signing={signing}"
            answers[plan] = _get(app, plan)
    return answers


def _performances(course: Course) -> Iterator[list[str]]:
    """The performances' addresses in batches, in the order of the lessons, so that one lesson needs few files."""
    ordered = [sign for lesson in course.lessons for sign in lesson.signs] + [sign.id for sign in course.signs]
    signs = list(dict.fromkeys(ordered))
    for start in range(0, len(signs), SIGNS_A_FILE):
        for hand in SIDES:
            yield [f"{_path(course)}/signs/{sign}/performance?hand={hand}" for sign in signs[start:][:SIGNS_A_FILE]]


@lru_cache(maxsize=1)
def _signer_app(home: Path) -> FastAPI:
    app = app_of([signer.router])
    app.state.services = Services(Library(home), None)  # type: ignore[arg-type]
    return app


def _perform(home: Path, urls: list[str]) -> Answers:
    performances = {url: _get(_signer_app(home), url) for url in urls}
    return {url: _as_steps(performance, performance["frames"]) for url, performance in performances.items()}


def _as_steps(value: Any, frames: int) -> Any:
    """Each track as the differences between its frames, which compress to a quarter."""
    if isinstance(value, dict):
        return {name: _as_steps(each, frames) for name, each in value.items()}
    if isinstance(value, list) and value and len(value) % frames == 0 and isinstance(value[0], float):
        steps = np.round(np.multiply(value, STEPS_A_UNIT)).astype(int)
        return {"$steps": np.diff(steps.reshape(frames, -1).T, prepend=0).tolist()}
    return value


def write_videos(opened: Sequence[Course], site: SiteFolder) -> dict[str, str]:
    """Write the videos. Returns each one's file, by its route's path."""
    videos: dict[str, Path | None] = {}
    for course in opened:
        videos |= {
            f"{_path(course)}/signs/{sign.id}/video": course.video(course.take(sign.id)) for sign in course.signs
        }
        videos |= {f"{_path(course)}/phrases/{phrase.id}/video": course.video(phrase) for phrase in course.phrases}
    return {route: site.add(path.read_bytes(), ".mp4") for route, path in videos.items() if path}


def _get(app: FastAPI, url: str) -> Any:
    with start_blocking_portal() as portal:  # the caller's thread may have an event loop, as a notebook's has
        reply = portal.call(call, app, "GET", url)
    if reply.status != 200:
        raise HolosignError(json.loads(reply.body)["detail"])
    return json.loads(reply.body)
