"""Training for a fixed number of steps, on data that is already on the device."""

import time
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn

from holosign import jobs
from holosign.atomic import replacing
from holosign.lab.pretraining.optimiser import Optimiser

CHECKPOINT_SECONDS = 60


class Objective(nn.Module):
    """A network with its data. Calling it draws a batch and gives the loss."""

    rate: float
    decay: float

    def mixed_precision(self) -> torch.autocast:
        on_gpu = next(self.parameters()).is_cuda
        return torch.autocast("cuda" if on_gpu else "cpu", torch.bfloat16, enabled=on_gpu, cache_enabled=False)


def fit(objective: Objective, steps: int, checkpoint: Path, description: str) -> None:
    """Train, going on from `checkpoint` if there is one."""
    optimiser = Optimiser(objective.train(), steps, objective.rate, objective.decay)
    if checkpoint.exists():
        state = load_file(checkpoint)
        optimiser.taken.copy_(state.pop("taken"))
        objective.load_state_dict(state)
    if int(optimiser.taken) < steps:
        step, saved = stepper(objective, optimiser), time.monotonic()
        remaining = range(int(optimiser.taken), steps)
        for number in jobs.progress(remaining, description, len(remaining)):
            step()
            if number == steps - 1 or time.monotonic() - saved > CHECKPOINT_SECONDS:
                _save(objective.state_dict() | {"taken": optimiser.taken}, checkpoint)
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


def _save(state: dict[str, Tensor], path: Path) -> None:
    with replacing(path) as file:
        file.write(save({name: values.cpu().contiguous() for name, values in state.items()}))
