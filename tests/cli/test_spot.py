import json
from dataclasses import replace

import numpy as np
import pytest
from pympi import Elan

import holosign
from holosign.cli.main import main
from holosign.formats import clips
from holosign.formats.clip_file import save_clip
from tests.recognition.signs import from_rest, in_turn, written


def test_spot_prints_json_and_writes_the_same_signs_for_elan(tmp_path, capsys):
    (tmp_path / "signs").mkdir()
    for name in ("wave", "knock"):
        save_clip(written(name), tmp_path / "signs" / f"{name}.npz")
    holosign.create_course("mine", tmp_path / "signs")
    save_clip(in_turn(*from_rest("knock"), *from_rest("wave"))[0], tmp_path / "long.npz")
    with pytest.raises(SystemExit, match="0"):
        main(["spot", str(tmp_path / "long.npz"), "--course", "mine", "--json", "--eaf", str(tmp_path / "long.eaf")])
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["sign"] for line in lines] == ["knock", "wave"]
    spans = sorted(Elan.Eaf(str(tmp_path / "long.eaf")).get_annotation_data_for_tier("signs"))
    assert spans == [(round(1000 * line["start"]), round(1000 * line["end"]), line["sign"]) for line in lines]


@pytest.mark.parametrize("order", ["C", "F"])
def test_a_recording_read_in_pieces_gives_the_same_signs(tmp_path, capsys, monkeypatch, order):
    save_clip(written("wave"), tmp_path / "signs" / "wave.npz")
    holosign.create_course("mine", tmp_path / "signs")
    recording = in_turn(*from_rest("wave"), *from_rest("knock"), *from_rest("wave"))[0]
    save_clip(replace(recording, hands=np.array(recording.hands, order=order)), tmp_path / "long.npz")
    printed = []
    for frames in (len(recording), 16):
        monkeypatch.setattr(clips, "PIECE_FRAMES", frames)
        with pytest.raises(SystemExit, match="0"):
            main(["spot", str(tmp_path / "long.npz"), "--course", "mine"])
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    assert printed[0].count("wave") == 2
