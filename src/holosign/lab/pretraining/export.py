"""The trained networks as ONNX files, and back."""

import json
import logging
import warnings
from dataclasses import asdict
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from holosign.atomic import replacing
from holosign.lab.pretraining.critic_network import CriticNetwork
from holosign.lab.pretraining.network import EncoderNetwork
from holosign.recognition import critic
from holosign.recognition.encoder import FORMAT, METADATA_KEY, WEIGHTS, Calibration, Encoder
from holosign.recognition.preprocess import CHANNELS, FRAMES

NEIGHBOURS = 30
CROWDING_WEIGHT = 0.5
SMOOTH_SHARE = 0.6
HALF = ".half"


class Embedder(nn.Module):
    """The encoder as it ships: two networks' vectors as one unit vector, and last how near it lies to known signs."""

    def __init__(self, smooth: EncoderNetwork, centres: Tensor, sharp: EncoderNetwork) -> None:
        """`centres` are the smooth network's directions of the pretraining's signs."""
        super().__init__()
        self.smooth, self.sharp = smooth, sharp
        self.centres = nn.Parameter(nn.functional.normalize(centres.detach(), dim=-1))

    @property
    def device(self) -> torch.device:
        return self.centres.device

    def forward(self, readings: Tensor) -> Tensor:
        features = self.smooth.frames.features(readings)
        smooth, sharp = (
            nn.functional.normalize(each.trunk(each.frames.joined(*features)), dim=-1)
            for each in (self.smooth, self.sharp)
        )
        nearest = (self.centres @ smooth.T).T.topk(min(NEIGHBOURS, len(self.centres))).values
        crowding = CROWDING_WEIGHT * nearest.mean(1, keepdim=True)
        return torch.cat([SMOOTH_SHARE**0.5 * smooth, (1 - SMOOTH_SHARE) ** 0.5 * sharp, crowding], 1)


def save_encoder(embedder: Embedder, calibration: Calibration, path: Path) -> None:
    about = {"format": FORMAT, **asdict(calibration)}
    save_onnx(embedder, ["readings"], {METADATA_KEY: json.dumps(about)}, path)


def save_critic(network: CriticNetwork, tolerance: float, path: Path) -> None:
    save_onnx(network, ["attempt", "example"], {critic.METADATA_KEY: json.dumps({"tolerance": tolerance})}, path)


def load_network(path: Path | None = None) -> EncoderNetwork:
    """The smooth network of an encoder file, the shipped one by default, ready to be trained further."""
    path = path or WEIGHTS / "encoder.onnx"
    Encoder(path)  # refuses other files in a user's words
    stored = {each.name.removesuffix(HALF): numpy_helper.to_array(each) for each in onnx.load(path).graph.initializer}
    size, width = stored["centres"].shape[1], stored["smooth.trunk.position"].shape[1]
    network = EncoderNetwork(width, size)
    state = network.state_dict()
    network.load_state_dict({name: torch.tensor(stored.get(f"smooth.{name}", state[name].numpy())) for name in state})
    return network


def save_onnx(module: nn.Module, inputs: list[str], metadata: dict[str, str], path: Path) -> None:
    """For one reading at a time. Weights keep their names, and are stored at half precision."""
    examples = tuple(torch.rand(1, FRAMES, CHANNELS) for _ in inputs)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(module.cpu().eval(), examples, input_names=inputs, optimize=False, verbose=False)
    assert program is not None
    model = program.model_proto
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        part.ClearField("metadata_props")  # stack traces, with the trainer's paths
    graph.ClearField("value_info")
    for weights in graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and np.prod(weights.dims) > 1024:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), name + HALF))
            graph.node.insert(0, helper.make_node("Cast", [name + HALF], [name], to=onnx.TensorProto.FLOAT))
    helper.set_model_props(model, metadata)
    with replacing(path) as file:
        file.write(model.SerializeToString())
