"""The network that says in what an attempt differs from its example by more than signers do."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from holosign.motion.clip import Floats
from holosign.motion.hand import FINGERS
from holosign.recognition.encoder import WEIGHTS, open_session
from holosign.recognition.preprocess import EncoderInput

FAULTS = (*FINGERS, "spread", "orientation", "location", "movement")
METADATA_KEY = "holosign.critic"


def benefit_of_doubt(evidence: Floats) -> Floats:
    """The surer the encoder is of the sign, up to a point, the plainer a fault must be."""
    return 0.2 * np.minimum(evidence, 6)


@dataclass(frozen=True, eq=False)
class Critique:
    odds: Floats
    """(2 hands, `FAULTS`): the log odds of each fault."""
    focus: Floats
    """(frames, 2 hands, `FAULTS`): where in the attempt each would be, summing to 1 over the frames."""
    alignment: Floats
    """(attempt's frames, example's frames): which moments correspond, each row summing to 1."""


class Critic:
    def __init__(self, path: Path = WEIGHTS / "critic.onnx") -> None:
        self._session = open_session(path.read_bytes())
        self.tolerance: float = json.loads(self._session.get_modelmeta().custom_metadata_map[METADATA_KEY])["tolerance"]
        """The odds that most right attempts by other signers stay under."""

    def compare(self, attempt: EncoderInput, shown: EncoderInput) -> Critique:
        view = attempt.view.shared_with(shown.view)
        inputs = {"attempt": attempt.array(view)[None], "example": shown.array(view)[None]}
        return Critique(*(output[0] for output in self._session.run(None, inputs)))


@cache
def default_critic() -> Critic:
    return Critic()
