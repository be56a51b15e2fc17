"""The core: the nodes that are never contracted, and the cheapest way between each two of them."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.search.arcs import ArcArrays, Arcs
from clew.search.arrays import Costs
from clew.search.deadline import Deadline
from clew.search.pool import searches_for
from clew.search.threads import on_threads
from clew.search.widths import bucket_width, sample_of

ROWS = 16  # to a task


class Core(NamedTuple):
    """Its nodes hold the highest ranks, and are numbered from 0 here. Both tables have a row for each start."""

    arcs: ArcArrays
    cost: Costs
    before: NDArray[np.uint16]  # the last node but one of each way


def tabulate(arcs: ArcArrays, workers: int, deadline: Deadline, report: Callable[[float], None]) -> Core:
    """Search from every node, reporting each share of them that is done."""
    size = len(arcs.first) - 1
    core = Core(arcs, np.empty((size, size)), np.empty((size, size), np.uint16))
    links = Arcs(arcs._replace(head=np.pad(arcs.head, (0, 1)), cost=np.pad(arcs.cost, (0, 1))))
    pool = searches_for(size)
    width = bucket_width(sample_of(links.arrays.cost), len(arcs.head) / size) if len(arcs.head) else None

    def fill(first: int) -> None:
        search = pool.take()
        for start in range(first, min(first + ROWS, size)):
            deadline.check()
            search.begin(links, None, None, "buckets" if width else "heap", width or 1, inf)
            search.block([])
            search.seed([start], None)
            deadline.run(search)
            core.cost[start] = np.asarray(search.best)[:size]
            core.before[start] = np.where(core.cost[start] < inf, np.asarray(search.came_from)[:size], start)
        search.finish()
        pool.give_back(search)

    for _ in on_threads(fill, range(0, size, ROWS), workers if size > 256 else 1, deadline):
        report(ROWS / size)
    return core
