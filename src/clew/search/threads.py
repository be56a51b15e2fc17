"""Work shared among threads. Kernels release the GIL, so each thread keeps a core busy."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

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
