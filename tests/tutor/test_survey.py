import json
import warnings
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from holosign.errors import HolosignError
from holosign.tutor.survey import ITEMS
from holosign.tutor.survey.answers import read_answers
from holosign.tutor.survey.statistics import summarise

HEADER = ",".join(ITEMS)
ROWS = ["5,4,3,2,1,5,4,3,2,1", "4,4,4,4,4,3,3,3,3,3"]
ANSWERS = np.array([row.split(",") for row in ROWS], float)
CLEAN = "\n".join([HEADER, *ROWS])


def test_it_gives_the_published_p_value_for_answers_with_the_published_mean_and_spread():
    # Q1 of "Design and Implementation of a 3D Korean Sign Language Learning System Using Pseudo-Hologram".
    q1 = summarise(np.repeat([[5.0]] * 7 + [[4]] * 11 + [[3]] * 2, 10, 1)).items["Q1"]
    assert (q1.mean, q1.sd, q1.p) == pytest.approx((4.25, 0.639, 4.30e-8), rel=0.005)


def test_scales_against_other_formulas():
    random = np.random.default_rng(0)
    answers = np.clip((random.normal(3.5, 0.8, (30, 1)) + random.normal(0, 0.8, (30, 10))).round(), 1, 5)
    summary = summarise(answers)

    for scale, part in {"learning": answers[:, :5], "experience": answers[:, 5:], "overall": answers}.items():
        covariance, count = np.cov(part.T), part.shape[1]
        between = covariance[~np.eye(count, dtype=bool)].mean()
        assert summary.alpha[scale] == pytest.approx(
            count * between / (covariance.diagonal().mean() + (count - 1) * between)
        )
    assert summary.correlation.r == pytest.approx(np.corrcoef(answers[:, :5].mean(1), answers[:, 5:].mean(1))[0, 1])
    three_d = answers[:, [1, 2, 5, 9]].mean(1)
    assert summary.three_d.t == pytest.approx((three_d.mean() - 3) / three_d.std(ddof=1) * 30**0.5)


@given(st.lists(st.lists(st.sampled_from([1, 3, 5, np.nan]), min_size=10, max_size=10), min_size=1, max_size=4))
def test_few_or_blank_answers_give_none_and_never_nan(rows):
    with warnings.catch_warnings(action="error"):
        summary = summarise(np.array(rows, float))
    assert json.loads(json.dumps(asdict(summary), allow_nan=False))["items"]["Q1"]["n"] == sum(
        row[0] > 0 for row in rows
    )


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace(",", ";").replace("\n", "\r\n").lower().encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode(),
        f"Spring survey\n\n{CLEAN}\n,,,,,,,,,\n".encode(),
        CLEAN.replace("Q1,", "Q 01,")
        .replace("Q2", '"Q2. Did 3D help, at all?"')
        .replace("5", "5 - 매우 그렇다")
        .encode(),
        "\n".join([HEADER, *(row.replace(",", ".0,") for row in ROWS)]).encode(),
        f"Name,{HEADER},Q1 comment\nMina,{ROWS[0]},fun\nOmar,{ROWS[1]},\nMean,4.5,4,3.5,3,2.5,4,3.5,3,2.5,2,".encode(),
        "\n".join(",".join(reversed(line.split(","))) for line in CLEAN.split("\n")).encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_files_answers(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content)
    np.testing.assert_array_equal(read_answers(tmp_path / "a.csv"), ANSWERS)


def test_a_blank_is_left_out_of_the_figures_that_it_touches(tmp_path):
    (tmp_path / "a.csv").write_text(f"{CLEAN}\n,2,2,2,2,2,2,2,2,2")
    summary = summarise(read_answers(tmp_path / "a.csv"))
    assert (summary.items["Q1"].n, summary.items["Q2"].n, summary.three_d.n, summary.correlation.n) == (2, 3, 3, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[
            (f"{CLEAN}\n{cell},1,1,1,1,1,1,1,1,1", f"line 4: Q1 is '{cell}'")
            for cell in ("6", "0", "4.5", "3-4", "yes")
        ],
        (HEADER, "no answers"),
        (CLEAN.replace("Q7", "Q77"), "Q1 to Q10"),
    ],
)
def test_what_is_unclear_is_named(tmp_path, text, cause):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(HolosignError, match=cause):
        read_answers(tmp_path / "a.csv")


def test_a_person_is_not_taken_for_a_summary_row(tmp_path):
    rows = [("AB,beginner", 5), ("CD,average", 1), ("SD,beginner", 2), ("EF,good", 5), ("Mean,", 3.25), ("SD,", 2.06)]
    lines = [f"initials,level,{HEADER}", *(who + f",{answer}" * 10 for who, answer in rows)]
    (tmp_path / "a.csv").write_text("\n".join(lines))
    assert read_answers(tmp_path / "a.csv")[:, 0].tolist() == [5, 1, 2, 5]


def test_a_last_row_that_could_be_either_is_named(tmp_path):
    def read(last):
        rows = [("good", 5), ("poor", 1), ("average", last)]
        (tmp_path / "a.csv").write_text(
            "\n".join([f"level,{HEADER}", *(who + f",{answer}" * 10 for who, answer in rows)])
        )
        return read_answers(tmp_path / "a.csv")

    assert len(read(4)) == 3
    with pytest.raises(HolosignError, match="line 4: 'average' could be a person's answers or a summary"):
        read(3)


def test_a_windows_code_page_in_another_column_is_no_obstacle(tmp_path):
    (tmp_path / "a.csv").write_bytes(f"town,{HEADER}\nOrléans,{ROWS[0]}\nLyon,{ROWS[1]}".encode("cp1252"))
    np.testing.assert_array_equal(read_answers(tmp_path / "a.csv"), ANSWERS)
