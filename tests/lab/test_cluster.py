from holosign.formats.dataset import read_dataset
from holosign.lab.evaluation import Protocol, cross_validate
from holosign.lab.recipes import make_recipe
from holosign.lab.samples import Listener
from tests.lab.mortal import Mortal
from tests.ray_cluster import two_nodes


def test_a_killed_worker_costs_one_epoch_and_changes_no_result(datasets, tmp_path, home, monkeypatch):
    def predictions(recipe, ray=None):
        entries, protocol = read_dataset(datasets["channels"]), Protocol(folds=2, device="cpu", ray=ray)
        [result] = cross_validate({"one": recipe}, entries, protocol, tmp_path / "logs", Listener())
        return result.predictions

    (diary := tmp_path / "diary").mkdir()
    with two_nodes(home) as cluster:
        on_cluster = predictions(Mortal(epochs=5, steps=1, diary=diary), cluster.address)
    assert (diary / "killed").exists()
    assert sum(path.stat().st_size for path in diary.iterdir()) == 2 * 5 + 1
    monkeypatch.setenv("HOLOSIGN_WORKER", "1")
    assert on_cluster == predictions(make_recipe("padded-lstm", {"epochs": 5, "steps": 1}))
