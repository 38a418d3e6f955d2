from dataclasses import replace
from statistics import mean

import numpy as np
import pytest

from benchmarks.devices import controller_top1, letter_top1, missed_letters
from holosign.courses import Library
from holosign.motion.hand import FINGERS
from holosign.motion.transforms import as_filmed
from holosign.recognition.recogniser import Recogniser
from holosign.recognition.results import Example
from holosign.sensors.leap import LeapFrame, LeapStream
from holosign.sensors.webxr import HeadsetFrame, HeadsetStream
from tests.devices.headset_frames import Stance, headset_frames
from tests.devices.leap_frames import leap_frames
from tests.devices.motions import from_rest

WORDS = ("hello", "please", "thank you", "mother", "book", "yes")


def by_leap(clip):
    return LeapStream().push(LeapFrame(**frame) for frame in leap_frames(clip))


def by_headset(clip, controllers=False):
    frames = headset_frames(from_rest(clip), Stance((1, 1.5, 2), heading=-1), controllers)
    return HeadsetStream().push(HeadsetFrame(**frame) for frame in frames)


def by_controllers(clip):
    return by_headset(clip, controllers=True)


def written(name):
    course = Library().open("asl-words")
    return course.clip(course.take(name))


@pytest.mark.parametrize(
    ("teacher", "learner"),
    [
        (as_filmed, by_leap),
        (as_filmed, by_headset),
        (as_filmed, by_controllers),
        (by_leap, as_filmed),
        (by_headset, as_filmed),
    ],
)
def test_signs_taught_with_one_sensor_are_learned_with_another(teacher, learner):
    clips = {word: written(word) for word in WORDS}
    recogniser = Recogniser([Example(word, teacher(clip)) for word, clip in clips.items()])
    for word, clip in clips.items():
        attempt = learner(clip)
        assert recogniser.recognize(attempt).candidates[0].sign == word
        assert (word, recogniser.check(attempt, word).verdict) == (word, "right")


def test_what_a_sensor_cannot_see_is_not_judged():
    mother = written("mother")
    recogniser = Recogniser([Example("mother", mother)])
    misplaced = replace(mother, hands=mother.hands + np.array([0.2, -0.25, 0]))
    crumpled = replace(mother, hands=mother.hands.copy())
    for base, *others in FINGERS.values():
        crumpled.hands[:, :, others] = mother.hands[:, :, [base]]
    for faulty, blind in ((misplaced, by_leap), (crumpled, by_controllers)):
        assert recogniser.check(blind(faulty), "mother").verdict == "right"
        assert recogniser.check(by_headset(faulty), "mother").verdict != "right"


def test_real_quest_letters_are_recognised_by_handshape(data):
    missed = missed_letters(data / "devices")
    assert letter_top1(missed) >= 0.8, missed


def test_one_real_controller_take_of_each_word_tells_the_rest_apart(data):
    shares = controller_top1(data / "devices")
    assert len(shares) == 16 * 14
    assert mean(shares) >= 0.95
