import subprocess
import sys

from holosign.courses import Library

UPLOADING = """
from holosign.courses import Library
library = Library()
(library.scratch() / "upload.mp4").write_bytes(b"a face")
with library.create("half") as editor:
    editor.folder.mkdir()
    (editor.folder / "kept.mp4").write_bytes(b"a face")
    print(flush=True)
    input()
"""


def test_the_videos_of_a_killed_process_are_removed_and_those_of_a_living_one_are_not(home):
    library = Library()
    (library.scratch() / "own.mp4").write_bytes(b"a face")
    with subprocess.Popen([sys.executable, "-c", UPLOADING], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        library.remove_abandoned()
        assert {path.name for path in home.rglob("*.mp4")} == {"own.mp4", "upload.mp4", "kept.mp4"}
        other.kill()
    library.remove_abandoned()
    assert [path.name for path in home.rglob("*.mp4")] == ["own.mp4"]
