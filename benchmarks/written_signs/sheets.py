"""Draw contact sheets of written signs as stick figures.

    python -m benchmarks.written_signs.sheets FOLDER [SIGN or FILE.signs ...] [--variants] [--recordings DATA]

Each sign has three pictures: its first pose, the pose farthest from that with the hands' paths, and both from the
signer's right. A palm is pale and the back of a hand dark; the thumb is red and the index finger blue. With
--recordings, each looked-at recording of a sign gets a row of frames. That is other people's data: keep it private.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.written_signs import choosing
from holosign.errors import HolosignError
from holosign.formats.clips import read_clip
from holosign.motion.body import NOMINAL_BODY, BodyPoint
from holosign.motion.clip import Clip, Floats
from holosign.motion.hand import FINGERS, PALM, WRIST, palm_centres, palm_frames
from holosign.notation import WrittenSign, compile_variant

# Pixels of a picture's side, the metres that it shows, and the height of its middle.
SIZE, METRES, MIDDLE = 220, 0.9, -0.03
COLUMNS, ROWS = 9, 8
# Drawn larger and shrunk, which smooths the lines.
SCALE = 2
# Rows of rightward, upward and toward the viewer.
FRONT, SIDE = np.eye(3), np.array([[0.0, 0, 1], [0, 1, 0], [-1, 0, 0]])
FINGER_COLOURS = dict(zip(FINGERS, ("#d62728", "#1f5fd6", "#1a9641", "#444444", "#b8860b"), strict=True))
TRUNK = np.array([(x, y, z) for x, z in ((-0.17, -0.1), (0.17, 0.11)) for y in (0, -0.5)])[[0, 1, 3, 2]]


class Picture:
    def __init__(self, view: Floats, caption: str = "") -> None:
        self.view, self.caption = view, caption
        self.image = Image.new("RGB", (SIZE * SCALE,) * 2, "white")
        self.pen = ImageDraw.Draw(self.image)
        self.pen.polygon(self.pixels(TRUNK), "#e8e8e8")
        self.line(np.array([[0, 0, 0], [0, 0.15, 0]]), "#e8e8e8", 0.1)
        self.pen.ellipse(self.pixels(np.array([[-0.08, 0.33, -0.08], [0.08, 0.1, 0.105]])), "#e8e8e8")
        for point in self.pixels(NOMINAL_BODY[: BodyPoint.LEFT_SHOULDER]):
            self.pen.circle(point, 2 * SCALE, "#999999")

    def pixels(self, points: Floats) -> list[tuple[float, float]]:
        centre = (0.18 if self.view is SIDE else 0, MIDDLE)
        flat = ((points @ self.view.T)[:, :2] - centre) * (1, -1) / METRES + 0.5
        return [tuple(point) for point in (flat * SIZE * SCALE).tolist()]

    def line(self, points: Floats, colour: str, metres: float) -> None:
        seen = points[np.isfinite(points).all(-1)]
        if len(seen) > 1:
            self.pen.line(self.pixels(seen), colour, round(metres / METRES * SIZE * SCALE), "curve")

    def pose(self, clip: Clip, frame: int) -> "Picture":
        hands, palms = clip.hands[frame], palm_frames(clip.hands[frame])[..., 2]
        sides = sorted(np.flatnonzero(clip.seen[frame]), key=lambda side: hands[side].mean(0) @ self.view[2])
        for side in sides if clip.body is not None else []:
            self.line(clip.body[frame, BodyPoint.LEFT_SHOULDER + side :: 2], "#c4c4c4", 0.022)
        for side in sides:
            colour = "#ffe2b8" if palms[side] @ self.view[2] > 0 else "#9c7a5b"
            self.pen.polygon(self.pixels(hands[side, [WRIST, 1, *PALM[1:]]]), colour, "black")
            for finger, joints in sorted(FINGERS.items(), key=lambda each: hands[side, each[1][-1]] @ self.view[2]):
                self.line(hands[side, list(joints)], FINGER_COLOURS[finger], 0.009)
        return self

    def paths(self, clip: Clip) -> "Picture":
        for path in palm_centres(clip.hands).swapaxes(0, 1):
            self.line(path, "#ff00ff", 0.004)
        return self

    def finished(self) -> Image.Image:
        image = self.image.reduce(SCALE)
        ImageDraw.Draw(image).text((3, 1), self.caption, "black", font_size=17)
        return image


def written_pictures(clip: Clip, caption: str) -> list[Picture]:
    farthest = int(np.nansum(np.linalg.norm(clip.hands - clip.hands[0], axis=-1), (1, 2)).argmax())
    return [
        Picture(FRONT, caption).pose(clip, 0),
        Picture(FRONT).pose(clip, farthest).paths(clip),
        Picture(SIDE).pose(clip, 0).pose(clip, farthest).paths(clip),
    ]


def recorded_pictures(clip: Clip, caption: str) -> list[Picture]:
    seen = clip.where_seen()
    # The first and last frames show the hands rising and falling.
    frames = np.linspace(0.15, 0.85, COLUMNS) * len(seen) if len(seen) else []
    return [Picture(FRONT, "" if at else caption).pose(seen, int(frame)) for at, frame in enumerate(frames)]


def pictures(signs: list[WrittenSign], asked: argparse.Namespace) -> Iterator[Picture]:
    if asked.recordings:
        recordings = choosing.recordings_by_spelling(asked.recordings, asked.tracked, choosing.HALVES[0])
        for sign in signs:
            for number, recording in enumerate(choosing.listed_under(sign, recordings)[: asked.most], 1):
                yield from recorded_pictures(read_clip(recording.entry), f"{sign.name} {number}")
        return
    for sign in signs:
        # The choices of an `or` differ little, so one stands for them all.
        firsts = {variant.name: variant for variant in sign.variants[::-1]}
        for variant in list(firsts.values())[::-1] if asked.variants else sign.variants[:1]:
            yield from written_pictures(compile_variant(variant), f"{sign.name}: {variant.name}".removesuffix(": "))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    choosing.add_arguments(parser)
    parser.add_argument("--variants", action="store_true", help="each named variant, and not only the first")
    parser.add_argument("--recordings", type=Path, metavar="DATA", help="draw the signs' recordings instead")
    parser.add_argument("--most", type=int, default=ROWS, help="recordings of each sign")
    asked = parser.parse_intermixed_args()

    images = [picture.finished() for picture in pictures(choosing.chosen_signs(asked)[0], asked)]
    asked.folder.mkdir(parents=True, exist_ok=True)
    for number, first in enumerate(range(0, len(images), COLUMNS * ROWS), 1):
        own = images[first : first + COLUMNS * ROWS]
        sheet = Image.new("RGB", (COLUMNS * SIZE, -(-len(own) // COLUMNS) * SIZE), "white")
        for at, image in enumerate(own):
            sheet.paste(image, (at % COLUMNS * SIZE, at // COLUMNS * SIZE))
        sheet.save(path := asked.folder / f"{number:02}.png", compress_level=1)
        print(path)


if __name__ == "__main__":
    try:
        main()
    except (HolosignError, OSError) as error:
        sys.exit(str(error))
