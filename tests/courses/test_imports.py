import shutil
from types import SimpleNamespace

import numpy as np
import pytest

from holosign.courses.imports import pieces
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
    assert publish(library, "mine") == 1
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
        pieces.join_with_next(changed, changed.pieces[0].id)
        assert len(changed.pieces) == 3
        pieces.split(changed, changed.pieces[0].id)
        changed.pieces[0].name, changed.pieces[1].name = "cold", "love"
        changed.pieces[2].update({"name": "blooper", "skipped": True})
    assert publish(library, "mine", "Week 2") == 2
    course = library.open("mine")
    assert [course.sign(each).name for each in course.lessons[0].signs] == names_in(course)[2:] == ["cold", "love"]
    assert course.recogniser().recognize(sign("love")).candidates[0].sign == "love"
    with tray.changing(found.id) as changed:
        assert [piece.name for piece in changed.pieces] == ["blooper", ""]
        changed.pieces[1].name = "thanks"
    assert (publish(library, "mine"), tray.uploads()) == (1, [])


def test_each_bad_file_has_its_cause_and_the_others_go_on(tray):
    files = {"a.npz": b"junk", "b.npz": packed(nobody(1)), "c.docx": b"x", "d.mp4": b"", "e.npz": packed(sign("cold"))}
    errors = [upload(tray, path, content).error for path, content in files.items()]
    assert errors[0]
    assert [error and error[:13] for error in errors[1:]] == ["no hands were", "files of this", "it is empty", None]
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
    assert publish(library, "mine") == 1
