import pytest
from hypothesis import given
from hypothesis import strategies as st

from holosign.errors import HolosignError
from holosign.formats.table import read_table, table_text, write_table
from holosign.formats.text import composed


def read(path):
    return [row.cells for row in read_table(path, lambda keys: "name" in keys, "a name")]


@pytest.mark.parametrize(
    "text",
    [
        'name,note\nbook,"a, b; c"\ncat,\n',
        'sep=;\r\nName;Note\r\nbook;"a, b; c"\r\ncat\r\n;\r\n',
        "name | note\rbook | a, b; c\r# checked twice\rname|note\rcat |",
        ',,\n,name, note\n,book, "a, b; c"\n,cat,\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_tables_as_people_save_them(tmp_path, text, encoding):
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    assert read(tmp_path / "a.csv") == [{"name": "book", "note": "a, b; c"}, {"name": "cat", "note": ""}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04" + bytes(range(256)), "no text"),
        (b"name,note\nbook,a, b", "line 2: more cells"),
        (b"name,Name\na,b", "column 'name' twice"),
        (b'name,note\nbook,"never closed\ncat,b\n', "line 2: a quote"),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, content, cause):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(HolosignError, match=cause):
        read(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        *[("cp1252", "niño"), ("cp1252", "größe"), ("cp1250", "dziękuję"), ("cp1251", "спасибо")],
        *[("cp949", "사랑"), ("cp932", "ありがとう"), ("cp1255", "תודה"), ("utf-16-le", "사랑"), ("utf-8", "é")],
    ],
)
@pytest.mark.parametrize("rows_before", [0, 20_000])
def test_a_windows_code_page_is_read(tmp_path, encoding, word, rows_before):
    (tmp_path / "a.csv").write_bytes(("name\r\n" + "a plain word\r\n" * rows_before + word + "\r\n").encode(encoding))
    assert read(tmp_path / "a.csv")[-1] == {"name": word}


def test_text_is_never_written_as_a_formula():
    assert table_text(["name"], [["=cmd()"], ["@x"], ["-1.5"], [-2]]) == "name\n'=cmd()\n'@x\n-1.5\n-2\n"


@given(st.lists(st.text("=+-@'\",;\n#a사 1").map(lambda text: composed(text).strip()), min_size=1))
def test_written_text_comes_back(tmp_path_factory, notes):
    path = tmp_path_factory.mktemp("table") / "a.csv"
    write_table(path, ["name", "note"], [["x", note] for note in notes])
    assert [row["note"] for row in read(path)] == notes
