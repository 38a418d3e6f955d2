import numpy as np
import pytest
from scipy.signal import find_peaks

from holosign.motion.body import BodyPoint
from holosign.motion.clip import LEFT, RIGHT
from holosign.motion.face import FACE_SHAPES
from holosign.motion.hand import palm_centres, palm_frames
from holosign.motion.transforms import mirror
from holosign.notation import NotationError, compile_text
from holosign.notation.arms import FOREARM, UPPER_ARM
from holosign.notation.motions import MOTIONS
from holosign.notation.places import BODY_PLACES
from tests.notation.overlap import PASSING_THROUGH, TOUCHING, between_hands, from_body

FLAT = "shape flat, palm down, fingers forward"
POINT = "shape point, palm down, fingers inward"


def wrist_path(text):
    return compile_text(text).hands[:, RIGHT, 0]


def test_a_still_sign_is_held_and_its_unused_hand_is_missing():
    clip = compile_text(f"right: {FLAT}")
    assert clip.duration == pytest.approx(0.6)
    assert np.ptp(clip.hands[:, RIGHT], axis=0).max() == 0
    assert np.isnan(clip.hands[:, LEFT]).all()
    assert (clip.dominant, clip.face, clip.observed.depth) == ("right", None, True)


@pytest.mark.parametrize(
    ("side", "directions", "palm", "fingers"),
    [
        (RIGHT, "palm forward, fingers up", (0, 0, 1), (0, 1, 0)),
        (RIGHT, "palm inward, fingers forward", (1, 0, 0), (0, 0, 1)),
        (LEFT, "palm inward, fingers forward", (-1, 0, 0), (0, 0, 1)),
        (LEFT, "palm back, fingers right", (0, 0, -1), (-1, 0, 0)),
        (RIGHT, "palm down, fingers forward and up", (0, -0.707, 0.707), (0, 0.707, 0.707)),
    ],
)
def test_palm_and_fingers_face_as_written(side, directions, palm, fingers):
    frame = palm_frames(compile_text(f"{('left', 'right')[side]}: shape B, {directions}").hands)[0, side]
    np.testing.assert_allclose(frame[:, 1:].T, [fingers, palm], atol=0.01)


def test_a_right_hand_with_the_palm_forward_has_its_thumb_inward():
    hand = compile_text("right: shape L, palm forward, fingers up").hands[0, RIGHT]
    assert hand[0, 0] < 0
    assert hand[4, 0] > hand[0, 0] + 0.05


@pytest.mark.parametrize("motion", [kind.example.replace("left", "inward") for kind in MOTIONS.values()])
def test_both_hands_move_as_mirror_images(motion):
    clip = compile_text(f"both: {FLAT}, 8 cm outward\nthen both: palm inward, 9 cm up, arcs outward, {motion}")
    np.testing.assert_allclose(mirror(clip).hands, clip.hands, atol=1e-5)
    np.testing.assert_allclose(mirror(clip).body, clip.body, atol=1e-5)


def test_fingers_can_be_changed_one_by_one():
    built = compile_text(
        "right: shape fist, index and middle straight, ring little tucked, thumb out, spread, " + POINT[13:]
    )
    np.testing.assert_allclose(built.hands, compile_text("right: shape 3, " + POINT[13:]).hands)


@pytest.mark.parametrize("place", BODY_PLACES)
def test_a_fingertip_reaches_each_place_on_the_body(place):
    fingers = "inward" if place in ("top of head", "temple", "ear", "jaw") else "back"
    clip = compile_text(f"right: shape G, palm down, fingers {fingers}, index tip touches {place}")
    assert np.linalg.norm(clip.hands[0, RIGHT, 8] - BODY_PLACES[place][0]) < 0.02
    assert 0 < from_body(clip)[0] < 0.02


def test_opposite_is_across_the_body():
    own, opposite = (wrist_path(f"right: {POINT}, index tip near {side}shoulder")[0] for side in ("", "opposite "))
    assert opposite[0] - own[0] == pytest.approx(0.32, abs=0.02)


