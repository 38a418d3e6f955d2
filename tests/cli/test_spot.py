import json

import pytest
from pympi import Elan

import holosign
from holosign.cli.main import main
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
