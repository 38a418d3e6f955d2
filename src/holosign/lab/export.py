"""A trained network as one ONNX file, written only if it answers as PyTorch does."""

import logging
import tempfile
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from holosign.atomic import discard_drafts, replacing
from holosign.classifiers.trained_model import METADATA_KEY, Description, TrainedModel
from holosign.errors import HolosignError

TOLERANCE = 1e-3
_TIMED_SECONDS = 0.2


def export(network: nn.Module, description: Description, trials: NDArray[Any], path: Path) -> TrainedModel:
    """Write the model file, once its probabilities for the inputs `trials` have matched the network's."""
    whole = nn.Sequential(network, nn.Softmax(1)).cpu().eval()
    inputs = torch.tensor(trials).float()
    content = _serialised(whole, inputs[:1], description)
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / path.name
        draft.write_bytes(content)
        model = TrainedModel(draft)
    with torch.no_grad():
        gaps = [abs(whole(one[None])[0].numpy() - model.probabilities(one.numpy())).max() for one in inputs]
    # One clip in eight may differ: rounding can tip a choice between equals, such as ProbSparse's last query.
    if not (gap := np.sort(gaps)[-1 - len(gaps) // 8]) <= TOLERANCE:
        raise HolosignError(f"the exported model's probabilities differ from PyTorch's by {gap:.2g}")
    discard_drafts(path)
    with replacing(path) as file:
        file.write(content)
    return model


def latency_ms(model: TrainedModel, prepared: NDArray[Any]) -> float:
    """The time of one core for one recording, without reading and preprocessing it."""
    started, runs = time.thread_time(), 0
    while (spent := time.thread_time() - started) < _TIMED_SECONDS:
        model.probabilities(prepared)
        runs += 1
    return 1000 * spent / runs


def _serialised(network: nn.Module, example: torch.Tensor, description: Description) -> bytes:
    # The exporter warns of much that cannot matter for one fixed shape. The comparison with PyTorch is the check.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore", category=UserWarning), torch.no_grad():
        warnings.filterwarnings("ignore", module="copyreg")  # PyTorch copies a class that it has itself deprecated
        program = torch.onnx.export(
            network,
            (example,),
            input_names=["recording"],
            output_names=["probabilities"],
            optimize=False,  # it would drop the tiny numbers that keep a division from being by zero
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer, *graph.value_info):
        part.ClearField("metadata_props")  # stack traces, with the trainer's paths
    model.metadata_props.add(key=METADATA_KEY, value=description.model_dump_json())
    return bytes(model.SerializeToString())
