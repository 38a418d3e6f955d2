"""The 52 facial shapes of a clip, under the names that ARKit and MediaPipe share."""

_CENTRAL = (
    "browInnerUp cheekPuff jawForward jawOpen mouthClose mouthFunnel mouthPucker mouthRollLower "
    "mouthRollUpper mouthShrugLower mouthShrugUpper tongueOut"
)
_PAIRED = (
    "browDown browOuterUp cheekSquint eyeBlink eyeLookDown eyeLookIn eyeLookOut eyeLookUp eyeSquint eyeWide "
    "jaw mouth mouthDimple mouthFrown mouthLowerDown mouthPress mouthSmile mouthStretch mouthUpperUp noseSneer"
)

FACE_SHAPES = tuple(
    sorted([*_CENTRAL.split(), *(name + side for name in _PAIRED.split() for side in ("Left", "Right"))])
)

OTHER_SIDE = [
    FACE_SHAPES.index(name.replace("Left", "Right") if name.endswith("Left") else name.replace("Right", "Left"))
    for name in FACE_SHAPES
]
