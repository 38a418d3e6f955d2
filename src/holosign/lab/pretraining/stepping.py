"""Training for a fixed number of steps, on data that is already on the device."""

import time
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import nn

from holosign import jobs
from holosign.atomic import replacing
from holosign.lab.pretraining.optimiser import Optimiser, has_bfloat16

CHECKPOINT_SECONDS = 60


class Objective(nn.Module):
    """A network with its data. Calling it draws a batch and gives the loss."""

    rate: float
    decay: float

    def mixed_precision(self) -> torch.autocast:
        device = next(self.parameters()).device
        return torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device), cache_enabled=False)


def fit(objective: Objective, steps: int, checkpoint: Path, description: str) -> None:
    """Train, going on from `checkpoint` if there is one."""
    optimiser = Optimiser(objective.train(), steps, objective.rate, objective.decay)
    if checkpoint.exists():
        _restore(objective, optimiser, checkpoint)
    if int(optimiser.taken) < steps:
        step, saved = stepper(objective, optimiser), time.monotonic()
        remaining = range(int(optimiser.taken), steps)
        for number in jobs.progress(remaining, description, len(remaining)):
            step()
            if number == steps - 1 or time.monotonic() - saved > CHECKPOINT_SECONDS:
                _save(objective, optimiser, checkpoint)
                saved = time.monotonic()
    objective.eval()


def stepper(objective: Objective, optimiser: Optimiser) -> Callable[[], None]:
    """On a GPU, launching a step's thousand small kernels takes longer than running them, so it is recorded once."""

    def step() -> None:
        objective.zero_grad()
        objective().backward()
        optimiser.step()

    if not optimiser.taken.is_cuda:
        return step
    torch.backends.cuda.matmul.allow_tf32 = True
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        step()
    with torch.cuda.graph(graph, stream=stream):
        step()
    return graph.replay


def _save(objective: Objective, optimiser: Optimiser, path: Path) -> None:
    state = objective.state_dict(prefix="objective.") | optimiser.state() | {"random": torch.get_rng_state()}
    with replacing(path) as file:
        file.write(save({name: values.cpu().contiguous() for name, values in state.items()}))


def _restore(objective: Objective, optimiser: Optimiser, path: Path) -> None:
    state = load_file(path)
    objective.load_state_dict({name: state[f"objective.{name}"] for name in objective.state_dict()})
    optimiser.load_state(state)
    torch.set_rng_state(state["random"])
