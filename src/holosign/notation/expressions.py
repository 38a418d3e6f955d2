"""Facial expressions, as weights of a clip's face shapes."""

import numpy as np

from holosign.motion.clip import Floats
from holosign.motion.face import FACE_SHAPES

# A shape that has a left and a right half is named without its side.
EXPRESSIONS: dict[str, dict[str, float]] = {
    "neutral": {},
    "smile": {"mouthSmile": 0.6, "cheekSquint": 0.3},
    "joy": {"mouthSmile": 0.9, "cheekSquint": 0.5, "browOuterUp": 0.4, "jawOpen": 0.15},
    "sad": {"browInnerUp": 0.8, "mouthFrown": 0.6},
    "pain": {"browDown": 0.7, "eyeSquint": 0.7, "noseSneer": 0.4, "mouthStretch": 0.5},
    "angry": {"browDown": 1.0, "noseSneer": 0.5, "mouthPress": 0.6},
    "surprise": {"browInnerUp": 0.8, "browOuterUp": 0.8, "eyeWide": 0.7, "jawOpen": 0.35},
    "brows raised": {"browInnerUp": 0.7, "browOuterUp": 0.7, "eyeWide": 0.3},
    "brows lowered": {"browDown": 0.8, "eyeSquint": 0.3},
    "lips pressed": {"mouthPress": 0.8, "browDown": 0.3},
    "lips pursed": {"mouthPucker": 0.8},
    "cheeks puffed": {"cheekPuff": 0.9},
    "mouth open": {"jawOpen": 0.4},
    "tongue out": {"jawOpen": 0.25, "tongueOut": 0.5},
    "eyes closed": {"eyeBlink": 1.0},
}


def face_weights(expression: str) -> Floats:
    weights = EXPRESSIONS[expression]
    return np.array([weights.get(shape.removesuffix("Left").removesuffix("Right"), 0.0) for shape in FACE_SHAPES])
