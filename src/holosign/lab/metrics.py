"""Figures from a list of predictions."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import binomtest
from sklearn.metrics import precision_recall_fscore_support

from holosign.formats.entry import Entry

TOP = 5
_RESAMPLES = 2000


@dataclass(frozen=True)
class Prediction:
    entry: Entry
    fold: int
    signs: list[str]
    """The `TOP` likeliest, best first."""
    score: float
    has_copy: bool = False
    """Whether the same clip is also in another fold, or among those that a model file was trained on."""

    @property
    def is_right(self) -> bool:
        return self.signs[0] == self.entry.label


def scores(predictions: Sequence[Prediction]) -> dict[str, float]:
    """Precision, recall and F1 are means over the signs that these clips show."""
    precision, recall, f1, _ = _per_sign(predictions)[1]
    return {
        "clips": len(predictions),
        "accuracy": float(np.mean([each.is_right for each in predictions])),
        "top5": float(np.mean([each.entry.label in each.signs for each in predictions])),
        "precision": float(precision.mean()),
        "recall": float(recall.mean()),
        "f1": float(f1.mean()),
    }


def by_class(predictions: Sequence[Prediction]) -> dict[str, dict[str, float]]:
    signs, columns = _per_sign(predictions)
    return {
        sign: {"clips": int(clips), "precision": float(precision), "recall": float(recall), "f1": float(f1)}
        for sign, precision, recall, f1, clips in zip(signs, *columns, strict=True)
    }


def by_signer(predictions: Sequence[Prediction]) -> dict[str, dict[str, float]]:
    return {signer: scores(own) for signer, own in _signers(predictions).items() if signer}


def interval(predictions: Sequence[Prediction]) -> tuple[float, float]:
    """95% for the accuracy: Wilson's, widened to a bootstrap over signers, since one person's clips fail together."""
    low, high = binomtest(sum(each.is_right for each in predictions), len(predictions)).proportion_ci(method="wilson")
    tallies = np.array([(sum(each.is_right for each in own), len(own)) for own in _signers(predictions).values()])
    chance = np.random.default_rng(0)
    right, clips = np.array([chance.choice(tallies, len(tallies)).sum(0) for _ in range(_RESAMPLES)]).T
    resampled_low, resampled_high = np.quantile(right / clips, [0.025, 0.975])
    return float(min(low, resampled_low)), float(max(high, resampled_high))


def _per_sign(predictions: Sequence[Prediction]) -> tuple[list[str], tuple[np.ndarray, ...]]:
    truths = [each.entry.label or "" for each in predictions]
    signs = sorted(set(truths))
    answers = [each.signs[0] for each in predictions]
    with warnings.catch_warnings(action="ignore"):  # it takes a signer with one clip a sign for a mistake
        return signs, precision_recall_fscore_support(truths, answers, labels=signs, zero_division=0)


def _signers(predictions: Sequence[Prediction]) -> dict[str, list[Prediction]]:
    signers: dict[str, list[Prediction]] = {}
    for prediction in predictions:
        signers.setdefault(prediction.entry.signer or "", []).append(prediction)
    return dict(sorted(signers.items()))
