"""From a data set of many signs to the files of an encoder and its critic."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

from holosign.lab.loop import choose_device
from holosign.lab.pretraining.calibration import calibrate, compare_all, one_shot_accuracy, tolerance_of
from holosign.lab.pretraining.corpus import generate, read_corpus
from holosign.lab.pretraining.critic_network import CriticNetwork
from holosign.lab.pretraining.critic_objective import CriticObjective, right_pairs
from holosign.lab.pretraining.encoder_objective import SHARP, SMOOTH, EncoderObjective
from holosign.lab.pretraining.export import Embedder, save_critic, save_encoder
from holosign.lab.pretraining.network import EncoderNetwork
from holosign.lab.pretraining.stepping import fit
from holosign.lab.workspace import workspace


@dataclass(frozen=True)
class Plan:
    steps: int
    critic_steps: int
    batch_size: int
    width: int
    generated_pairs: int
    seed: int = 0
    aspect: float | None = None
    """For the clips whose picture format the data set does not state."""


@dataclass(frozen=True)
class Pretrained:
    words: int
    clips: int
    held_out_words: int
    held_out_top1: float
    """From one example a sign, in courses of up to 100 of the words that were set aside."""


def pretrain(dataset: Path, out: Path, plan: Plan, device: str, on_bad: Callable[[Path, str], None]) -> Pretrained:
    """Write `encoder.onnx` into the folder `out`, and `critic.onnx` if it has steps. The same call resumes."""
    device = choose_device(device)
    recorded, held_out = read_corpus(dataset, plan.aspect, on_bad)
    generated = generate(plan.generated_pairs, plan.seed)
    torch.manual_seed(plan.seed)
    with workspace("pretrain", out.resolve(), plan, recorded.leads.tobytes()) as folder:
        sharp, smooth = (
            EncoderObjective(EncoderNetwork(plan.width), regimen, recorded, generated, plan.batch_size, device)
            for regimen in (SHARP, SMOOTH)
        )
        fit(sharp, plan.steps, folder / "sharp.safetensors", "Training the sharp network")
        fit(smooth, plan.steps // 2, folder / "smooth.safetensors", "Training the smooth network")
        smooth.teach_itself()
        fit(smooth, 5 * plan.steps // 4, folder / "self-taught.safetensors", "Letting it teach itself")
        embedder = Embedder(smooth.network, smooth.centres, sharp.network)
        calibration = calibrate(embedder, held_out)
        accuracy = one_shot_accuracy(compare_all(embedder, held_out.framed, held_out.leads).likeness, held_out)
        if plan.critic_steps:
            pairs = right_pairs(embedder, recorded)
            critic = CriticObjective(CriticNetwork(), recorded, pairs, generated, plan.batch_size, device)
            fit(critic, plan.critic_steps, folder / "critic.safetensors", "Training the critic")
            tolerance = tolerance_of(critic.network, embedder, calibration, held_out)
            save_critic(critic.network, tolerance, out / "critic.onnx")
        save_encoder(embedder, calibration, out / "encoder.onnx")
    return Pretrained(int(recorded.words.max()) + 1, len(recorded.words), int(held_out.words.max()) + 1, accuracy)
