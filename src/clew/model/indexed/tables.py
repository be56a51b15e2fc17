"""Many costs at once from an index: the rows of a matrix, or the cost of every node."""

from collections.abc import Sequence
from functools import cached_property
from math import inf

import numpy as np

from clew.model.query import Query
from clew.model.space import Space
from clew.search.arrays import Costs, Numbers, runs, view
from clew.search.deadline import Deadline
from clew.search.hierarchy.upward import Buckets, Ends
from clew.search.steps import Steps

CLIMBS = 256  # between two looks at the clock
CLIMB = 1000  # nodes that a sweep passes in the time of one climb
MOST_BUCKETED = 1 << 18  # destinations; each takes a kilobyte or two


def sweeps(space: Space, rows: int, columns: int) -> bool:
    """Say whether a sweep for each row is better than a climb from each column."""
    return columns > MOST_BUCKETED or columns * CLIMB > rows * space.size


def _pairs(wanted: Numbers, among: Numbers) -> tuple[Numbers, Numbers]:
    """Return the places in both arrays of every two numbers that are equal, in the order of `wanted`."""
    order = np.argsort(among)
    begin, end = among.searchsorted(wanted, "left", order), among.searchsorted(wanted, "right", order)
    rows = np.repeat(np.arange(len(wanted), dtype=np.int32), end - begin)
    return rows, order[runs(begin, end - begin)].astype(np.int32)


class Table:
    """The costs from any sources to some targets or, in `reverse`, from the targets to the sources."""

    def __init__(self, space: Space, targets: Numbers, reverse: bool, rows: int, deadline: Deadline) -> None:
        assert space.index is not None
        self.index, self.targets, self.reverse, self.deadline = space.index, targets, reverse, deadline
        extra = Steps.of(space.extra_steps(range(self.index.size, space.size)))
        self.onward = extra._replace(tail=extra.head, head=extra.tail) if reverse else extra
        self.sweeps = sweeps(space, rows, len(targets))
        self.row_work = self.index.size if self.sweeps else CLIMB + len(targets)
        if not self.sweeps:
            _ = self.buckets  # before threads would each make their own

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "buckets"}

    def _doors(self, places: Numbers, backward: bool) -> tuple[Numbers, Numbers, Costs]:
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
        """What the climbs from all targets left at each rank."""
        meeting, ends, notes = self.index.take(), Ends(*self._doors(self.targets, True)), []
        climb = meeting.forward if self.reverse else meeting.backward
        for begin in range(0, len(self.targets) or 1, CLIMBS):
            self.deadline.check()
            notes.append(climb.notes(ends, begin, min(begin + CLIMBS, len(self.targets))))
        self.index.idle.append(meeting)
        ranks, places, costs = map(np.concatenate, zip(*notes, strict=True))
        return Buckets(self.index.size, len(self.targets), ranks, places, costs)

    def fill(self, sources: Sequence[int], out: Costs) -> None:
        """Work out the rows of some sources."""
        self.deadline.check()
        places, meeting = np.array(sources, np.int32), self.index.take()
        climb, ends = meeting.backward if self.reverse else meeting.forward, Ends(*self._doors(places, False))
        if not self.sweeps:
            climb.collect(ends, self.buckets, view(out.reshape(-1)))
        else:
            first, doors, onward = self._doors(self.targets, True)
            for place, row in enumerate(out):
                self.deadline.check()
                if doors is self.targets:
                    climb.sweep(ends, place, view(doors), view(row))
                    continue
                at_doors, row[:] = np.empty(len(doors)), inf
                climb.sweep(ends, place, view(doors), view(at_doors))
                np.minimum.at(row, np.repeat(np.arange(len(row)), np.diff(first)), at_doors + onward)
        self.index.idle.append(meeting)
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
    space, starts = query.space, np.array(query.starts, np.int32)
    table = Table(space, space.all_numbers(), reverse, 0, query.deadline)
    first, doors, onward = table._doors(starts, False)
    costs, meeting = np.full(space.size, inf), table.index.take()
    climb = meeting.backward if reverse else meeting.forward
    climb.sweep(Ends(first[[0, -1]], doors, onward), 0, view(table.targets[: table.index.size]), view(costs))
    table.index.idle.append(meeting)
    costs[starts] = 0
    if space.size > table.index.size:
        last = table.onward.only((table.onward.tail < table.index.size) | np.isin(table.onward.tail, starts))
        np.minimum.at(costs, last.head, costs[last.tail] + last.cost)
    return costs
