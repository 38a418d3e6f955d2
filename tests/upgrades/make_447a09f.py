"""Makes the files in 447a09f/ from written signs. It runs on that commit's code, and on no later one:

PYTHONPATH=CHECKOUT_OF_447a09f/src python tests/upgrades/make_447a09f.py
"""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import numpy as np
from fastapi.testclient import TestClient

from holosign.courses import Library
from holosign.courses.archive import export_course
from holosign.courses.using_models import use_model
from holosign.courses.videos import transcode
from holosign.formats.clip_file import save_clip
from holosign.server.app import create_app
from holosign.server.gate import SignInGate
from holosign.server.services import Services
from holosign.tutor.attempts import record
from holosign.tutor.classroom.assignments import assign
from holosign.tutor.database import Database
from holosign.tutor.replays import new_replay
from holosign.tutor.tables import Attempt

OUT = Path(__file__).parent / "447a09f"
WRITTEN = {"thanks": "감사합니다", "meet": "만나다", "cold": "춥다"}
PASSWORD = "a teacher's password"
HINT = {"aspect": "handshape", "hand": "right", "code": "thumb-in", "time": 0.1, "joints": [4]}


def plain_video(folder):
    # That commit passes an argument which PyAV 19 no longer takes.
    real_open = av.open
    av.open = lambda *arguments, metadata_errors=None, **options: real_open(*arguments, **options)
    with av.open(str(folder / "filmed.mp4"), "w") as container:
        stream = container.add_stream("mpeg4", rate=15, width=32, height=32)
        for index in range(30):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.full((32, 32, 3), 8 * index, np.uint8), "rgb24")))
        container.mux(stream.encode())
    transcode(folder / "filmed.mp4", folder / "kept.mp4")
    return folder / "kept.mp4"


def trained_model(clips, folder):
    dice = np.random.default_rng(0)
    for name, clip in clips.items():
        for take in range(6):
            shaky = replace(clip, hands=clip.hands + dice.normal(0, 0.002, clip.hands.shape).astype(np.float32))
            save_clip(shaky, folder / "set" / name / f"{take}.npz")
    options = ["--epochs", "150", "--set", "width=8", "--set", "validation=0", "--set", "learning_rate=0.01"]
    train = ["train", "padded-lstm", folder / "set", "--out", folder / "model.onnx", *options]
    subprocess.run([sys.executable, "-m", "holosign", *train], check=True)
    return folder / "model.onnx"


def make_courses(library, clips, folder):
    with library.create("수어 1", "Week 1") as editor:
        editor.add_clip("thanks", clips["thanks"], plain_video(folder), "north", "Kim").set_trim(0.05, 1.5)
        editor.add_clip("meet", clips["meet"])
        editor.add_clip("cold", clips["cold"])
        editor.add_take("love", library.open("ksl-basics").take("사랑"))
        editor.sign_named("meet").translations["ko"] = "만나다"
        editor.add_to_lesson("One", ["thanks", "meet", "cold"])
        editor.add_clip("binned", clips["cold"])
        editor.sign_named("binned").deleted = True
    use_model(library, "수어 1", trained_model(clips, folder))
    library.copy("ksl-basics", "written")
    return library.open("수어 1")


def make_class(library, database, course, clips):
    gate = SignInGate(database, "http://127.0.0.1")
    gate.accounts.set_password(PASSWORD)
    gate.accounts.set_joining(True)
    token, code = gate.accounts.join(gate.accounts.join_code(), "민지")
    history = [("thanks", "wrong", False), ("thanks", "right", False), ("meet", "almost", False)]
    history += [("cold", "wrong", True), ("love", "wrong", False), ("thanks", "right", False)]
    made = [(course, *each) for each in history] + [(library.open("ksl-basics"), "사랑", "almost", False)]
    for day, (where, name, verdict, overruled) in enumerate(made):
        row = Attempt(
            learner_id=gate.accounts.holder_of(token),
            id=f"{day:032x}",
            at=datetime(2025, 3, 1, 12, tzinfo=UTC) + timedelta(day),
            course=where.name,
            sign=where.sign(name).id,
            mode="practice",
            verdict=verdict,
            score=0.5,
            hints=[] if verdict == "right" else [HINT],
            overruled=overruled,
        )
        replay = new_replay(row.learner_id, row.id, clips["thanks"], clips["thanks"]) if day == 1 else None
        record(database, row, replay)
    assign(database, course, course.lessons[0].id, date(2025, 4, 1))

    learner = TestClient(create_app(Services(library, database, gate)), cookies={"holosign": token})
    learner.put("/api/survey", json={"answers": [4] * 10}).raise_for_status()
    (OUT / "my-data.zip").write_bytes(learner.get("/api/me/export").content)
    shown = ["courses/수어 1", "progress/수어 1", "progress/ksl-basics", "assignments"]
    answers = {path: learner.get(f"/api/{path}").json() for path in shown}
    return {"password": PASSWORD, "token": token, "code": code, "today": str(datetime.now(UTC).date()), **answers}


def main(folder):
    os.environ["HOLOSIGN_HOME"] = str(home := folder / "home")
    library, database = Library(), Database()
    builtin = library.open("ksl-basics")
    clips = {name: builtin.clip(builtin.take(written))[::2] for name, written in WRITTEN.items()}
    course = make_courses(library, clips, folder)
    facts = make_class(library, database, course, clips)
    (OUT / "facts.json").write_text(json.dumps(facts, ensure_ascii=False, indent=1) + "\n", "utf-8")
    export_course(course, OUT / "course.holosign", videos=True)
    shutil.rmtree(library.cache)
    shutil.make_archive(str(OUT / "data-folder"), "zip", home)  # with the database open, as that commit left it


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
