import time
from dataclasses import replace

import numpy as np
import pytest

from holosign.courses.imports.publishing import tray_of
from holosign.formats.video import read_frames
from holosign.server.routes.studio_imports import MAX_PART_BYTES
from holosign.tutor.replays import keep_replay, new_replay
from holosign.tutor.tables import LOCAL_LEARNER
from tests.courses.samples import add_signs, names_in, packed, recording, sign, time_shown, write_phone_video

STUDIO = "/api/studio/courses/mine"


@pytest.fixture
def course(services):
    with services.library.create("mine") as editor:
        add_signs(editor, "thanks", "meet")
    return services.library.open("mine")


def seen_by_learners(client):
    return [each["name"] for each in client.get("/api/courses/mine").json()["signs"]]


def test_an_import_that_a_stopped_server_left_is_finished_by_the_next(client, services, course):
    tray, content = tray_of(services.library, "mine"), packed(recording("cold"))
    tray.append(tray.announce("IMG_0001.npz", len(content), 0).id, 0, content)
    deadline = time.monotonic() + 180
    while (upload := client.get(f"{STUDIO}/uploads").json()[0])["state"] == "preparing":
        assert time.monotonic() < deadline
        time.sleep(0.2)
    piece = f"{STUDIO}/uploads/{upload['id']}/pieces/{upload['pieces'][0]['id']}"
    assert client.get(f"{piece}/performance").json()["frames"] > 1
    assert client.patch(piece, json={"name": "a\0b"}).status_code == 400
    client.patch(piece, json={"name": "<script>"})
    assert seen_by_learners(client) == ["thanks", "meet"]
    assert client.post(f"{STUDIO}/uploads/publish", json={}).json()["takes"] == 1
    assert seen_by_learners(client) == ["thanks", "meet", "<script>"]


def test_a_part_past_the_limit_is_refused(client, course):
    [upload] = client.post(f"{STUDIO}/uploads", json=[{"path": "a.mp4", "size": 2**30}]).json()
    part = f"{STUDIO}/uploads/{upload['id']}?offset=0"
    assert client.put(part, content=bytes(MAX_PART_BYTES + 1)).status_code == 413
    assert client.put(part, content=bytes(2**21)).json()["received"] == 2**21


def test_edits_reach_learners_at_once_and_a_deletion_is_undone_in_place(client, course):
    thanks, meet = (each.id for each in course.signs)
    client.post(f"{STUDIO}/lessons", json={"title": "One", "signs": [meet, "unknown", thanks]})
    client.patch(STUDIO, json={"sign_order": [meet, thanks]})
    client.patch(f"{STUDIO}/signs/{meet}", json={"name": "see", "translations": {"ko": "만나다"}, "deleted": True})
    assert seen_by_learners(client) == ["thanks"]
    client.patch(f"{STUDIO}/signs/{meet}", json={"deleted": False})
    shown = client.get("/api/courses/mine").json()
    assert (shown["signs"][0]["translations"], shown["lessons"][0]["signs"]) == ({"ko": "만나다"}, [meet, thanks])


def test_a_change_that_would_spoil_the_course_is_refused(client, services, course):
    sign_url = f"{STUDIO}/signs/{course.sign('meet').id}"
    take_url = f"{sign_url}/takes/{course.take('meet').id}"
    for url, change in [
        (sign_url, {"name": "Thanks"}),
        (sign_url, {"name": " "}),
        (sign_url, {"translations": {"<b>": "x"}}),
        (take_url, {"deleted": True}),
        (take_url, {"trim": [50, 60]}),
        (take_url, {"trim": [0.5, 0.1]}),
        (take_url, {"trim": [0.5, 0.5]}),
        (sign_url, {"only_takes": []}),
        ("/api/studio/courses/ksl-basics", {"title": "Mine"}),
    ]:
        refusal = client.patch(url, json=change)
        assert refusal.status_code == 400, change
        assert "should" not in refusal.json()["detail"]  # as Pydantic would word it
    assert services.library.open("mine") is course


def test_a_trim_can_be_loosened_again(client, services, course):
    url = f"{STUDIO}/signs/{course.sign('meet').id}/takes/{course.take('meet').id}"
    span = client.get(f"{url}/span").json()
    for trim in ([0.1, 0.4], [0.3, 0.7], [span["first"], span["last"]]):
        client.patch(url, json={"trim": trim})
        now = services.library.open("mine")
        assert now.clip(now.take("meet")).duration == pytest.approx(trim[1] - trim[0], abs=0.07)


def test_lost_hands_twins_and_missing_files_are_flagged(client, services, course):
    clip = replace(sign("love"), times=sign("love").times * 2)
    gap = abs(clip.times - clip.times.mean()) < 0.3
    with services.library.edit("mine") as editor:
        editor.add_clip("twin", sign("meet"))
        lost = editor.add_clip("love", replace(clip, hands=np.where(gap[:, None, None, None], np.nan, clip.hands)))
    flags, changed = client.get(f"{STUDIO}/flags").json(), services.library.open("mine")
    assert list(flags["lost_hands"]) == [lost.id]
    assert [[changed.sign(each).name for each in pair] for pair in flags["alike"]] == [["meet", "twin"]]
    changed.path(lost.clip).unlink()
    assert client.get(f"{STUDIO}/flags").json()["unreadable"] == [lost.id]


