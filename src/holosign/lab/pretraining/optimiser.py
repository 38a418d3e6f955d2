"""The optimiser of both networks: Muon for the weight matrices, AdamW for the rest."""

from collections import defaultdict

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
WARM_UP = 0.06
# Of the polynomial whose repetition pushes every singular value toward 1.
NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


def has_bfloat16(device: torch.device) -> bool:
    """Where it is native it halves the time of a step; elsewhere it is emulated, and far slower."""
    return device.type == "cuda" or bool(torch.cpu._is_avx512_bf16_supported())


class Optimiser:
    """The rate rises, then falls to nothing. It lives on the device, so that a CUDA graph can hold a whole step."""

    def __init__(self, module: nn.Module, steps: int, rate: float, decay: float) -> None:
        self._steps, self._peak, self._decay = steps, rate, decay
        device = next(module.parameters()).device
        self.taken, self._rate = torch.zeros((), device=device), torch.zeros((), device=device)
        matrices = [
            layer.weight for layer in module.modules() if isinstance(layer, nn.Linear) and min(layer.weight.shape) > 30
        ]
        self._by_shape: dict[torch.Size, list[Tensor]] = defaultdict(list)
        for matrix in matrices:
            self._by_shape[matrix.shape].append(matrix)
        self._momenta = {shape: torch.zeros_like(torch.stack(same)) for shape, same in self._by_shape.items()}
        rest = [each for each in module.parameters() if not any(each is matrix for matrix in matrices)]
        groups = [
            {"params": [each for each in rest if each.ndim > 1], "weight_decay": 0.1},
            {"params": [each for each in rest if each.ndim <= 1], "weight_decay": 0.0},
        ]
        self._adam = torch.optim.AdamW(groups, self._rate, (0.9, 0.98), capturable=device.type == "cuda", fused=True)

    def state(self) -> dict[str, Tensor]:
        """All that a resumed run needs to take the same steps."""
        adam = {
            f"adam.{index}.{name}": value
            for index, moments in self._adam.state_dict()["state"].items()
            for name, value in moments.items()
        }
        return {"taken": self.taken, **adam, **{f"muon.{list(shape)}": each for shape, each in self._momenta.items()}}

    def load_state(self, state: dict[str, Tensor]) -> None:
        self.taken.copy_(state["taken"])
        for shape, momentum in self._momenta.items():
            momentum.copy_(state[f"muon.{list(shape)}"])
        moments: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, value in state.items():
            if key.startswith("adam."):
                _, index, name = key.split(".")
                moments[int(index)][name] = value
        self._adam.load_state_dict(self._adam.state_dict() | {"state": moments})
        for group in self._adam.param_groups:  # loading copies the rate, which `step` must go on setting
            group["lr"] = self._rate

    @torch.no_grad()
    def step(self) -> None:
        self.taken += 1
        done = self.taken / self._steps
        self._rate.copy_(self._peak * torch.minimum(done / WARM_UP, (1 - done).clamp(min=0) + 0.005))
        self._adam.step()
        for shape, matrices in self._by_shape.items():
            gradients = torch.stack([matrix.grad for matrix in matrices if matrix.grad is not None])
            direction = _orthogonal(gradients.lerp(self._momenta[shape].lerp_(gradients, 1 - MOMENTUM), MOMENTUM))
            updates = self._rate * (0.2 * max(shape) ** 0.5 * direction + self._decay * torch.stack(matrices))
            torch._foreach_sub_(matrices, list(updates.contiguous()))


def _orthogonal(matrices: Tensor) -> Tensor:
    tall = matrices.shape[1] > matrices.shape[2]
    x = (matrices.mT if tall else matrices).to(torch.bfloat16 if has_bfloat16(matrices.device) else torch.float32)
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
    linear, cubic, quintic = NEWTON_SCHULZ
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic), x, beta=linear)
    return (x.mT if tall else x).float()
