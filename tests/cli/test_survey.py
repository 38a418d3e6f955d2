import json

import pytest
from PIL import Image

from holosign.cli.main import main
from holosign.tutor.database import Database
from holosign.tutor.tables import SurveyResponse
from tests.tutor.records import add_learner


def run(*words):
    with pytest.raises(SystemExit) as ended:
        main(["survey", *map(str, words)])
    return ended.value.code


def test_stored_answers_as_json_with_a_chart(capsys):
    database = Database()
    for name, answer in {"mina": 5, "omar": 4}.items():
        add_learner(database, name)
        with database.writing() as session:
            session.add(SurveyResponse(learner_id=name, answers=[answer] * 10))
    database.close()

    assert run("--json") == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["items"]["Q10"]["mean"], result["three_d"]["t"]) == pytest.approx((4.5, 3))
    with Image.open(result["chart"]) as chart:
        assert chart.format == "PNG"


def test_a_csv_as_a_table(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8,Q9,Q10\n5,4,3,2,1,5,4,3,2,1\n")
    assert run(tmp_path / "a.csv", "--chart", tmp_path / "chart.svg") == 0
    assert "overall n/a" in capsys.readouterr().out
    assert "<svg" in (tmp_path / "chart.svg").read_text()


def test_no_answers_yet(capsys):
    assert run() == 1
    assert "nobody has answered" in capsys.readouterr().err
