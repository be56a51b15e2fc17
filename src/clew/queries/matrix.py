"""The cost from each of many origins to each of many destinations."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from math import inf
from typing import Any, Literal, TypedDict, Unpack, overload

import numpy as np

from clew.errors import BadInput
from clew.files.progress import progress
from clew.files.text import is_table
from clew.messages import flag, quote
from clew.model.bellmanford import toward_goals
from clew.model.codec import as_mask
from clew.model.manytomany import Table, sweeps
from clew.model.matrix import Matrix
from clew.model.prepared import serves
from clew.model.query import Query, Request
from clew.model.space import Space
from clew.model.tree import spread
from clew.queries.asking import as_space, bind, kept, restricted
from clew.queries.signatures import Searchable
from clew.search.arrays import EXACT, Costs, Numbers
from clew.search.deadline import Deadline
from clew.search.goals import Every
from clew.search.threads import on_executor, on_threads, thread_count

BLOCK = 1 << 20  # nodes that one task may settle, and costs that it may return
FEW = 1 << 17  # nodes settled in all, below which threads cost more than they save
TRIALS = 4  # rows from which the work of all is foretold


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
        numbers = np.array(targets, np.int32)
        if serves(query):
            return Job(query, numbers, reverse, Table.of(query.transitions, numbers, reverse, rows, query.deadline))
        return Job(query, numbers, reverse, query.binding.table(query, numbers, rows))

    @property
    def row_work(self) -> int:
        """About how many nodes a row takes."""
        return self.table.row_work if self.table else self.query.transitions.size

    def fill(self, sources: list[int], out: Costs | None = None) -> Costs:
        """Work out the rows of some sources."""
        transitions = self.query.transitions
        out = np.empty((len(sources), len(self.targets))) if out is None else out
        (self.table.fill if self.table else self._search)(sources, out)
        if self.query.avoid or self.query.limit < inf:
            out[(out == -inf) | (out > self.query.limit)] = inf
        if transitions.whole and (dearest := out.max(initial=0)) >= EXACT:
            transitions.plain(float(out.max(initial=0, where=out < inf) if dearest == inf else dearest))
        return out

    def _search(self, sources: list[int], out: Costs) -> None:
        transitions = self.query.transitions
        # With so many targets, stopping early saves nothing.
        most = transitions.listed and not transitions.negative and 4 * len(self.targets) > transitions.size
        query = self.query.but(goals=[] if most else self.targets.tolist())
        for row, source in zip(out, sources, strict=True):
            query.deadline.check()
            query = query.but(starts=[source])
            if transitions.negative:
                search = toward_goals(query)
            else:
                search = spread(query, self.reverse, None if most else Every(self.targets))
            np.asarray(search.best).take(self.targets, out=row, mode="clip")
            query.end(search)


class Options(TypedDict, total=False):
    """The keywords of `matrix` that leave the type of its result alone."""

    workers: int | None
    executor: Executor | None
    avoid: Any
    limit: float | None
    timeout: float | None
    weighted: bool
    max_states: int | None


@overload
def matrix(
    space: Searchable[Any],
    origins: Any = None,
    destinations: Any = None,
    *,
    labelled: Literal[False] = False,
    **options: Unpack[Options],
) -> Costs: ...
@overload
def matrix(
    space: Searchable[Any],
    origins: Any = None,
    destinations: Any = None,
    *,
    labelled: Literal[True],
    **options: Unpack[Options],
) -> Matrix: ...
def matrix(
    space: Searchable[Any],
    origins: Any = None,
    destinations: Any = None,
    *,
    labelled: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    weighted: bool = False,
    max_states: int | None = None,
) -> Costs | Matrix:
    """Return the cheapest costs, a row for each origin and a column for each destination; `inf` where there is none.

    Each is a list of nodes or a table of places. The destinations default to the origins, and those to every node.
    The result is an array or, if `labelled`, a `Matrix` that knows their ids. The work is shared among `workers`
    threads, by default one for each core, or is handed to an `executor`, such as a process pool or a Dask client.

    >>> matrix({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, ["A", "C"], ["A", "B"])
    array([[ 0.,  3.],
           [inf,  2.]])
    """
    searched = as_space(space, weighted)
    (origins, rows), (destinations, columns) = (_with_ids(searched, places) for places in (origins, destinations))
    query = ask_pairwise(searched, origins, destinations, avoid, limit, timeout, max_states)
    query = indexed_if_it_pays(query, query.starts, query.goals, min(len(query.starts), len(query.goals)), workers)
    costs = costs_between(query, query.starts, query.goals, workers, executor)
    if not flag("labelled", labelled):
        return costs

    def labels(ids: Any, numbers: list[int]) -> list[Any]:
        if ids is None or as_mask(ids) is not None:
            return query.codec.nodes_at(np.array(numbers, np.int32))
        return [tuple(label) if isinstance(label, list) else label for label in getattr(ids, "tolist", lambda: ids)()]

    columns = rows if destinations is None else columns
    return Matrix(costs, labels(rows, query.starts), labels(columns, query.goals), searched.notes + query.binding.notes)


def _with_ids(space: Space[Any], places: Any) -> tuple[Any, Any]:
    """Return the nodes in a table and their ids. Any other nodes are their own ids."""
    if not is_table(places):
        return (nodes := kept(places)), nodes
    from clew.queries.places import read_places

    table = read_places(places, space)
    return table.canonical(space.codec), table.ids


def indexed_if_it_pays(
    query: Query, sources: list[int], targets: list[int], searches: int, workers: int | None
) -> Query:
    """Return the query with an index of its own, if making one is less work than trials foretell for the `searches`."""
    transitions, worth = query.transitions, query.binding.searches_for_an_index
    if searches <= worth or transitions.index is not None or query.avoid:
        return query
    trials, expanded = sources[:: len(sources) // TRIALS], 0
    for source in trials:
        search = spread(query.but(starts=[source], goals=targets), False, Every(np.array(targets, np.int32)))
        expanded += search.expanded
        query.end(search)
    if expanded / len(trials) * searches < worth * transitions.size:
        return query
    return query.but(binding=query.binding.indexed_as(query.space.prepared(thread_count(workers), query.deadline)))


def costs_between(
    query: Query, sources: list[int], targets: list[int], workers: int | None, executor: Executor | None = None
) -> Costs:
    """Return the matrix between numbered nodes. The query's deadline must be its own, so that it can be stopped."""
    transitions = query.transitions
    reverse = (
        transitions.listed and not transitions.negative and len(targets) < len(sources)
    )  # one search for each of the fewer
    reverse = reverse and (not serves(query) or sweeps(transitions, len(targets), len(sources)))
    sources, targets = (targets, sources) if reverse else (sources, targets)
    job, costs = Job.of(query, len(sources), targets, reverse), np.empty((len(sources), len(targets)))
    if executor is None or not transitions.listed:
        with progress("finding costs", len(sources)) as advance:
            for block in _on_threads(job, sources, thread_count(workers), costs):
                advance(len(block))
    elif sources:
        np.concatenate(on_executor(Job.fill, job, sources, executor, workers, query.deadline), out=costs)
    return np.ascontiguousarray(costs.T) if reverse else costs


def matrix_rows(
    space: Searchable[Any],
    origins: Iterable[Any] | None = None,
    destinations: Iterable[Any] | None = None,
    *,
    workers: int | None = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
) -> Iterator[Costs]:
    """Yield the rows of `matrix` in order, a block at a time, so that the whole need not fit in memory.

    >>> [block.tolist() for block in matrix_rows({"A": {"B": 4}})]
    [[[0.0, 4.0], [inf, 0.0]]]
    """
    searched = as_space(space)
    (origins, _), (destinations, _) = (_with_ids(searched, places) for places in (origins, destinations))
    return rows_of(ask_pairwise(searched, origins, destinations, avoid, limit, timeout), workers)


def rows_of(query: Query, workers: int | None) -> Iterator[Costs]:
    """Yield the rows from a query's starts to its goals, in blocks."""
    query = indexed_if_it_pays(query, query.starts, query.goals, len(query.starts), workers)
    return _on_threads(Job.of(query, len(query.starts), query.goals, False), query.starts, thread_count(workers), None)


def ask_pairwise(
    space: Any,
    origins: Any,
    destinations: Any,
    avoid: Any,
    limit: float | None,
    timeout: float | None,
    max_states: int | None = None,
) -> Query:
    """Return the query whose starts are the origins and whose goals are the destinations, in their order."""
    origins, destinations, avoid = kept(origins), kept(destinations), kept(avoid)
    for nodes, role in (origins, "origin"), (destinations, "destination"):
        if isinstance(nodes, set | frozenset | str) or not (nodes is None or isinstance(nodes, Iterable)):
            raise BadInput(f"the {role}s are a list of nodes, in the order of the matrix, not {quote(nodes)}")
    binding = bind(space, Request(origins, destinations, None, avoid, max_states, pairwise=True))

    def numbers(nodes: Any, role: str) -> list[int]:
        if nodes is None and not binding.transitions.listed:
            raise BadInput(f"the {role}s are a list of nodes, which this {space.kind} cannot make for itself")
        if nodes is None:
            return list(binding.codec.every().tolist())
        mask = as_mask(nodes)
        return (
            [binding.codec.number(node, role) for node in nodes] if mask is None else binding.codec.masked(mask, role)
        )

    starts = numbers(origins, "origin")
    query = Query(space, binding, starts, starts if destinations is None else numbers(destinations, "destination"))
    return restricted(query, avoid, limit, None).but(deadline=Deadline(timeout))


def _on_threads(job: Job, sources: list[int], workers: int, out: Costs | None) -> Iterator[Costs]:
    alone = workers == 1 or not job.query.transitions.listed or len(sources) * job.row_work < FEW
    rows = max(min(BLOCK // max(job.row_work, len(job.targets), 1), len(sources) // (1 if alone else 8 * workers)), 1)
    tasks = (
        (sources[at : at + rows], None if out is None else out[at : at + rows]) for at in range(0, len(sources), rows)
    )
    return on_threads(lambda task: job.fill(*task), tasks, 1 if alone else workers, job.query.deadline)
