"""Small data sets of three signs that any recipe can learn."""

from dataclasses import replace
from functools import cache

import av
import numpy as np
from PIL import Image

from holosign.formats.clip_file import save_clip
from holosign.formats.table import write_table
from holosign.notation import compile_text

WRITTEN = {
    "meet": "both: shape point, palm inward, fingers up, before side of chest, 9 cm outward\nthen both: 8 cm inward",
    "wave": "right: shape flat, palm forward, fingers up, before side of chest\nthen right: 15 cm outward",
    "yes": "right: shape fist, palm down, fingers forward, before chest\nthen right: 12 cm down",
}
SIGNS = sorted(WRITTEN)
SIGNERS = ["ann", "bo", "cy"]


@cache
def written(sign):
    return compile_text(WRITTEN[sign])


def clips(folder, takes=2):
    def save(path, sign, chance):
        clip = written(SIGNS[sign])
        save_clip(replace(clip, hands=clip.hands + chance.normal(0, 0.001, clip.hands.shape)), path)

    return _dataset(folder, ".npz", save, takes)


def channels(folder, takes=2):
    def save(path, sign, chance):
        values = chance.normal(0, 0.1, (chance.integers(5, 12), 4))
        values[:, sign] += np.linspace(1, 2, len(values))
        np.save(path, values)

    return _dataset(folder, ".npy", save, takes)


def photos(folder, takes=2):
    return _dataset(folder, ".png", lambda path, *how: Image.fromarray(_picture(*how)).save(path), takes)


def videos(folder, takes=1):
    def save(path, sign, chance):
        with av.open(path, "w") as container:
            stream = container.add_stream("mpeg4", 10, width=48, height=32)
            for _ in range(5):
                container.mux(stream.encode(av.VideoFrame.from_ndarray(_picture(sign, chance))))
            container.mux(stream.encode())

    return _dataset(folder, ".mp4", save, takes)


def _picture(sign, chance):
    pixels = chance.integers(0, 60, (32, 48, 3), np.uint8)
    pixels[..., sign] += 180
    return pixels


def _dataset(folder, suffix, save, takes):
    folder.mkdir(parents=True)
    chance, rows = np.random.default_rng(0), []
    for sign, label in enumerate(SIGNS):
        for signer in SIGNERS:
            for take in range(takes):
                name = f"{label}-{signer}-{take}{suffix}"
                save(folder / name, sign, chance)
                rows.append((name, label, signer, "test" if signer == "cy" else "train"))
    write_table(folder / "metadata.csv", ("file_name", "label", "signer", "official"), rows)
    return folder
