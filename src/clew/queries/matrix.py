"""The cost from each of many origins to each of many destinations."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.files.progress import progress
from clew.messages import quote
from clew.model import indexed
from clew.model.indexed.tables import Table, sweeps
from clew.model.methods import spread
from clew.model.query import Query
from clew.model.space import EXACT, Space
from clew.queries.asking import as_space
from clew.search.arrays import Costs, Numbers
from clew.search.deadline import Deadline
from clew.search.goals import Every
from clew.search.threads import on_threads, thread_count

BLOCK = 1 << 20  # nodes that one task may settle, and costs that it may return
FEW = 1 << 17  # nodes settled in all, below which threads cost more than they save


@dataclass(frozen=True)
class Job:
    """What every row of a matrix has in common."""

    query: Query
    targets: Numbers
    reverse: bool
    table: Table | None

    @staticmethod
    def of(query: Query, rows: int, targets: list[int], reverse: bool) -> "Job":
        """Return the job, with the index to help if there is one."""
        numbers, table = np.array(targets, np.int32), None
        if indexed.serves(query):
            table = Table(query.space, numbers, reverse, rows, query.deadline)
        return Job(query, numbers, reverse, table)

    @property
    def row_work(self) -> int:
        """About how many nodes a row takes."""
        return self.table.row_work if self.table else self.query.space.size

    def fill(self, sources: list[int], out: Costs | None = None) -> Costs:
        """Work out the rows of some sources."""
        space = self.query.space
        out = np.empty((len(sources), len(self.targets))) if out is None else out
        (self.table.fill if self.table else self._search)(sources, out)
        if self.query.avoid or self.query.limit < inf:
            out[(out == -inf) | (out > self.query.limit)] = inf
        if space.whole and (dearest := out.max(initial=0)) >= EXACT:
            space.plain(float(out.max(initial=0, where=out < inf) if dearest == inf else dearest))
        return out

    def _search(self, sources: list[int], out: Costs) -> None:
        space = self.query.space
        most = space.listed and 4 * len(self.targets) > space.size  # then stopping early saves nothing
        query = self.query.but(goals=[] if most else self.targets.tolist())
        for row, source in zip(out, sources, strict=True):
            query.deadline.check()
            query.starts = [source]
            search = spread(
                query, space.backward if self.reverse else space.forward, None if most else Every(self.targets)
            )
            np.asarray(search.best).take(self.targets, out=row, mode="clip")
            space.pool.give_back(search)


def matrix(
    space: Any,
    origins: Iterable[Any] | None = None,
    destinations: Iterable[Any] | None = None,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    weighted: bool = False,
    max_states: int | None = None,
) -> Costs:
    """Return the cheapest costs, a row for each origin and a column for each destination; `inf` where there is none.

    The destinations default to the origins, and those to every node. The work is shared among `workers` threads,
    by default one for each core, or is handed to an `executor`, such as a process pool or a Dask client.

    >>> matrix({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, ["A", "C"], ["A", "B"])
    array([[ 0.,  3.],
           [inf,  2.]])
    """
    space = as_space(space, weighted, max_states)
    return costs_between(*_ask(space, origins, destinations, avoid, limit, timeout), workers, executor)


def costs_between(
    query: Query, sources: list[int], targets: list[int], workers: int | None, executor: Executor | None = None
) -> Costs:
    """Return the matrix between numbered nodes. The question's watch must be its own, so that it can be stopped."""
    space = query.space
    reverse = space.listed and not space.negative and len(targets) < len(sources)  # one search for each of the fewer
    reverse = reverse and (not indexed.serves(query) or sweeps(space, len(targets), len(sources)))
    sources, targets = (targets, sources) if reverse else (sources, targets)
    job, costs = Job.of(query, len(sources), targets, reverse), np.empty((len(sources), len(targets)))
    if executor is None or not space.listed:
        with progress("finding costs", len(sources)) as advance:
            for block in _on_threads(job, sources, thread_count(workers), costs):
                advance(len(block))
    elif sources:
        np.concatenate(_elsewhere(job, sources, executor, workers), out=costs)
    return np.ascontiguousarray(costs.T) if reverse else costs


def matrix_rows(
    space: Any,
    origins: Iterable[Any] | None = None,
    destinations: Iterable[Any] | None = None,
    *,
    workers: int | None = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
) -> Iterator[Costs]:
    """Yield the rows of `matrix` in order, a block at a time, so that the whole need not fit in memory."""
    query, sources, targets = _ask(as_space(space), origins, destinations, avoid, limit, timeout)
    return _on_threads(Job.of(query, len(sources), targets, False), sources, thread_count(workers), None)


def _ask(
    space: Space, origins: Any, destinations: Any, avoid: Any, limit: float | None, timeout: float | None
) -> tuple[Query, list[int], list[int]]:
    def numbers(nodes: Any, role: str) -> list[int]:
        if nodes is None and space.listed:
            return list(space.one_number_each().tolist())
        if isinstance(nodes, set | frozenset | str) or not isinstance(nodes, Iterable):
            raise BadInput(f"the {role}s are a list of nodes, in the order of the matrix, not {quote(nodes)}")
        return [space.number(node, role) for node in nodes]

    origins, destinations = (list(nodes) if isinstance(nodes, Iterator) else nodes for nodes in (origins, destinations))
    space.expect(origins, origins if destinations is None else destinations, lenient=True)
    sources = numbers(origins, "origin")
    query = Query(space, [])
    query.restrict(avoid, limit, None)
    query.deadline = Deadline(timeout)
    return query, sources, sources if destinations is None else numbers(destinations, "destination")


def _on_threads(job: Job, sources: list[int], workers: int, out: Costs | None) -> Iterator[Costs]:
    space = job.query.space
    alone = workers == 1 or not space.listed or len(sources) * job.row_work < FEW
    rows = max(min(BLOCK // max(job.row_work, len(job.targets), 1), len(sources) // (1 if alone else 8 * workers)), 1)
    tasks = (
        (sources[at : at + rows], None if out is None else out[at : at + rows]) for at in range(0, len(sources), rows)
    )
    return on_threads(lambda task: job.fill(*task), tasks, 1 if alone else workers, job.query.deadline)


def _elsewhere(job: Job, sources: list[int], executor: Any, workers: int | None) -> list[Costs]:
    """Hand the rows to an executor, such that the space travels to each of its workers once."""
    client = getattr(executor, "_client", executor)  # a Dask executor has its client there
    parts: int = getattr(executor, "_max_workers", None) or thread_count(workers)
    sent = job
    if hasattr(client, "scatter"):  # Dask keeps the job on its workers, so tasks can be small
        sent = client.scatter(job, broadcast=True, hash=False)
        parts = 4 * max(sum(client.nthreads().values()), 1)
    shares = [share.tolist() for share in np.array_split(np.array(sources), min(parts, len(sources)))]
    futures = [executor.submit(Job.fill, sent, share) for share in shares]
    try:
        return [future.result() for future in futures]
    finally:
        job.query.deadline.stop()
        for future in futures:
            future.cancel()