@pytest.mark.parametrize(("finger", "tip"), [("thumb", 4), ("index", 8), ("middle", 12), ("ring", 16), ("little", 20)])
def test_a_fingertip_touches_the_named_finger_of_the_other_hand(finger, tip):
    text = f"left: shape 5, palm back, fingers inward\nright: {POINT}, index tip touches other {finger} tip"
    left, right = compile_text(text).hands[0]
    distances = np.linalg.norm(left - right[8], axis=-1)
    assert distances.argmin() == tip
    assert PASSING_THROUGH < distances[tip] < 0.02


def test_a_hand_can_rest_on_the_other_forearm():
    clip = compile_text(
        f"left: shape S, palm down, fingers inward, before chest\nright: {POINT}, index pad touches other forearm"
    )
    middle = clip.body[0, [BodyPoint.LEFT_ELBOW, BodyPoint.LEFT_WRIST]].mean(0)
    assert np.linalg.norm(clip.hands[0, RIGHT, 7] - middle) < 0.05


@pytest.mark.parametrize(("count", "times"), [("once", 1), ("twice", 2), ("4 times", 4)])
def test_taps_touch_as_often_as_written(count, times):
    left = "left: shape flat, palm up, fingers inward, before chest"
    apart = between_hands(
        compile_text(f"{left}\nright: shape point, palm back, fingers down, index tip touches other palm, taps {count}")
    )
    assert (np.diff((apart < TOUCHING).astype(int)) == 1).sum() == times
    assert apart[-1] < TOUCHING


def test_a_move_goes_its_distance_and_starts_and_ends_gently():
    path = wrist_path(f"right: {FLAT}\nthen right: 20 cm up")
    np.testing.assert_allclose(path[-1] - path[0], [0, 0.2, 0], atol=1e-5)
    speeds = np.diff(path[:, 1])
    speeds = speeds[speeds > 0]
    assert max(speeds[0], speeds[-1]) < speeds.max() / 5
    assert 0.3 < len(speeds) / 30 < 0.6


def test_pace_and_holding_change_the_time():
    durations = [
        compile_text(f"right: {FLAT}\nthen right: 20 cm up, {how}").duration
        for how in ("quickly", "", "slowly", "slowly, holds")
    ]
    assert (np.diff(durations) > 0.1).all()


def test_an_arc_leaves_the_straight_line():
    path = wrist_path(f"right: {FLAT}\nthen right: 20 cm left, arcs up")
    assert path[:, 1].max() - path[0, 1] == pytest.approx(0.07, abs=0.005)


def test_repeat_goes_back_over_the_same_path():
    height = wrist_path(f"right: {FLAT}\nthen right: 10 cm up\nrepeat: 3 times\nthen right: 20 cm down")[:, 1]
    np.testing.assert_allclose(height[find_peaks(height)[0]] - height[0], [0.1] * 3, atol=1e-5)


def test_a_circle_is_round_and_goes_the_written_way():
    path = wrist_path(f"right: {FLAT}, circles up then left 10 cm once")
    centre = (path.max(0) + path.min(0)) / 2
    np.testing.assert_allclose(np.linalg.norm(path - centre, axis=-1), 0.05, atol=0.002)
    assert path[:, 1].argmax() < path[:, 0].argmax() < path[:, 1].argmin()


def test_alternating_hands_go_opposite_ways():
    heights = palm_centres(compile_text(f"both: {FLAT}, shakes up, alternately").hands)[..., 1]
    assert np.corrcoef(heights.T)[0, 1] < -0.99


@pytest.mark.parametrize(("hand", "inward"), [("right", 1), ("left", -1)])
def test_a_hand_turns_over_the_way_that_a_forearm_can(hand, inward):
    clip = compile_text(f"{hand}: {FLAT}\nthen {hand}: palm up")
    palms = palm_frames(clip.hands)[:, clip.seen[0].argmax(), :, 2]
    assert palms[-1, 1] == pytest.approx(1, abs=0.01)
    assert (palms[:, 0] * inward).min() > -0.01
    assert (palms[:, 0] * inward).max() > 0.9


def test_a_hand_goes_round_the_other_and_round_the_head():
    crossing = compile_text(
        f"left: {FLAT}, before chest\nright: {FLAT}, before chest, 20 cm right\nthen right: 35 cm left"
    )
    assert between_hands(crossing).min() > PASSING_THROUGH
    ear_to_ear = compile_text(f"right: {POINT}, index tip near ear\nthen right: palm near opposite ear")
    assert from_body(ear_to_ear).min() > 0


