import shutil
from types import SimpleNamespace

import numpy as np
import pytest

from holosign.courses.imports import cutting, pieces
from holosign.courses.imports.preparing import prepare_waiting
from holosign.courses.imports.publishing import publish, tray_of
from holosign.errors import HolosignError
from holosign.motion.clip import RIGHT
from tests.courses.samples import names_in, nobody, packed, recording, sign
from tests.devices.motions import POINTING, hand


@pytest.fixture
def tray(library, course, monkeypatch):
    monkeypatch.setenv("HOLOSIGN_WORKER", "1")  # prepare in this process
    return tray_of(library, "mine")


def upload(tray, path, content):
    announced = tray.announce(path, len(content), 0)
    tray.append(announced.id, 0, content)
    prepare_waiting(tray)
    return tray.upload(announced.id)


@pytest.mark.parametrize(
    ("path", "name"),
    [
        *((path, "") for path in ("IMG_4821.MOV", "IMG_E4821 (1).MOV", "PXL_20240101_101112345.mp4", "GX010042.MP4")),
        *((path, "") for path in ("DCIM/100APPLE/x.mov", "KakaoTalk_Video_2024-01-01.mp4", "1000012345.mp4")),
        *((f"{name}.mp4", name) for name in ("book", "7", "1000", "C", "video", "window", "movie", "사랑")),
        ("book (2).mp4", "book"),
        ("book/IMG_4821.MOV", "book"),
    ],
)
def test_a_name_is_suggested_unless_a_camera_made_it_up(path, name):
    assert pieces.suggested_name(path) == name


def test_an_interrupted_upload_goes_on_where_it_stopped(library, tray):
    content = packed(recording("cold"))
    first = tray.announce("cold.npz", len(content), 5)
    tray.append(first.id, 0, content[:100])
    tray.append(first.id, 0, content[:100])  # sent again, after its answer was lost
    later = tray_of(library, "mine")
    again = later.announce("cold.npz", len(content), 5)
    assert (again.id, later.received(again), later.state(again)) == (first.id, 100, "uploading")
    later.append(again.id, 100, content[100:])
    prepare_waiting(later)
    assert publish(library, "mine").takes == 1
    assert not later.uploads()


def test_the_wait_before_and_after_a_sign_is_trimmed_off(library, tray):
    found = upload(tray, "cold.npz", packed(recording("cold")))
    assert not tray.source(found).exists()
    publish(library, "mine")
    course = library.open("mine")
    assert course.clip(course.take("cold")).duration == pytest.approx(sign("cold").duration, abs=0.4)
    assert course.clip(course.take("cold"), trimmed=False).duration > sign("cold").duration + 2


@pytest.mark.parametrize("reach", [0.6, 1.5])
def test_so_is_the_reach_for_the_record_button(reach):
    clip = recording("cold", rest=reach + 0.8)
    for since in (clip.times - clip.times[0], clip.times[-1] - clip.times):
        for frame in np.flatnonzero(since < reach):
            away = since[frame] / reach
            clip.hands[frame, RIGHT] = hand(RIGHT, POINTING, (-0.1, 0.1 - 0.6 * away**2, 0.6 - 0.4 * away))
    [piece] = pieces.first_pieces(pieces.found_in(clip), clip.duration, "cold")
    assert piece.start > reach
    assert piece.end < clip.times[-1] - reach


