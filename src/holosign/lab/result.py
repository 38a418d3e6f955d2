"""What an evaluation found."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from holosign.lab import metrics
from holosign.lab.checkpoint import Epoch
from holosign.lab.metrics import Prediction


@dataclass(frozen=True)
class Curve:
    """The training of one fold."""

    history: list[Epoch]
    best_epoch: int


@dataclass(frozen=True)
class Result:
    name: str
    """Tells it from the others of a comparison."""
    recipe: str
    settings: dict[str, Any]
    split: str
    predictions: list[Prediction]
    size_bytes: int
    latency_ms: float
    warnings: list[str]
    device: str = "cpu"
    curves: list[Curve] = field(default_factory=list)

    @cached_property
    def summary(self) -> dict[str, Any]:
        """All figures, as `--json` prints them."""
        folds = sorted({each.fold for each in self.predictions})
        return {
            "recipe": self.recipe,
            "name": self.name,
            "split": self.split,
            **metrics.scores(self.predictions),
            "interval": metrics.interval(self.predictions),
            "folds": len(folds),
            "fold_accuracies": [
                metrics.scores([each for each in self.predictions if each.fold == fold])["accuracy"] for fold in folds
            ],
            "epochs": [len(curve.history) for curve in self.curves],
            "best_epochs": [curve.best_epoch for curve in self.curves],
            "duplicates": sum(each.has_copy for each in self.predictions),
            "size_bytes": self.size_bytes,
            "latency_ms": self.latency_ms,
            "device": self.device,
            "warnings": self.warnings,
            "settings": self.settings,
            "by_class": metrics.by_class(self.predictions),
            "by_signer": metrics.by_signer(self.predictions),
        }
