"""A sign that the teacher has just made before a sensor becomes a take."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from holosign.courses.library import Library
from holosign.courses.manifest import Sign, Take
from holosign.courses.videos import excerpt, transcode
from holosign.errors import HolosignError
from holosign.motion.clip import Clip


def add_recording(
    library: Library, course: str, name: str, clip: Clip, video: Path | None, video_start: float, alone: bool
) -> tuple[Sign, Take]:
    """`video` began at `video_start` on the clip's times. With `alone`, the sign's other takes go to the bin."""
    clip = replace(clip, times=clip.times - (video_start if video else clip.times[0]))
    with TemporaryDirectory(dir=library.scratch()) as scratch:
        kept = None
        if video:
            whole, kept = Path(scratch, "whole.mp4"), Path(scratch, "kept.mp4")
            try:
                transcode(video, whole)
            except HolosignError as error:
                raise HolosignError(f"the video could not be kept: {error}") from error
            clip, _ = excerpt(clip, whole, kept)
        with library.edit(course) as editor:
            take, sign = editor.add_clip(name, clip, kept), editor.sign_named(name)
            if kept:  # which begins at a key frame, a little before the sign
                take.set_trim(clip.times[0], clip.times[-1])
            for other in sign.takes if alone else []:
                other.deleted = other is not take
            return sign, take