def test_a_sign_made_as_low_as_hands_rest_is_offered_as_left_out():
    clip = recording("cold", "cold", "cold")
    clip.hands[len(clip) * 2 // 5 : len(clip) * 3 // 5, ..., 1] -= 0.5
    found = pieces.first_pieces(pieces.found_in(clip), clip.duration, "")
    assert [piece.skipped for piece in found] == [False, True, False]


def test_a_long_recording_is_split_and_only_its_named_pieces_are_published(library, tray):
    found = upload(tray, "IMG_0001.npz", packed(recording("cold", "love", "meet", "thanks")))
    assert [piece.name for piece in found.pieces] == [""] * 4
    with tray.changing(found.id) as changed:
        cutting.join_with_next(changed, changed.pieces[0].id)
        assert len(changed.pieces) == 3
        cutting.split(changed, changed.pieces[0].id)
        changed.pieces[0].name, changed.pieces[1].name = "cold", "love"
        changed.pieces[2].update({"name": "blooper", "skipped": True})
    assert publish(library, "mine", "Week 2").takes == 2
    course = library.open("mine")
    assert [course.sign(each).name for each in course.lessons[0].signs] == names_in(course)[2:] == ["cold", "love"]
    assert course.recogniser().recognize(sign("love")).candidates[0].sign == "love"
    with tray.changing(found.id) as changed:
        assert [piece.name for piece in changed.pieces if not piece.published] == ["blooper", ""]
        changed.pieces[3].name = "thanks"
    assert publish(library, "mine").takes == 1
    assert [piece.name for piece in tray.upload(found.id).pieces if not piece.published] == ["blooper"]


def test_a_join_or_a_cut_never_reaches_into_a_published_sign(library, tray):
    clip = recording("cold", "love", "meet")
    found = upload(tray, "IMG_0001.npz", packed(clip))
    with tray.changing(found.id) as changed:
        changed.pieces[1].name = "love"
    publish(library, "mine")
    found = tray.upload(found.id)
    first, published, _ = found.pieces
    with pytest.raises(HolosignError, match="'love', is published"):
        cutting.join_with_next(found, first.id)
    with pytest.raises(HolosignError, match="overlap"):
        cutting.move(found, clip, first.id, first.start, published.start + 0.1)


def test_cuts_are_placed_moved_and_removed(tray):
    clip = recording("cold", "love", "meet")
    found = upload(tray, "IMG_0001.npz", packed(clip))
    first, second, third = (piece.model_copy() for piece in found.pieces)
    cutting.remove(found, second.id)
    cutting.add(found, clip, second.start, second.end)
    cutting.move(found, clip, first.id, first.start - 1, first.end + 1)
    cutting.join_with_next(found, found.pieces[1].id)
    cutting.cut(found, clip, found.pieces[1].id, third.start - 0.5)
    spans = [(first.start - 1, first.end + 1), (second.start, third.start - 0.5), (third.start - 0.5, third.end)]
    assert [(piece.start, piece.end) for piece in found.pieces] == spans
    with pytest.raises(HolosignError, match="hands are seen"):
        cutting.add(found, clip, 0, 0.5)


def drop(tray, table, **files):
    """As the client sends a folder."""
    for path, content in {"metadata.csv": f"file_name,label,lesson\n{table}".encode(), **files}.items():
        path = path if "." in path else f"{path}.npz"
        tray.append(tray.announce(path, len(content), 0).id, 0, content)
    prepare_waiting(tray)


def lessons_of(course):
    return {lesson.title: [course.sign(each).name for each in lesson.signs] for lesson in course.lessons}


def test_a_folder_dropped_again_keeps_her_edits_and_takes_up_corrections(library, tray):
    files = {"a": packed(recording("cold")), "b": packed(recording("love"))}
    drop(tray, "a.npz,cold,One\nb.npz,lvoe,One", **files)
    publish(library, "mine")
    with library.edit("mine") as editor:
        editor.rename(cold := editor.sign_named("cold"), "chilly")
        cold.takes[0].set_trim(2.2, 2.8)
    before = library.open("mine")
    drop(tray, "a.npz,cold,One\nb.npz,love,Two", **files)
    assert publish(library, "mine").takes == 0
    course = library.open("mine")
    assert lessons_of(course) == {"One": ["chilly"], "Two": ["love"]}
    assert course.sign("chilly") == before.sign("chilly")
    assert course.sign("love").id == before.sign("lvoe").id
    assert not tray.uploads()


def test_a_corrected_table_renames_what_waits_but_not_what_she_typed(library, tray):
    drop(tray, "a.npz,clod,One\nb.npz,lvoe,One", a=packed(sign("cold")), b=packed(sign("love")))
    with tray.changing(tray.uploads()[2].id) as changed:
        changed.pieces[0].name = "adore"
    drop(tray, "a.npz,cold,Two\nb.npz,love,Two")
    publish(library, "mine")
    assert lessons_of(library.open("mine")) == {"Two": ["cold", "adore"]}


def test_swapped_labels_are_corrected(library, tray):
    files = {"a": packed(sign("cold")), "b": packed(sign("love"))}
    for table in ("a.npz,love,One\nb.npz,cold,One", "a.npz,cold,One\nb.npz,love,One"):
        drop(tray, table, **files)
        publish(library, "mine")
    course = library.open("mine")
    assert [course.take(name).origin.path for name in ("cold", "love")] == ["a.npz", "b.npz"]


def test_a_file_replaces_a_sign(library, course, tray):
    content = packed(sign("cold"))
    tray.append(tray.announce("IMG_0001.npz", len(content), 0, "meet", replaces=True).id, 0, content)
    prepare_waiting(tray)
    assert publish(library, "mine").replaced == {course.sign("meet").id: [course.take("meet").id]}
    assert [take.origin.path for take in library.open("mine").sign("meet").takes] == ["IMG_0001.npz"]


def test_each_bad_file_has_its_cause_and_the_others_go_on(tray):
    files = {"a.npz": b"junk", "b.npz": packed(nobody(1)), "c.docx": b"x", "d.mp4": b"", "e.npz": packed(sign("cold"))}
    errors = [upload(tray, path, content).error for path, content in files.items()]
    assert errors[0]
    assert [error and error[:13] for error in errors[1:]] == ["no hands were", "files of this", "it is empty", None]
    assert {each.code for each in tray.uploads()} >= {"no-hands", "file-type", "file-empty"}
    assert not list(tray.folder.glob("*/source*"))


def test_a_table_among_the_files_names_them(library, tray):
    upload(tray, "Metadata.CSV", "\ufeffFile Name;Label;Variant\r\nclips\\IMG_0001.npz;춥다;Seoul\r\n".encode())
    upload(tray, "clips/IMG_0001.npz", packed(sign("cold")))
    publish(library, "mine")
    assert library.open("mine").take("춥다").variant == "Seoul"
    assert not tray.uploads()


def test_a_files_name_is_never_a_path(tray, tmp_path):
    upload(tray, "../../../../escaped.npz", packed(sign("cold")))
    assert not list(tmp_path.rglob("escaped*"))
    with pytest.raises(HolosignError):
        tray.discard("..")


def test_too_much_is_refused_before_it_is_written(tray, monkeypatch):
    assert "larger than the limit" in tray.announce("huge.mp4", 2**40, 0).error
    small = tray.announce("small.mp4", 10, 0)
    with pytest.raises(HolosignError, match="longer than was announced"):
        tray.append(small.id, 0, bytes(11))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(HolosignError, match="no room"):
        tray.append(small.id, 0, bytes(10))
    assert tray.received(small) == 0


def test_an_import_goes_to_the_bin_with_its_course_and_comes_back(library, tray):
    upload(tray, "cold.npz", packed(sign("cold")))
    library.delete("mine")
    assert not tray.uploads()
    library.restore("mine")
    assert publish(library, "mine").takes == 1
