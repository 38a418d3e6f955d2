from contextlib import closing

from holosign.courses import Library
from holosign.server.services import Services
from holosign.tutor.database import Database
from tests.courses.samples import KOREAN, sign
from tests.postgres import empty_database
from tests.server.people import School
from tests.server.test_live import Line
from tests.webcam_frames import frames_of


def test_two_servers_on_one_database_and_one_course_folder_serve_one_class():
    with empty_database() as url, closing(Database(url)) as one, closing(Database(url)) as other:
        first, second = (School(Services(Library(), database)) for database in (one, other))
        teacher, learner = first.teacher(), second.stranger()
        learner.cookies = dict(first.learner("Ann").cookies)
        teacher.post("/api/studio/courses", json={"title": "mine", "copy_of": "ksl-basics"})
        [meet] = [
            each["id"] for each in learner.get("/api/courses/mine").json()["signs"] if each["name"] == KOREAN["meet"]
        ]

        with learner.websocket_connect("/api/live") as socket:
            line = Line(socket)
            for name in ("meet", "see"):
                teacher.patch(f"/api/studio/courses/mine/signs/{meet}", json={"name": name})
                line.ask(course="mine", sign=name)
                line.show(frames_of(sign("meet")))
                assert line.outcome()["verdict"] != "wrong"

        [row] = teacher.get("/api/classroom/reports/mine").json()
        assert (row["sign_name"], row["attempts"]) == ("see", 2)
        teacher.delete(f"/api/classroom/members/{row['learner']}")
        assert learner.get("/api/me").status_code == 401
