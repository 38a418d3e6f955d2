from holosign.courses import Library
from tests.courses.killed import AFTER, KILLS, STEPS
from tests.killing import killed


def signs_in(library):
    """Reads every clip, so that a half-written one fails."""
    return [example.sign for example in library.open("mine").examples()] if "mine" in library.names() else None


def test_a_kill_at_any_moment_loses_nothing_acknowledged_and_the_work_can_go_on(tmp_path, monkeypatch):
    for folder, done in killed("tests.courses.killed", tmp_path, monkeypatch, KILLS, STEPS):
        library = Library(folder)
        assert signs_in(library) in AFTER[done : done + 2], folder.name
        for step in STEPS[done:]:
            step(library)
        assert signs_in(library) == AFTER[-1], folder.name
        assert not list(folder.rglob("*.part")), folder.name
