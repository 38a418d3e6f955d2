import os
import signal
import socket
import time

import pytest

from holosign import jobs
from holosign.errors import HolosignError
from holosign.formats.clips import read_clip
from holosign.formats.extraction import extract_dataset
from tests.needs import lacking
from tests.ray_cluster import two_nodes


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with two_nodes(tmp_path_factory.mktemp("nodes")) as running:
        yield running


def test_both_nodes_work_and_a_killed_worker_loses_nothing(cluster, tmp_path):
    def task(number):
        import ray

        (tmp_path / f"node-{ray.get_runtime_context().get_node_id()}").touch()
        deadline = time.monotonic() + 60
        while len(list(tmp_path.glob("node-*"))) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        if number == 5 and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        if number == 7:
            raise HolosignError("seven is bad")
        return number**2

    outcomes = list(jobs.map(task, range(10), ray=cluster.address))

    assert outcomes == [0, 1, 4, 9, 16, 25, 36, jobs.Failure("seven is bad"), 64, 81]
    assert (tmp_path / "killed").exists()
    assert len(list(tmp_path.glob("node-*"))) == 2


def test_extract_tracks_on_the_cluster(cluster, data, tmp_path, home):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/L.jpg").write_bytes(min((data / "asl-letter-photos/L").iterdir()).read_bytes())

    [entry] = extract_dataset(
        tmp_path / "in", tmp_path / "out", "clip", lambda *cause: pytest.fail(str(cause)), cluster.address
    )

    assert read_clip(entry).seen.tolist() == [[False, True]]
    assert not list(home.glob("cache/tracked*"))  # the node kept the tracking, in a home of its own


def test_a_wrong_address_is_named_at_once():
    try:
        import ray  # noqa: F401
    except ImportError:
        lacking("Ray is not installed: add the extra 'cluster'")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(HolosignError, match=r"no Ray cluster answers at '127\.0\.0\.1:"):
            list(jobs.map(abs, [1], ray=f"127.0.0.1:{closed.getsockname()[1]}"))
