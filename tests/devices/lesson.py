"""A small course for the browser tests of each device."""

from pathlib import Path

import holosign.courses
from holosign.motion.transforms import as_filmed
from holosign.notation import compile_variant, read_signs
from holosign.tutor.attempts import record
from tests.tutor.records import attempt

TITLE = "Two signs"
# Two Korean signs that differ in handshape, orientation and movement, so that every device can tell them apart.
NAMES = {"만나다": "meet", "감사합니다": "thanks"}


def teach(library):
    """Make the course from what a camera would have seen, and return each sign as a learner makes it in 3D."""
    written = read_signs(Path(holosign.courses.__file__).parent / "builtin" / "ksl-basics.signs")
    clips = {NAMES[sign.name]: compile_variant(sign.variants[0]) for sign in written if sign.name in NAMES}
    with library.create("two", TITLE) as course:
        for name, clip in clips.items():
            course.add_clip(name, as_filmed(clip))
    return clips


def practise(services):
    """Have the learner copy both signs, since a test asks only for what was taught."""
    course = services.library.open("two")
    for sign in course.signs:
        record(services.database, attempt(course=course.id, sign=sign.id))
