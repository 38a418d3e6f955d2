"""Run one task on many items, keeping each failure apart."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from holosign.error_codes import Code, Values
from holosign.errors import HolosignError, code_of, explain
from holosign.jobs.bar import progress
from holosign.jobs.cluster import Cluster
from holosign.jobs.processes import Processes, in_worker

Item = TypeVar("Item")
Result = TypeVar("Result")

# How many items for each worker may run ahead of the one that the caller waits for.
_AHEAD = 8


@dataclass(frozen=True)
class Failure:
    """Stands in for the result of an item that failed."""

    message: str
    code: Code | None = None
    values: Values = field(default_factory=dict)


def attempt(task: Callable[[Item], Result], item: Item) -> Result | Failure:
    """`task(item)`, or why it failed."""
    try:
        return task(item)
    except Exception as error:
        return Failure(explain(error), *code_of(error))


def map(
    task: Callable[[Item], Result],
    items: Sequence[Item],
    description: str | None = None,
    *,
    ray: str | None = None,
    workers: int | None = None,
) -> Generator[Result | Failure, None, None]:
    """Yield `task(item)` for each item in order, computed on all local cores or on the cluster at `ray`.

    An item whose task raises, or takes its process down, yields a `Failure`, and the others go on.
    Each worker has one core. With `workers=1`, or inside a worker, the tasks run in this very process.
    """
    if in_worker() or not items or (workers == 1 and not ray):
        yield from progress((attempt(task, item) for item in items), description, len(items))
        return
    with closing(Cluster(ray) if ray else Processes()) as pool:
        width = min(workers or pool.size, len(items))
        outcomes = _in_order(partial(attempt, partial(pool.run, partial(attempt, task))), items, width)
        with closing(outcomes):
            yield from progress(outcomes, description, len(items))


def results(outcomes: Iterable[Result | Failure]) -> Iterator[Result]:
    """For jobs that need every result: raise at the first failure."""
    for outcome in outcomes:
        if isinstance(outcome, Failure):
            raise HolosignError(outcome.message)
        yield outcome


def _in_order(run: Callable[[Item], Result], items: Sequence[Item], width: int) -> Generator[Result, None, None]:
    threads = ThreadPoolExecutor(width)
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(threads.submit(run, item))
            if len(pending) > width * _AHEAD:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
