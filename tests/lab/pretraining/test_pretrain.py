import numpy as np
import pytest

from holosign.formats.clip_file import save_clip
from holosign.recognition.critic import FAULTS, Critic
from holosign.recognition.encoder import Encoder, default_encoder
from holosign.recognition.preprocess import preprocess
from holosign.recognition.recogniser import Recogniser
from holosign.recognition.results import Example
from tests.recognition.signs import SIGNS, attempt, written


def test_pretraining_writes_networks_that_a_course_can_use(tmp_path, monkeypatch):
    from holosign.lab.pretraining.pretrain import Plan, pretrain

    monkeypatch.setenv("HOLOSIGN_WORKER", "1")
    for name in SIGNS:
        for take in range(4):
            save_clip(attempt(name, take), tmp_path / "signs" / name / f"{take}.npz")
    (tmp_path / "signs" / "wave" / "broken.npz").write_text("no array")
    bad = []
    done = pretrain(tmp_path / "signs", tmp_path, Plan(20, 2, 16, 32, 4), "cpu", lambda path, _: bad.append(path.name))
    assert (done.words, done.held_out_words, bad) == (5, 2, ["broken.npz"])
    recogniser = Recogniser(
        [Example(name, written(name)) for name in SIGNS], encoder=Encoder(tmp_path / "encoder.onnx")
    )
    assert recogniser.recognize(attempt("knock", 9)).candidates[0].sign == "knock"
    assert Critic(tmp_path / "critic.onnx").compare(*[preprocess(written("wave"))] * 2).odds.shape == (2, len(FAULTS))
    assert b"/holosign/" not in (tmp_path / "encoder.onnx").read_bytes()


def test_the_shipped_encoder_loads_into_pytorch_with_the_same_output():
    import torch

    from holosign.lab.pretraining.export import load_network

    reading = preprocess(attempt("knock"))
    vector = load_network().eval()(torch.tensor(reading.array())[None]).detach().numpy()
    smooth = default_encoder().embed([reading], reading.view)[:, : vector.shape[1]]
    np.testing.assert_allclose(vector, smooth / np.linalg.norm(smooth), atol=1e-4)


def test_training_goes_on_from_its_checkpoint(tmp_path, monkeypatch):
    import torch

    from holosign.lab.pretraining import stepping

    class Shrinking(stepping.Objective):
        rate, decay, calls, dies_at = 0.1, 0.0, 0, None

        def __init__(self):
            super().__init__()
            self.value = torch.nn.Parameter(torch.ones(1))

        def forward(self):
            self.calls += 1
            if self.calls == self.dies_at:
                raise KeyboardInterrupt
            return self.value.square().sum()

    monkeypatch.setattr(stepping, "CHECKPOINT_SECONDS", -1)
    first, second = Shrinking(), Shrinking()
    first.dies_at = 7
    with pytest.raises(KeyboardInterrupt):
        stepping.fit(first, 10, tmp_path / "state", "")
    stepping.fit(second, 10, tmp_path / "state", "")
    assert second.calls == 4
    assert second.value < first.value < 1
