"""Many-to-many and one-to-all searches in an index: the rows of a matrix, or the cost of every node."""

from collections.abc import Sequence
from functools import cached_property
from math import inf

import numpy as np

from clew.model.query import Query
from clew.model.transitions import Transitions
from clew.search.arrays import Costs, Numbers, runs, view
from clew.search.deadline import Deadline
from clew.search.hierarchy.index import Hierarchy
from clew.search.hierarchy.upward import Buckets, Ends
from clew.search.steps import Steps

SEARCHES = 256  # between two looks at the clock
UPWARD = 1000  # nodes that a sweep passes in the time of one upward search
MOST_BUCKETED = 1 << 18  # destinations; each takes a kilobyte or two


def sweeps(transitions: Transitions, rows: int, columns: int) -> bool:
    """Say whether a sweep for each row is better than an upward search from each column."""
    return columns > MOST_BUCKETED or columns * UPWARD > rows * transitions.size


def _pairs(wanted: Numbers, among: Numbers) -> tuple[Numbers, Numbers]:
    """Return the places in both arrays of every two numbers that are equal, in the order of `wanted`."""
    order = np.argsort(among)
    begin, end = among.searchsorted(wanted, "left", order), among.searchsorted(wanted, "right", order)
    rows = np.repeat(np.arange(len(wanted), dtype=np.int32), end - begin)
    return rows, order[runs(begin, end - begin)].astype(np.int32)


class Table:
    """The costs from any sources to some targets or, in `reverse`, from the targets to the sources."""

    def __init__(
        self, index: Hierarchy, extra: Steps, targets: Numbers, reverse: bool, sweeping: bool, deadline: Deadline
    ) -> None:
        self.index, self.targets, self.reverse, self.deadline = index, targets, reverse, deadline
        self.onward = extra._replace(tail=extra.head, head=extra.tail) if reverse else extra
        self.sweeps = sweeping
        self.row_work = self.index.size if self.sweeps else UPWARD + len(targets)
        if not self.sweeps:
            _ = self.buckets  # before threads would each make their own

    @staticmethod
    def of(transitions: Transitions, targets: Numbers, reverse: bool, rows: int, deadline: Deadline) -> "Table":
        """Return the table for so many rows, from the index of some transitions."""
        assert transitions.index is not None
        extra = Steps.of(transitions.extra_steps(range(transitions.index.size, transitions.size)))
        return Table(transitions.index, extra, targets, reverse, sweeps(transitions, rows, len(targets)), deadline)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "buckets"}

    def access(self, places: Numbers, backward: bool) -> tuple[Numbers, Numbers, Costs]:
        """Return what `Ends` takes: the nodes of the index that each place leads straight to, or is reached from."""
        own, other = (self.onward.head, self.onward.tail) if backward else (self.onward.tail, self.onward.head)
        if places.max(initial=0) < self.index.size:
            return np.arange(len(places) + 1, dtype=np.int32), places, np.zeros(len(places))
        inside, usable = np.unique(places[places < self.index.size]), other < self.index.size
        own, other, cost = np.r_[inside, own[usable]], np.r_[inside, other[usable]], self.onward.cost[usable]
        rows, steps = _pairs(places, own)
        first = rows.searchsorted(np.arange(len(places) + 1)).astype(np.int32)
        return first, other[steps], np.r_[np.zeros(len(inside)), cost][steps]

    @cached_property
    def buckets(self) -> Buckets:
        """What the upward searches from all targets left at each rank."""
        scratch, ends, notes = self.index.pool.take(), Ends(*self.access(self.targets, True)), []
        upward = scratch.forward if self.reverse else scratch.backward
        for begin in range(0, len(self.targets) or 1, SEARCHES):
            self.deadline.check()
            notes.append(upward.notes(ends, begin, min(begin + SEARCHES, len(self.targets))))
        self.index.pool.give_back(scratch)
        ranks, places, costs = map(np.concatenate, zip(*notes, strict=True))
        return Buckets(self.index.size, len(self.targets), ranks, places, costs)

    def fill(self, sources: Sequence[int], out: Costs) -> None:
        """Work out the rows of some sources."""
        self.deadline.check()
        places, scratch = np.array(sources, np.int32), self.index.pool.take()
        upward, ends = scratch.backward if self.reverse else scratch.forward, Ends(*self.access(places, False))
        if not self.sweeps:
            upward.collect(ends, self.buckets, view(out.reshape(-1)))
        else:
            first, nodes, onward = self.access(self.targets, True)
            for place, row in enumerate(out):
                self.deadline.check()
                if nodes is self.targets:
                    upward.sweep(ends, place, view(nodes), view(row))
                    continue
                at_access, row[:] = np.empty(len(nodes)), inf
                upward.sweep(ends, place, view(nodes), view(at_access))
                np.minimum.at(row, np.repeat(np.arange(len(row)), np.diff(first)), at_access + onward)
        self.index.pool.give_back(scratch)
        if places.max(initial=0) >= self.index.size:
            self._add_direct(places, out)

    def _add_direct(self, places: Numbers, out: Costs) -> None:
        """Count the ways that touch no node of the index."""
        rows, steps = _pairs(places, self.onward.tail)
        ways, columns = _pairs(self.onward.head[steps], self.targets)
        np.minimum.at(out, (rows[ways], columns), self.onward.cost[steps[ways]])
        out[_pairs(places, self.targets)] = 0


def sweep(query: Query, reverse: bool) -> Costs:
    """Return the cost of every node from the nearest start or, in `reverse`, to it."""
    transitions, starts = query.transitions, np.array(query.starts, np.int32)
    table = Table.of(transitions, np.arange(transitions.size, dtype=np.int32), reverse, 0, query.deadline)
    first, nodes, onward = table.access(starts, False)
    costs, scratch = np.full(transitions.size, inf), table.index.pool.take()
    upward = scratch.backward if reverse else scratch.forward
    upward.sweep(Ends(first[[0, -1]], nodes, onward), 0, view(table.targets[: table.index.size]), view(costs))
    table.index.pool.give_back(scratch)
    costs[starts] = 0
    if transitions.size > table.index.size:
        last = table.onward.only((table.onward.tail < table.index.size) | np.isin(table.onward.tail, starts))
        np.minimum.at(costs, last.head, costs[last.tail] + last.cost)
    return costs
