import time

import pytest

from holosign.tutor.classroom import credentials
from tests.courses.samples import sign
from tests.grading.homework import make_course, write_homework
from tests.grading.rosters import CANVAS, WORKSHEET, cells
from tests.server.people import School
from tests.server.test_live import Line
from tests.webcam_frames import frames_of


@pytest.fixture
def school(services, monkeypatch):
    monkeypatch.setattr(credentials, "_SCRYPT_COST", (16, 8, 1))
    return School(services)


@pytest.fixture
def lesson(services):
    return {"course": "c", "lesson": make_course(services.library).lessons[0].id}


def test_a_request_goes_from_the_live_socket_to_the_teacher_and_back(school, lesson):
    teacher, ann = school.teacher(), school.learner("Ann Lee")
    teacher.put("/api/classroom/roster", content=CANVAS).raise_for_status()
    teacher.post("/api/classroom/assignments", json=lesson | {"tries": 1}).raise_for_status()
    [test] = ann.get("/api/assignments").json()
    outcomes = []
    with ann.websocket_connect("ws://127.0.0.1/api/live") as socket:
        line = Line(socket)
        for signed in ("cold", "meet"):
            line.ask(course="c", sign="meet", assignment=test["id"])
            line.show(frames_of(sign(signed)))
            outcomes.append(line.outcome())
    assert outcomes[0]["verdict"] in ("almost", "wrong")
    assert outcomes[1]["text"] == "you have used all your tries for this sign"
    ann.put(f"/api/attempts/{outcomes[0]['id']}/overruled").raise_for_status()
    assert [each["state"] for each in ann.get("/api/assignments").json()[0]["signs"]] == ["open", "requested", "open"]

    [request] = teacher.get("/api/classroom/requests").json()
    address = f"/api/classroom/members/{request['learner']}/attempts/{request['id']}"
    assert teacher.get(f"{address}/performance").json()["frames"] > 0
    teacher.put(f"{address}/review", json={"verdict": "right", "comment": "A variant."}).raise_for_status()
    [test] = ann.get("/api/assignments").json()
    assert (test["done"], test["notes"]) == (1, [{"sign_name": "meet", "passed": True, "comment": "A variant."}])
    assert [row[-1] for row in cells(teacher.get("/api/classroom/roster").content)[2:5]] == ["3", "1", ""]
    assert cells(teacher.get("/api/classroom/gradebook/csv").content)[1] == ["Lee, Ann", "101", "1", "", "started"]


def test_a_bad_roster_leaves_the_last_one_and_names_no_path(school):
    teacher = school.teacher()
    teacher.put("/api/classroom/roster", content=CANVAS)
    assert teacher.put("/api/classroom/roster", content="a,b").json()["detail"].startswith("the file has no header")
    assert len(teacher.get("/api/classroom/gradebook").json()["rows"]) == 3


def test_dropped_files_are_graded_and_can_be_deleted(school, lesson, tmp_path, home):
    teacher = school.teacher()
    address = f"/api/classroom/batches/{teacher.post('/api/classroom/batches', json=lesson).json()['id']}"
    homework = write_homework(tmp_path / "a.npz", "thanks", "love", "cold").read_bytes()
    files = {"Participant_102_assignsubmission_file/a.npz": homework, "w.csv": WORKSHEET, "../a.npz": homework}
    statuses = [teacher.put(f"{address}/uploads", params={"path": k}, content=v).status_code for k, v in files.items()]
    assert statuses == [204, 204, 400]
    teacher.post(f"{address}/start").raise_for_status()
    while (batch := teacher.get("/api/classroom/batches").json()[0])["progress"]:
        time.sleep(0.1)
    assert (batch["problem"], batch["rows"][0]["name"], batch["rows"][0]["score"]) == (None, "José Núñez", 2)
    assert cells(teacher.get(f"{address}/report/roster.csv").content)[2][4] == "13.33"
    assert "José" in teacher.get(f"{address}/report/index.html").text
    assert teacher.get(f"{address}/report/..%2Fbatch.json").status_code == 400
    assert school.learner("Ann").get(f"{address}/report/index.html").status_code == 403
    teacher.delete(address).raise_for_status()
    assert not list((home / "grading").iterdir())


def test_a_server_that_only_this_computer_reaches_invites_nobody(school):
    school.gate.shared = False
    view = school.teacher().get("/api/classroom").json()
    assert (view["address"], view["invitation"], view["joining"]) == (None, None, True)
