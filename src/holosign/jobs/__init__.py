"""One map over local processes or a Ray cluster, with progress."""

from holosign.jobs.bar import progress
from holosign.jobs.mapping import Failure, attempt, map, results

__all__ = ["Failure", "attempt", "map", "progress", "results"]
