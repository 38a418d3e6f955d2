"""A teacher's day, killed at seeded moments. Run as a module, it leaves one data folder for each kill."""

from holosign.courses import Library
from holosign.courses.imports.preparing import prepare_waiting
from holosign.courses.imports.publishing import publish, tray_of
from tests.courses.samples import add_signs, packed, sign
from tests.killing import kill_at_seeded_moments

KILLS = 100


def create(library):
    if "mine" not in library.names():
        with library.create("mine") as editor:
            add_signs(editor, "thanks")


def add(library):
    with library.edit("mine") as editor:
        add_signs(editor, "meet", "love")


def remove(library):
    with library.edit("mine") as editor:
        editor.sign_named("thanks").deleted = True
        editor.empty_bin()


def import_file(library):
    tray, content = tray_of(library, "mine"), packed(sign("cold"))
    upload = tray.announce("cold.npz", len(content), 0)
    while (received := tray.received(tray.upload(upload.id))) < len(content):
        tray.append(upload.id, received, content[received : received + len(content) // 2 + 1])
    prepare_waiting(tray)
    publish(library, "mine")


STEPS = [create, add, remove, import_file]
AFTER = [None, ["thanks"], ["thanks", "meet", "love"], ["meet", "love"], ["meet", "love", "cold"]]


if __name__ == "__main__":
    kill_at_seeded_moments(STEPS, KILLS, Library)
