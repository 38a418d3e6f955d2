"""The one training loop, for clips, channels and pictures alike."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.tensorboard import SummaryWriter

from holosign import jobs
from holosign.errors import HolosignError
from holosign.lab import schedule
from holosign.lab.checkpoint import Checkpoint, Epoch
from holosign.lab.recipe import Recipe
from holosign.lab.rows import Feed, Indices, Rows
from holosign.lab.splits import Fold

_OWN_CURVES = ".holosign"


@dataclass(frozen=True)
class Run:
    """All that one training needs. The same run always gives the same network on the same CPU."""

    recipe: Recipe
    features: Rows
    targets: Indices
    classes: int
    fold: Fold
    seed: int
    device: str
    checkpoint: Path
    logs: Path


def choose_device(asked: str) -> str:
    if asked == "cuda" and not torch.cuda.is_available():
        raise HolosignError("PyTorch finds no CUDA GPU here")
    return asked if asked != "auto" else "cuda" if torch.cuda.is_available() else "cpu"


class Training:
    def __init__(self, run: Run) -> None:
        """Start a run, or take it up after its last finished epoch."""
        self._run, self._recipe = run, run.recipe
        self._feed = Feed(run.features, run.targets, run.device)
        self._half = run.device == "cuda" and run.recipe.mixed_precision
        self._scaler = torch.GradScaler(run.device, enabled=self._half)
        self._seed(0)
        self.network = run.recipe.network(run.features.shape[1:], run.classes).to(run.device)
        self._state = Checkpoint(self.network, self._optimizer())
        if run.checkpoint.exists():
            self._state.restore(run.checkpoint)
        else:
            with torch.no_grad():
                run.recipe.adapt(self.network.eval(), self._feed.batches(run.fold.train, run.recipe.batch_size))

    @property
    def history(self) -> list[Epoch]:
        return self._state.history

    def finish(self, after_epoch: Callable[[int, Epoch], None] = lambda number, epoch: None) -> nn.Module:
        """Train to the end, and return the network with its best weights. The test clips are never looked at."""
        # TensorBoard may read a resumed run's files out of order, so the curves are written anew into one.
        for stale in self._run.logs.glob(f"events.out.tfevents.*{_OWN_CURVES}"):
            stale.unlink()
        with SummaryWriter(self._run.logs, purge_step=1, filename_suffix=_OWN_CURVES) as board:
            for number, epoch in enumerate(self.history, 1):
                _log(board, number, epoch)
            while not schedule.is_finished(self._recipe, self.history):
                self.history.append(epoch := self._epoch())
                number = len(self.history)
                if len(self._run.fold.validation) and schedule.best_epoch(self._recipe, self.history) == number:
                    self._state.keep_as_best()
                _log(board, number, epoch)
                board.flush()
                self._state.save(self._run.checkpoint)
                after_epoch(number, epoch)
        if self._state.best:
            self.network.load_state_dict(self._state.best)
        return self.network.eval()

    @torch.no_grad()
    def logits(self, clips: Indices) -> Tensor:
        self.network.eval()
        with torch.autocast(self._run.device, torch.float16, self._half):
            batches = [self.network(inputs) for inputs, _ in self._feed.batches(clips, 4 * self._recipe.batch_size)]
        return torch.cat(batches).float().cpu()

    def _epoch(self) -> Epoch:
        recipe, started = self._recipe, time.perf_counter()
        order, size = self._order()
        steps = len(order) // size
        totals = torch.zeros(2, device=self._run.device)  # read once an epoch, so that a GPU is never waited for
        self.network.train()
        batches = jobs.progress(self._feed.batches(order, size), f"Epoch {len(self.history) + 1}", steps)
        for step, (inputs, targets) in enumerate(batches):
            rate = schedule.learning_rate(recipe, self.history, (step + 0.5) / steps)
            totals += self._step(recipe.augmented(inputs) if recipe.augment else inputs, targets, rate)
        loss, accuracy = (totals / steps).tolist()
        validation_loss, validation_accuracy = self._validate()
        if not math.isfinite(loss + (validation_loss or 0)):
            raise HolosignError(f"the loss of {recipe.name} is no number any more: try a lower learning_rate")
        return Epoch(loss, accuracy, validation_loss, validation_accuracy, rate, time.perf_counter() - started)

    def _order(self) -> tuple[Indices, int]:
        """This epoch's clips, in whole batches."""
        chance, clips = self._seed(len(self.history) + 1), self._run.fold.train
        size = min(self._recipe.batch_size, len(clips))
        count = size * (self._recipe.steps or math.ceil(self._recipe.passes * len(clips) / size))
        return np.concatenate([chance.permutation(clips) for _ in range(math.ceil(count / len(clips)))])[:count], size

    def _step(self, inputs: Tensor, targets: Tensor, rate: float) -> Tensor:
        """Learn from one batch, and return its loss and accuracy."""
        optimizer = self._state.optimizer
        for group in optimizer.param_groups:
            group["lr"] = rate * group["share"]
        with torch.autocast(self._run.device, torch.float16, self._half):
            logits = self.network(inputs)
            loss = functional.cross_entropy(logits, targets, label_smoothing=self._recipe.label_smoothing)
        optimizer.zero_grad()
        self._scaler.scale(loss).backward()
        self._scaler.step(optimizer)
        self._scaler.update()
        return torch.stack([loss.detach(), (logits.argmax(1) == targets).float().mean()])

    def _validate(self) -> tuple[float, float] | tuple[None, None]:
        clips = self._run.fold.validation
        if not len(clips):
            return None, None
        logits, targets = self.logits(clips), torch.tensor(self._run.targets[clips], dtype=torch.long)
        return functional.cross_entropy(logits, targets).item(), (logits.argmax(1) == targets).double().mean().item()

    def _optimizer(self) -> torch.optim.Optimizer:
        recipe = self._recipe
        groups = [{"params": list(own), "share": share} for own, share in recipe.parameter_groups(self.network)]
        if recipe.optimizer == "rmsprop":  # with Keras's constants
            return torch.optim.RMSprop(groups, alpha=0.9, eps=1e-7, weight_decay=recipe.weight_decay)
        return torch.optim.AdamW(groups, weight_decay=recipe.weight_decay, fused=True)

    def _seed(self, epoch: int) -> np.random.Generator:
        """Each epoch has a seed of its own, so that no random state has to be saved."""
        chance = np.random.default_rng([self._run.seed, epoch])
        torch.manual_seed(chance.integers(2**62))
        return chance


def _log(board: SummaryWriter, number: int, epoch: Epoch) -> None:
    for name, value in vars(epoch).items():
        if value is not None:
            board.add_scalar(name, value, number)
