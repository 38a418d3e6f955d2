"""A learner in a Quest, emulated by `iwer`, who reads the panel, points at it and signs."""

import json
import re
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from holosign.motion.clip import LEFT, RIGHT, SIDES
from holosign.motion.grip import grips_from_hands
from tests.devices.headset_frames import Stance, headset_frame, webxr_joints
from tests.devices.motions import AT_REST, RELAXED, both, from_rest, hand
from tests.needs import lacking

IWER = Path(__file__).parents[2] / "web/node_modules/iwer/build/iwer.min.js"
RATE = 30
TO_THE_FLOOR = Rotation.from_euler("x", -np.pi / 2)
# Away from the room's origin and turned, so that nothing works only because the two coincide.
STANCE = Stance((0.6, 1.3, -0.4), heading=2.0)


class Quest:
    def __init__(self, page, controllers=False, passthrough=True):
        """Call it before the page loads."""
        if not IWER.is_file():
            lacking("iwer is not installed: run npm ci in web/")
        self.page, self.controllers = page, controllers
        driver = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").rstrip(";\n")
        page.add_init_script(f"{IWER.read_text(encoding='utf-8')}\n;({driver})({json.dumps(passthrough)});")

    def put_on(self):
        head = headset_frame(both(), 0, STANCE)["head"]
        self._grip_offsets = self.page.evaluate(
            """([{ position, wxyz: [w, x, y, z] }, mode]) => {
                quest.device.position.set(...position);
                quest.device.quaternion.set(x, y, z, w);
                quest.device.primaryInputMode = mode;
                const { left, right } = IWER.metaQuest3.controllerConfig.layout;
                return [left.gripOffsetMatrix, right.gripOffsetMatrix];
            }""",
            [head, "controller" if self.controllers else "hand"],
        )
        self.page.get_by_role("button", name="Enter the headset").first.click()
        self._move([self._inputs(AT_REST)])

    def texts(self):
        return [each["text"] for each in self.page.evaluate("quest.read()")]

    def see(self, pattern):
        """Wait for a line or button that matches the whole of a regular expression, and return it."""
        find = "pattern => quest.read().findLast(({ text }) => new RegExp(`^(${pattern})$`).test(text))"
        try:
            return self.page.wait_for_function(find, arg=pattern, polling=50).json_value()
        except Exception as error:
            error.add_note(f"The panel shows {self.texts()}, not {pattern!r}")
            raise

    def point_at(self, label):
        target, wrist = self.see(re.escape(label))["place"], STANCE.in_room([-0.15, -0.15, 0.35])
        aim, _ = Rotation.align_vectors([target - wrist, [0, 1, 0]], [[0, 0, -1], [0, 1, 0]], [np.inf, 1])
        joints = STANCE.in_room(hand(RIGHT, RELAXED, (-0.15, -0.15, 0.3), (1.0, 0, 0)))
        self._move([{"right": self._input(RIGHT, wrist, aim, joints)}] * 3)

    def choose(self, label):
        """Point at a button and hold until the panel changes, then lower the hand."""
        self.point_at(label)
        before = self.texts()
        changed = "before => JSON.stringify(quest.read().map(({ text }) => text)) !== JSON.stringify(before)"
        self.page.wait_for_function(changed, arg=before, polling=20)
        self.lower()

    def click(self, label):
        """Point at a button, and pinch or pull the trigger."""
        self.point_at(label)
        press = "quest.device.controllers.right.updateButtonValue('trigger', %d)"
        for value in (1, 0):
            self.page.evaluate((press if self.controllers else "quest.device.hands.right.updatePinchValue(%d)") % value)
            self._move([{}] * 2)
        self.lower()

    def lower(self):
        self._move([self._inputs(AT_REST)] * 2)

    def hold(self, hands):
        self._move([self._inputs(hands)])

    def sign(self, clip):
        self._move([self._inputs(hands) for hands in from_rest(clip, RATE).hands])

    def _move(self, frames):
        self.page.evaluate("frames => quest.queue.push(...JSON.parse(frames))", json.dumps(frames))
        self.page.wait_for_function(
            "() => !quest.queue.length || (quest.world && !quest.device.activeSession)", polling=20
        )

    def _inputs(self, hands):
        inputs = {}
        for side, (position, rotation) in enumerate(zip(*grips_from_hands(hands), strict=True)):
            origin, ray = STANCE.in_room(position), TO_THE_FLOOR
            if self.controllers:  # iwer is posed by the ray, and puts the grip at an offset from it
                offset = np.reshape(self._grip_offsets[side], (4, 4)).T
                ray = STANCE.turn * Rotation.from_matrix(rotation @ offset[:3, :3].T)
                origin = origin - ray.apply(offset[:3, 3])
            inputs[SIDES[side]] = self._input(side, origin, ray, STANCE.in_room(hands[side]))
        return inputs

    def _input(self, side, origin, ray, joints):
        posed = {"position": origin.tolist(), "xyzw": ray.as_quat().tolist()}
        if not self.controllers:  # iwer takes joints from the ray, for a left hand, and mirrors them for the right
            posed["joints"] = (
                ray.inv().apply(webxr_joints(joints) - origin) * [1 if side == LEFT else -1, 1, 1]
            ).tolist()
        return posed
