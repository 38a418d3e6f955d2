"""A real Ray cluster of two nodes, on loopback.

It runs in a process of its own: Ray forks to start its nodes, which can deadlock among the threads of a test run.
"""

import os
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from tests.needs import lacking

LOCAL = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0", "RAY_AUTH_MODE": "disabled"}
SMALL = {"num_cpus": 1, "num_gpus": 0, "object_store_memory": 80 * 2**20, "node_ip_address": "127.0.0.1"}
READY = "cluster at "


@contextmanager
def two_nodes(home):
    """Yields the cluster, whose `address` is for `--ray`. Its workers' data folder is `home`."""
    if not find_spec("ray"):
        lacking("Ray is not installed: add the extra 'cluster'")
    command, root = [sys.executable, "-m", "tests.ray_cluster"], Path(__file__).parent.parent
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        patch.dict(os.environ, LOCAL),
        subprocess.Popen(command, cwd=root, env=os.environ | {"HOLOSIGN_HOME": str(home)}, **pipes) as keeper,
    ):
        ready = next((line for line in keeper.stdout if line.startswith(READY)), None)
        assert ready, "the cluster did not start"
        yield SimpleNamespace(address=ready.removeprefix(READY).strip())


def _started(tries=3):
    """A node gives its agent only seconds to start, which a busy machine can miss."""
    from ray.cluster_utils import Cluster

    cluster = Cluster(enable_token_auth=False)
    try:
        # Even with statistics off, Ray's dashboard process asks cloud metadata hosts and reports home.
        with patch("ray._private.node.Node.start_api_server"):
            cluster.add_node(include_dashboard=False, **SMALL)
        cluster.add_node(**SMALL)
    except Exception:
        cluster.shutdown()
        if tries == 1:
            raise
        return _started(tries - 1)
    return cluster


if __name__ == "__main__":
    running = _started()
    print(READY + running.address, flush=True)
    sys.stdin.read()
    running.shutdown()
