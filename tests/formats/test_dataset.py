import unicodedata

import pytest

from holosign.errors import HolosignError
from holosign.formats.dataset import entries_of, read_dataset
from holosign.formats.entry import Entry


@pytest.fixture
def folder(tmp_path):
    def make(*names, table=None):
        root = tmp_path / "set"
        root.mkdir()
        for name in names:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(b"x")
        if table is not None:
            (root / "metadata.csv").write_bytes(table.encode())
        return root

    return make


def labels(root):
    return [(entry.path.name, entry.label) for entry in read_dataset(root)]


def test_folders_are_labels_and_litter_is_passed_over(folder):
    litter = [".DS_Store", "book/._a.mp4", "__MACOSX/book/a.mp4", "book/Thumbs.db", "book/a.json", ".git/a.png"]
    root = folder("book/10.mp4", "book/9.MOV", "thank you/monday/a.JPG", *litter)
    assert labels(root) == [("9.MOV", "book"), ("10.mp4", "book"), ("a.JPG", "thank you")]


def test_in_a_flat_folder_names_are_labels(folder):
    root = folder("book.mp4", "book (2).mp4", "Book (3).mp4", "2.mp4", "Mr. Kim.webm")
    assert [label for _, label in labels(root)] == ["2", "book", "book", "book", "Mr. Kim"]


def test_a_macs_decomposed_names_match_typed_ones(folder):
    root = folder(unicodedata.normalize("NFD", "사랑/하나.mp4"))
    assert read_dataset(root)[0].label == "사랑"
    (root / "Metadata.CSV").write_text("file_name\n사랑\\하나.MP4", "utf-8")
    assert read_dataset(root)[0].path.is_file()


def test_a_link_back_up_is_entered_once(folder):
    root = folder("book/a.mp4")
    (root / "book/up").symlink_to(root)
    assert labels(root) == [("a.mp4", "book")]


@pytest.mark.parametrize(
    "table",
    [
        "file_name,label,signer,dominant,layout,aspect,fps,room\na/b.npy,NA,007,left,hands,1.5,29.97,2\n",
        "\ufeffFile Name;Label;Signer;Dominant;Layout;Aspect;FPS;Room;;\r\n;;\r\n"
        ".\\a\\b.npy;NA;007;L;Hands;3:2;29,97;2;;",
        "My signs, 2026\n\nfilename\tlabel\tsigner\tdominant\tlayout\taspect\tfps\troom\n"
        '"a/b.npy"\t NA \t007\tLEFT\thands\t3/2\t29.97\t2',
    ],
)
def test_metadata_as_people_save_it(folder, table):
    root = folder("a/b.npy", "a/unlisted.npy", table=table)
    columns = {"dominant": "left", "layout": "hands", "aspect": 1.5, "fps": 29.97, "groups": {"room": "2"}}
    assert read_dataset(root) == [Entry(root / "a/b.npy", "NA", "007", **columns)]


def test_a_table_without_labels_leaves_them_to_the_folders(folder):
    assert labels(folder("book/1.mp4", table="file_name,signer\nbook/1.mp4,ana")) == [("1.mp4", "book")]


def test_gaps_as_data_frames_write_them(folder):
    root = folder("a.npy", table="file_name,signer,dominant,aspect,fps\na.npy,7.0,NA,NaN,２５")
    assert read_dataset(root) == [Entry(root / "a.npy", "a", signer="7", fps=25)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a.npy,both,", "line 2: dominant is 'both', not left or right"),
        ("a.npy,,fast", "line 2: fps is 'fast'"),
        ("a.npy,,0", "line 2: fps is '0'"),
        (",left,", "line 2: no file is named"),
    ],
)
def test_a_bad_row_fails_alone(folder, row, cause):
    bad, good = read_dataset(folder("a.npy", table=f"file_name,dominant,fps\n{row}\na.npy,,"))
    assert cause in bad.problem
    assert good.problem is None


@pytest.mark.parametrize(
    "name", ["../secret.npy", "a/../../secret.npy", "..\\secret.npy", "{}", "C:secret.npy", "link.npy", "up/secret.npy"]
)
def test_a_file_name_never_leaves_the_folder(folder, tmp_path, name):
    (secret := tmp_path / "secret.npy").write_bytes(b"x")
    root = folder("a/b.npy", table=f"file_name\n{name.format(secret)}")
    (root / "link.npy").symlink_to(secret)
    (root / "up").symlink_to(tmp_path)
    [entry] = read_dataset(root)
    assert "the data set's folder" in entry.problem
    assert entry.path == root / "metadata.csv"


def test_what_is_no_data_set_says_so(folder, tmp_path):
    with pytest.raises(HolosignError, match="there is no folder"):
        read_dataset(tmp_path / "gone")
    root = folder("notes.txt")
    assert "holds no videos" in entries_of([root])[0].problem
    (root / "metadata.csv").write_text("video,word\na.mp4,book")
    with pytest.raises(HolosignError, match="no header row with the column 'file_name'"):
        read_dataset(root)
