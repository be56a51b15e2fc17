"""Work shared among threads, or handed to an executor. Kernels release the GIL, so each thread fills a core."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from itertools import pairwise
from typing import Any, TypeVar

from clew.errors import BadInput
from clew.messages import option, quote
from clew.search.deadline import Deadline

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


def thread_count(workers: int | None) -> int:
    """Return the number of threads that the user asked for, or else one for each core."""
    if workers is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not hasattr(workers, "__index__") or workers < 1:
        raise BadInput(f"{option('workers')} is a number of threads, at least 1, not {quote(workers)}")
    return int(workers)


def on_threads(
    work: Callable[[Task], Outcome], tasks: Iterable[Task], workers: int, deadline: Deadline
) -> Iterator[Outcome]:
    """Yield the outcome of each task in order, working only a few tasks ahead.

    `work` must check `deadline` often, and the deadline must be this query's own: stopping it is how Ctrl-C or one
    task's error ends the others.
    """
    if workers == 1:
        yield from map(work, tasks)
        return
    pending: deque[Future[Outcome]] = deque()
    with ThreadPoolExecutor(workers) as threads:
        try:
            for task in tasks:
                try:
                    pending.append(threads.submit(copy_context().run, work, task))
                except RuntimeError as error:  # there was no room for a thread's stack
                    raise MemoryError(str(error)) from None
                if len(pending) > 4 * workers:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BaseException:
            deadline.stop()
            raise


def on_executor(
    work: Callable[[Any, Any], Outcome],
    job: Any,
    rows: Sequence[Any],
    executor: Any,
    workers: int | None,
    deadline: Deadline,
) -> list[Outcome]:
    """Return `work(job, share)` for each share of some rows, such that the job travels to each worker once."""
    client = getattr(executor, "_client", executor)  # a Dask executor has its client there
    parts: int = getattr(executor, "_max_workers", None) or thread_count(workers)
    if hasattr(client, "scatter"):  # Dask keeps the job on its workers, so tasks can be small
        job = client.scatter(job, broadcast=True, hash=False)
        parts = 4 * max(sum(client.nthreads().values()), 1)
    cuts = sorted({len(rows) * part // parts for part in range(parts + 1)})
    futures = [executor.submit(work, job, rows[begin:end]) for begin, end in pairwise(cuts)]
    try:
        return [future.result() for future in futures]
    finally:
        deadline.stop()
        for future in futures:
            future.cancel()
