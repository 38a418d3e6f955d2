from pathlib import Path

import pytest

from holosign.formats.entry import Entry
from holosign.lab import metrics


def predicted(label, answers, signer=None):
    return metrics.Prediction(Entry(Path("clip"), label, signer), 1, list(answers), 0.9)


def test_figures_of_a_small_case():
    predictions = [predicted("a", "ab", "x"), predicted("a", "ba", "x"), predicted("b", "ba", "y"), predicted("c", "b")]
    expected = {"clips": 4, "accuracy": 2 / 4, "top5": 3 / 4, "precision": 4 / 9, "recall": 1 / 2, "f1": 7 / 18}
    assert metrics.scores(predictions) == pytest.approx(expected)
    assert metrics.by_class(predictions)["b"] == pytest.approx({"clips": 1, "precision": 1 / 3, "recall": 1, "f1": 0.5})
    assert {signer: row["accuracy"] for signer, row in metrics.by_signer(predictions).items()} == {"x": 0.5, "y": 1}


def test_the_interval_widens_when_whole_signers_fail():
    assert metrics.interval([predicted("a", "ab"[at < 20]) for at in range(100)]) == pytest.approx((0.711, 0.867), 1e-3)
    low, high = metrics.interval([predicted("a", "ab"[at < 20], str(at // 20)) for at in range(100)])
    assert (low, high) == pytest.approx((0.4, 1))
