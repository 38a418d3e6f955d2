from pathlib import Path

from holosign import atomic


def test_a_file_that_windows_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def held(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(atomic, "_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", held)
    with atomic.replacing(tmp_path / "a") as file:
        file.write(b"new")
    assert ((tmp_path / "a").read_bytes(), refusals) == (b"new", [])
