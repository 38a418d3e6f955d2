"""No command overwrites what it did not write."""

import pytest

from holosign.formats.clip_file import save_clip
from tests.cli.running import holosign  # noqa: F401
from tests.recordings import sign

COMMANDS = {
    "a.eaf": ["spot", "wave.npz", "--course", "c", "--eaf"],
    "a.holosign": ["course", "export", "c"],
    "a.svg": ["survey", "answers.csv", "--chart"],
}


@pytest.fixture(autouse=True)
def inputs(holosign, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    save_clip(sign(), tmp_path / "wave.npz")
    (tmp_path / "answers.csv").write_text(",".join(f"Q{n}" for n in range(1, 11)) + "\n" + ",".join("4" * 10))
    assert holosign("course", "create", "c", "wave.npz").status == 0


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_replaces_only_its_own_unchanged_output(holosign, tmp_path, name):  # noqa: F811
    assert [holosign(*COMMANDS[name], name).status for _ in range(2)] == [0, 0]
    edited = (tmp_path / name).read_bytes() + b"my own tiers"
    (tmp_path / name).write_bytes(edited)
    refused = holosign(*COMMANDS[name], name)
    assert (refused.status, (tmp_path / name).read_bytes()) == (1, edited)
    assert f"{name} was left alone" in refused.err


@pytest.mark.parametrize("name", ["wave.npz", "a.eaf"])
def test_neither_an_input_nor_another_commands_output_is_replaced(holosign, tmp_path, name):  # noqa: F811
    holosign(*COMMANDS["a.eaf"], "a.eaf")
    before = (tmp_path / name).read_bytes()
    assert holosign("course", "export", "c", name).status == 1
    assert (tmp_path / name).read_bytes() == before