def test_arms_keep_their_length_and_elbows_hang_low_outside_the_trunk():
    body = compile_text(
        "right: shape 5, palm inward, fingers up, thumb tip touches forehead\nthen right: before stomach"
    ).body
    shoulder, elbow, wrist = (body[:, BodyPoint[f"RIGHT_{name}"]] for name in ("SHOULDER", "ELBOW", "WRIST"))
    np.testing.assert_allclose(np.linalg.norm(elbow - shoulder, axis=-1), UPPER_ARM, atol=1e-4)
    np.testing.assert_allclose(np.linalg.norm(elbow - wrist, axis=-1), FOREARM, atol=1e-4)
    assert (elbow[:, 1] < 0).all()
    assert (np.hypot(elbow[:, 0], elbow[:, 2]) > 0.16).all()


def test_the_face_changes_smoothly_with_its_step():
    smile = compile_text(f"right: {FLAT}\nthen right: 9 cm up\nface: smile").face[
        :, FACE_SHAPES.index("mouthSmileLeft")
    ]
    assert (smile[0], smile[-1]) == (0, pytest.approx(0.6))
    assert np.diff(smile).max() < 0.1


def test_a_hand_that_joins_later_waits_in_its_first_pose():
    clip = compile_text(f"right: {FLAT}\nthen left: {FLAT}")
    assert clip.seen.all()
    assert np.ptp(clip.hands[:, LEFT], axis=0).max() < 1e-6


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("right: shape flat", "line 1: the right hand's first line needs a shape and two directions"),
        ("right: shape flat, palm up, fingers up", "line 1: palm and fingers lie along one line"),
        (f"right: {FLAT}, touches other palm", "line 1: there is no other hand yet"),
        (f"left: {FLAT}\nright: {FLAT}, near chin, touches other palm", "line 2: a hand goes to the body or"),
        (f"right: {FLAT}\nthen right: 60 cm forward", r"line 2: the right hand is \d+ cm out of the arm's reach"),
        (f"right: {FLAT}, shakes forward 80 cm", "line 1: .* out of the arm's reach"),
        ("", "line 1: no hand is described"),
        ("sign: a", "line 1: 'sign' is not a line of a variant"),
    ],
)
def test_an_impossible_sign_is_reported_with_its_line(text, message):
    with pytest.raises(NotationError, match=message):
        compile_text(text)


def test_a_movement_on_the_way_is_made_while_the_hand_travels():
    def heights_while_shaking(ending):
        text = f"right: shape 5, palm forward, fingers up\nthen right: 20 cm up, shakes left 3 times {ending}"
        wrist = compile_text(text).hands[:, 1, 0]
        return np.ptp(wrist[wrist[:, 0] > wrist[0, 0] + 0.02, 1])

    assert heights_while_shaking("on the way") > 0.15
    assert heights_while_shaking("") < 0.01


@pytest.mark.parametrize(
    ("place", "along", "side"),
    [("forearm", 0.45, 1), ("forearm underside", 0.45, -1), ("elbow tip", 1, -1), ("upper arm", 1.5, 0)],
)
def test_a_hand_reaches_each_place_on_the_other_arm(place, along, side):
    clip = compile_text(
        "left: shape fist, palm down, fingers inward, before chest\n"
        f"right: shape point, palm back, fingers inward, index tip touches other {place}"
    )
    wrist, elbow, shoulder = clip.body[0, [11, 9, 7]]
    offset = clip.hands[0, 1, 8] - (elbow + abs(along - 1) * ((wrist if along < 1 else shoulder) - elbow))
    assert np.linalg.norm(offset) < 0.08
    assert side * offset[1] >= 0


@pytest.mark.parametrize("place", ["temple", "ear", "top of head"])
def test_the_elbow_of_a_raised_arm_stays_before_the_back(place):
    clip = compile_text(f"right: shape Y, palm forward and down, fingers up and forward, thumb tip touches {place}")
    assert clip.body[0, BodyPoint.RIGHT_ELBOW, 2] > -0.06
