"""A real Ray cluster of two nodes, on loopback."""

import os
from contextlib import contextmanager
from unittest.mock import patch

from tests.needs import lacking

LOCAL = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
SMALL = {"num_cpus": 1, "num_gpus": 0, "object_store_memory": 80 * 2**20, "node_ip_address": "127.0.0.1"}


@contextmanager
def two_nodes(home):
    """Yields a `ray.cluster_utils.Cluster`, whose `address` is for `--ray`. Its workers' data folder is `home`."""
    with patch.dict(os.environ, LOCAL, HOLOSIGN_HOME=str(home)):
        try:
            from ray.cluster_utils import Cluster
        except ImportError:
            lacking("Ray is not installed: add the extra 'cluster'")
        cluster = _started(Cluster)
        try:
            yield cluster
        finally:
            cluster.shutdown()


def _started(new_cluster, tries=3):
    """A node gives its agent only seconds to start, which a busy machine can miss."""
    cluster = new_cluster(enable_token_auth=False)
    try:
        # Even with statistics off, Ray's dashboard process asks cloud metadata hosts and reports home.
        with patch("ray._private.node.Node.start_api_server"):
            cluster.add_node(include_dashboard=False, **SMALL)
        cluster.add_node(**SMALL)
    except Exception:
        cluster.shutdown()
        if tries == 1:
            raise
        return _started(new_cluster, tries - 1)
    return cluster
