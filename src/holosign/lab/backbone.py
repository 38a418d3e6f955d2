"""A pretrained picture network from the hub or a folder, and a lasting cache of what it sees in videos."""

import hashlib
import inspect
import os
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from holosign.atomic import replacing
from holosign.errors import HolosignError
from holosign.home import home


class Backbone(nn.Module):
    """Turns (videos, frames, height, width, RGB from 0 to 255) into (videos, frames, features)."""

    def __init__(self, name: str) -> None:
        super().__init__()
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from transformers import AutoModel, ImageProcessingMixin
        from transformers.utils import logging

        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            colours, _ = ImageProcessingMixin.get_image_processor_dict(name)
            self.model = AutoModel.from_pretrained(name, use_safetensors=True, trust_remote_code=False, dtype="float32")
            mean, spread = colours["image_mean"], colours["image_std"]
        except (OSError, ValueError, KeyError) as error:
            raise HolosignError(f"'{name}' could not be loaded as a picture model with safetensors: {error}") from None
        self.mean = nn.Buffer(255 * torch.tensor(mean).view(-1, 1, 1))
        self.spread = nn.Buffer(255 * torch.tensor(spread).view(-1, 1, 1))
        self.width: int = getattr(self.model.config, "hidden_size", None) or self.model.config.hidden_sizes[-1]
        any_size = "interpolate_pos_encoding"
        self._options = {any_size: True} if any_size in inspect.signature(self.model.forward).parameters else {}

    def forward(self, videos: Tensor) -> Tensor:
        pictures = (videos.flatten(0, 1).permute(0, 3, 1, 2) - self.mean) / self.spread
        seen: Tensor = self.model(pixel_values=pictures, **self._options).last_hidden_state
        # A transformer sums a picture up in its class token; a convolutional network gives a map.
        features = seen[:, 0] if seen.dim() == 3 else seen.mean((2, 3))
        return features.reshape(-1, videos.shape[1], self.width)


class FeatureCache:
    """A frozen backbone's features, kept by the content of the frames and of the weights."""

    def __init__(self, name: str, device: str) -> None:
        self._backbone = Backbone(name).eval()
        weights = hashlib.sha256()
        for key, values in self._backbone.state_dict().items():
            if ".pooler." not in key:  # unused, and drawn at random where the checkpoint has none
                weights.update(values.numpy().tobytes())
        self.name = weights.hexdigest()[:16]
        self._folder = home() / "cache" / "features" / self.name
        self._device = device
        self._backbone.to(device)

    def features(self, frames: NDArray[np.uint8]) -> NDArray[np.float16]:
        path = self._path(frames)
        if not path.exists():
            with torch.no_grad():
                features = self._backbone(torch.tensor(frames[None], device=self._device).float())[0]
            with replacing(path) as file:
                np.save(file, features.half().cpu().numpy())
        return np.asarray(np.load(path))

    def _path(self, frames: NDArray[np.uint8]) -> Path:
        return self._folder / f"{hashlib.sha256(repr(frames.shape).encode() + frames.tobytes()).hexdigest()[:32]}.npy"
