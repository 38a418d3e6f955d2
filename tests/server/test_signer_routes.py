from dataclasses import replace

import numpy as np
import pytest

from holosign.motion.transforms import mirror
from holosign.server.app import create_app
from holosign.server.routes.signer import performance
from holosign.server.services import Caller
from holosign.tutor.replays import keep_replay, new_replay
from holosign.tutor.tables import LOCAL_LEARNER
from tests.avatar.conftest import built_signer, written
from tests.serving import client_of

__all__ = ["built_signer", "written"]

ATTEMPT = "a" * 32


@pytest.fixture
def course(services, written, tmp_path):
    """A left-handed teacher's Z with its video, and a J that may not be mirrored."""
    (tmp_path / "z.mp4").write_bytes(bytes(range(200)))
    with services.library.create("수어 1") as editor:
        editor.add_clip("Z", replace(mirror(written("asl-alphabet", "Z")), dominant=None), tmp_path / "z.mp4")
        editor.add_clip("J", written("asl-alphabet", "J"))
        editor.sign_named("J").mirrorable = False
    return "/api/courses/수어 1/signs"


def hands_that_move(performed):
    return [bool(path) for path in performed["paths"]]


def test_a_sign_is_shown_with_the_learners_hand_whichever_the_teacher_used(client, course):
    right, left = (client.get(f"{course}/Z/performance?hand={hand}").json() for hand in ("right", "left"))
    assert (hands_that_move(right), right["mirrored"]) == ([False, True], True)
    assert (hands_that_move(left), left["mirrored"]) == ([True, False], False)
    assert len(left["bones"]["left_hand"]) == 4 * left["frames"]


def test_a_sign_that_may_not_be_mirrored_is_not(client, course):
    performed = client.get(f"{course}/J/performance?hand=left").json()
    assert (hands_that_move(performed), performed["mirrored"], performed["video"]) == ([False, True], False, None)


def test_the_video_is_served_in_ranges(client, course):
    answer = client.get(client.get(f"{course}/Z/performance").json()["video"], headers={"Range": "bytes=10-19"})
    assert (answer.status_code, answer.content) == (206, bytes(range(10, 20)))


@pytest.mark.parametrize("address", ["J/video", "Q/performance", "Z/performance?take=none"])
def test_what_is_not_there_is_not_found(client, course, address):
    assert client.get(f"{course}/{address}").status_code == 404


def test_only_its_own_learner_is_shown_an_attempt(services, written):
    with services.database.writing() as session:
        keep_replay(
            session, new_replay(LOCAL_LEARNER, ATTEMPT, written("asl-alphabet", "Z"), written("asl-alphabet", "A"))
        )

    def get(caller, address=f"/api/replays/{ATTEMPT}/performances"):
        return client_of(create_app(replace(services, gate=lambda _: caller))).get(address)

    replay = get(Caller(LOCAL_LEARNER, teacher=False)).json()
    assert [hands_that_move(replay[part]) for part in ("attempt", "model")] == [[False, True], [False, False]]
    assert get(Caller("another", teacher=False)).status_code == 404
    assert get(None, "/api/courses/asl-alphabet/signs/A/performance").status_code == 401


def test_a_clip_is_fitted_once_and_a_changed_one_again(written):
    clip = written("asl-alphabet", "B")
    first = performance(clip)
    assert performance(replace(clip, hands=clip.hands.copy()), video="/v").bones is first.bones
    assert performance(replace(clip, hands=clip.hands + np.array([0, 0.05, 0]))).bones != first.bones
