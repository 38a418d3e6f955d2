import shutil
from datetime import timedelta

import pytest
from sqlalchemy import select

from holosign.tutor.attempts import record
from holosign.tutor.tables import SurveyResponse, now
from tests.server.people import School
from tests.tutor.records import START, add_learner, attempt

COURSE = "ksl-basics"
ATTEMPT = "a" * 32


@pytest.fixture
def signs(client):
    return [sign["id"] for sign in client.get(f"/api/courses/{COURSE}").json()["signs"]]


def progress(client, **query):
    return client.get(f"/api/progress/{COURSE}", params=query).json()


def test_a_lesson_names_its_unit_where_the_course_has_units(client):
    words, digits = (client.get(f"/api/courses/{name}").json()["lessons"] for name in ("asl-words", "asl-digits"))
    assert words[0]["unit"]["titles"] == {"en": "Family and people", "ko": "가족과 사람들"}
    assert len({lesson["unit"]["title"] for lesson in words}) == 18
    assert {lesson["unit"] for lesson in digits} == {None}


def test_built_in_courses_are_marked_as_model_written(client):
    assert {course["model_written"] for course in client.get("/api/courses").json()} == {True}


def test_yesterdays_refusal_is_due_with_its_fault_until_it_is_overruled(client, services, signs):
    yesterday = (now() - START) / timedelta(1) - 1
    record(services.database, attempt("wrong", yesterday, "thumb-in", id=ATTEMPT, course=COURSE, sign=signs[0]))
    shown = progress(client, language="ko")
    assert (shown["due"], shown["streak"], shown["week"][-2:]) == ([signs[0]], 1, [True, False])
    [fault] = shown["faults"]
    assert "엄지" in fault["text"]
    assert (fault["code"], fault["hand"], fault["signs"]) == ("thumb-in", "right", [signs[0]])

    assert client.put(f"/api/attempts/{ATTEMPT}/overruled").status_code == 204
    shown = progress(client)
    assert (shown["due"], shown["faults"], shown["signs"][signs[0]]["stage"]) == ([], [], "copied")


def test_other_learners_and_deleted_signs_are_left_out(client, services, signs):
    mina = add_learner(services.database, "mina")
    record(services.database, attempt(learner_id=mina, course=COURSE, sign=signs[0]))
    record(services.database, attempt(course=COURSE, sign="deleted"))
    assert progress(client)["signs"] == {}


def test_a_quiz_answer_sent_twice_counts_once(client, signs):
    for _ in range(2):
        client.put(f"/api/attempts/{ATTEMPT}", json={"course": COURSE, "sign": signs[0], "outcome": "read"})
    shown = progress(client)
    assert (shown["quiz_right"], shown["quiz_answers"], shown["signs"]) == (1, 1, {})


def test_a_misread_sign_is_offered_again_as_a_look_alike_and_spelling_is_counted(client, services, signs):
    misread = {"course": COURSE, "sign": signs[0], "outcome": "misread", "instead": signs[-1]}
    client.put(f"/api/attempts/{ATTEMPT}", json=misread)
    record(services.database, attempt(course=COURSE, sign=signs[2], mode="spelling"))
    shown = progress(client)
    assert shown["confusions"] == [{"sign": signs[0], "other": signs[-1], "times": 1}]
    assert (shown["spelled_right"], shown["spelled_letters"], shown["taught"]) == (1, 1, [signs[0], signs[2]])
    offered = client.get(f"/api/progress/{COURSE}/look-alikes/{signs[0]}").json()
    assert offered[0] == signs[-1]
    assert signs[0] not in offered


def test_the_fists_of_the_alphabet_look_alike(client, services):
    course = services.library.open("asl-alphabet")
    offered = client.get(f"/api/progress/asl-alphabet/look-alikes/{course.sign('S').id}").json()
    assert {course.sign(each).name for each in offered[:3]} == {"M", "N", "T"}


def test_a_lesson_goes_on_where_it_stopped(client, services):
    lesson = progress(client)["next_lesson"]
    whole = client.get(f"/api/progress/{COURSE}/lessons/{lesson}").json()
    record(services.database, attempt(course=COURSE, sign=whole["steps"][0]["sign"]))
    assert client.get(f"/api/progress/{COURSE}/lessons/{lesson}").json() == {"done": 1, "steps": whole["steps"][1:]}
    assert client.get(f"/api/progress/{COURSE}/lessons/gone").status_code == 404


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../../passwd", "", "Asia", "a\0"])
def test_an_unknown_time_zone_is_named(client, zone):
    assert "time zone" in progress(client, zone=zone)["detail"]


def test_a_second_survey_replaces_the_first_and_a_bad_one_does_not(client, services):
    for answers, status in [([3] * 10, 204), ([4] * 10, 204), ([6] * 10, 400), ([5] * 9, 400)]:
        assert client.put("/api/survey", json={"answers": answers}).status_code == status
    with services.database.reading() as session:
        assert session.scalars(select(SurveyResponse.answers)).all() == [[4] * 10]


@pytest.mark.parametrize("change", [{"code": "from-the-future"}, {"aspect": "mouthing"}])
def test_a_hint_that_this_release_does_not_know_is_passed_over(services, signs, change):
    school = School(services)
    learner, teacher = school.learner("Ann"), school.teacher()
    [ann] = school.gate.accounts.members()
    made = attempt("wrong", fault="thumb-in", learner_id=ann.id, course=COURSE, sign=signs[0])
    made.hints[0] |= change
    record(services.database, made)
    assert (progress(learner)["signs"][signs[0]]["attempts"], progress(learner)["faults"]) == (1, [])
    assert [row["fault"] for row in teacher.get(f"/api/classroom/reports/{COURSE}").json()] == [None]
    assert teacher.get(f"/api/classroom/reports/{COURSE}/csv").status_code == 200


def test_progress_and_assignments_follow_a_renamed_folder_and_not_a_copy_or_a_namesake(services, signs):
    library, school = services.library, School(services)
    learner, teacher = school.learner("Ann"), school.teacher()
    [ann] = school.gate.accounts.members()
    record(services.database, attempt(learner_id=ann.id, course=library.copy(COURSE, "mine").id, sign=signs[0]))
    teacher.post("/api/classroom/assignments", json={"course": "mine"})

    (library.folder / "mine").rename(library.folder / "수어 1")
    library.copy(COURSE, "mine")
    shutil.copytree(library.folder / "수어 1", library.folder / "a copy", copy_function=shutil.copy)
    learner.put(f"/api/attempts/{ATTEMPT}", json={"course": "수어 1", "sign": signs[1], "outcome": "forgot"})

    tried = {name: list(learner.get(f"/api/progress/{name}").json()["signs"]) for name in ("a copy", "mine", "수어 1")}
    assert tried == {"a copy": [], "mine": [], "수어 1": signs[:2]}
    assert [(each["course"], each["done"]) for each in learner.get("/api/assignments").json()] == [("수어 1", 1)]
    assert len(teacher.get("/api/classroom/reports/수어 1").json()) == 2
    assert teacher.get("/api/classroom").json()["active_course"] == "수어 1"