def test_a_recording_with_its_video_replaces_a_built_in_sign(client, services, tmp_path):
    name = client.post("/api/studio/courses", json={"title": "Mine!", "copy_of": "ksl-basics"}).json()["name"]
    with services.database.writing() as session:
        keep_replay(session, new_replay(LOCAL_LEARNER, "0" * 32, replace(sign("cold"), times=sign("cold").times + 101)))
    query = {"name": "사랑", "replay": "0" * 32, "video_start": 100, "replace": True}
    assert client.post(f"{STUDIO}/recordings", params=query, content=b"no video").status_code == 400
    kept = client.post(
        f"{STUDIO}/recordings", params=query, content=write_phone_video(tmp_path / "a").read_bytes()
    ).json()
    course = services.library.open(name)
    [take] = course.sign("사랑").takes
    original = services.library.open("ksl-basics").sign("사랑")
    assert kept == {"sign": original.id, "take": take.id, "before": [each.id for each in original.takes]}
    assert original.descriptions
    assert not course.sign("사랑").descriptions
    client.patch(f"{STUDIO}/signs/{original.id}", json={"only_takes": kept["before"]})
    assert services.library.open(name).sign("사랑") == original
    first = next(frame for frame in read_frames(course.video(take)) if frame.time >= course.clip(take).times[0] - 0.01)
    assert time_shown(first.pixels) == pytest.approx(101 - 100, abs=0.06)


def test_a_course_is_exported_imported_deleted_and_restored(client, services, course):
    exported = client.get(f"{STUDIO}/archive")
    assert exported.headers["content-disposition"].endswith("mine.holosign")
    assert client.post("/api/studio/archives", content=exported.content[:-30]).status_code == 400
    assert client.post("/api/studio/archives", content=exported.content).json() == {"name": "mine-2"}
    client.delete(f"{STUDIO}-2")
    [deleted] = client.get("/api/studio/courses").json()["deleted"]
    client.post(f"/api/studio/deleted/{deleted['id']}/restore")
    assert names_in(services.library.open("mine-2")) == ["thanks", "meet"]
    assert not list(services.library.scratch().iterdir())


def test_a_deleted_course_comes_back_with_its_id_beside_a_new_one_of_its_title(client, services):
    old = client.post("/api/studio/courses", json={"title": "Week 1"}).json()["name"]
    old_id = services.library.open(old).id
    client.delete(f"/api/studio/courses/{old}")
    new = client.post("/api/studio/courses", json={"title": "Week 1"}).json()["name"]
    assert client.post(f"/api/studio/deleted/{old}/restore").json() == {"name": old}
    assert services.library.open(old).id == old_id != services.library.open(new).id


def test_a_change_in_one_language_leaves_the_others(client, course):
    url = f"{STUDIO}/signs/{course.sign('meet').id}"
    client.patch(url, json={"translations": {"ko": "만나다", "fr": "voir"}, "aliases": {"en": ["see"]}})
    client.patch(url, json={"translations": {"es": "conocer", "fr": ""}, "aliases": {"es": ["ver"]}})
    shown = client.get("/api/courses/mine").json()["signs"][1]
    assert shown["translations"] == {"ko": "만나다", "es": "conocer"}
    assert shown["aliases"] == {"en": ["see"], "es": ["ver"]}


def test_the_studio_is_told_what_an_export_leaves_out(client, course):
    assert client.get(f"{STUDIO}/archive/omissions").json() == []
    course.path(course.take("meet").clip).unlink()
    [omission] = client.get(f"{STUDIO}/archive/omissions").json()
    assert "'meet'" in omission


def test_a_reviewer_approves_a_built_in_sign_and_replaces_it_from_a_file(client):
    review = "/api/studio/courses/ksl-basics/review"
    shown = client.get(review).json()["signs"][0]
    url, given = f"{review}/signs/{shown['id']}", {"reviewer": "Min", "fingerprint": shown["fingerprint"]}
    client.put(url, json=given | {"approved": True, "comment": "Slower, please"})
    learned = client.get("/api/courses/ksl-basics")
    assert learned.json()["signs"][0]["approved_by"] == ["Min"]
    assert "Slower" not in learned.text

    query = {"reviewer": "Jo", "file_name": "../mine.NPZ"}
    assert client.put(f"{url}/take", params=query, content=b"junk").status_code == 400
    assert client.put(f"{url}/take", params=query, content=packed(recording("cold"))).status_code == 200
    learned = client.get("/api/courses/ksl-basics").json()["signs"][0]
    assert (learned["approved_by"], learned["model_written"], learned["descriptions"]) == (["Jo"], False, {})
    assert client.get(f"/api/courses/ksl-basics/signs/{shown['id']}/performance").json()["frames"] > 1
    assert "has been changed" in client.put(url, json=given | {"approved": True}).json()["detail"]
    client.delete(url, params={"reviewer": "Jo"})
    assert client.get("/api/courses/ksl-basics").json()["signs"][0]["approved_by"] == ["Min"]


def test_a_value_that_does_not_fit_is_refused_in_plain_words(client):
    refusal = client.post("/api/studio/courses", json={"title": "x" * 201})
    assert refusal.json()["detail"] == "title: it may have at most 200 characters"
