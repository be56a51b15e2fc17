"""LaCAM (Okumura, 2023): depth-first search over configurations, which say where every agent is.

A configuration has too many successors to list, so PIBT makes them one at a time. Each time that the search returns,
it dictates other moves to the first few agents, and in the end every move to all of them. So no successor is missed,
and a search that runs out of configurations proves that there is no plan.
"""

import cython
import numpy as np

from clew.search.arrays import Ints, Numbers, grown, view, zeros
from clew.search.mapf.pibt import Pibt
from clew.search.mapf.roadmap import Roadmap

if not cython.compiled:
    from clew.search.mapf.pibt import NOBODY

    PARENT, CHAIN, DICTATED, HEADER = range(4)
    RESTARTS = 1000


class Lacam:
    """A job for `Deadline`. It ends `solved`, or `exhausted`, or having filled the `room` that it has, in numbers.

    A configuration is a row, known by where it begins: its PARENT, the next in its CHAIN of the hash table, and how
    many agents' moves are DICTATED. Then come each agent's node, the agents by priority, and the dictated choices.
    The agents must be given with the longest trip first.
    """

    def __init__(self, roadmap: Roadmap, starts: Numbers, goals: Numbers, tables: Ints, room: int) -> None:
        self.pibt, self.agents, self.room = Pibt(roadmap, view(goals), tables), len(starts), room
        self.width = HEADER + 3 * self.agents
        self.rows: Ints = zeros(1 + 4 * self.width)
        self.buckets: Ints = zeros(1024)
        self.stack: Ints = zeros(64)
        self.used, self.height, self.expanded, self.solved = 1, 0, 0, False
        np.asarray(self.pibt.then)[:] = starts
        self._push(self._add(0))

    @property
    def exhausted(self) -> bool:
        """Whether every configuration that can be reached has been tried."""
        return not (self.solved or self.height)

    def advance(self, work: int) -> bool:
        """Do about this many steps, and say whether the search has ended."""
        with cython.nogil:
            while work > 0 and self._goes_on():
                work -= 8 * self.agents
                row = self.stack[self.height - 1]
                if self.rows[row + DICTATED] > self.agents:
                    self.height -= 1
                elif self._generate(row):
                    self._visit(row)
        return not self._goes_on()

    def _goes_on(self) -> bool:
        return self.height > 0 and not self.solved and self.used + self.height < self.room

    def _generate(self, row: int) -> bool:
        """Try for the next successor of a configuration, and leave it in `pibt.then`."""
        order, dictated = row + HEADER + self.agents, self.rows[row + DICTATED]
        self.pibt.clear()
        for agent in range(self.agents):
            self.pibt.put(agent, self.rows[row + HEADER + agent])
        for place in range(dictated):
            agent = self.rows[order + place]
            node = self.pibt.now[agent]
            which = (self.rows[order + self.agents + place] + row // self.width + place) % self.pibt.choices(node)
            if not self.pibt.claim(agent, self.pibt.choice(node, which)):
                self._count_on(row, place)
                return False
        self._count_on(row, dictated - 1)
        for place in range(dictated, self.agents):
            agent = self.rows[order + place]
            taken = self.pibt.claimant[self.pibt.now[agent]] != NOBODY
            if self.pibt.then[agent] == NOBODY and not self.pibt.move(agent, 0) and taken:
                return False
        return True

    def _count_on(self, row: int, place: int) -> None:
        """Turn the dictated choices like an odometer, at one place. When it rolls over, one more agent is dictated."""
        order = row + HEADER + self.agents
        while place >= 0:
            self.rows[order + self.agents + place] += 1
            if self.rows[order + self.agents + place] < self.pibt.choices(self.pibt.now[self.rows[order + place]]):
                return
            self.rows[order + self.agents + place] = 0
            place -= 1
        self.rows[row + DICTATED] += 1

    def _visit(self, parent: int) -> None:
        """Go on from the successor, even if it is known. Now and then go on from the start instead, to leave a rut."""
        row = self.buckets[self._bucket(self.pibt.then, 0)]
        while row and not self._holds(row):
            row = self.rows[row + CHAIN]
        if not row:
            row = self._add(parent)
        elif not self.pibt.dice.below(RESTARTS):
            row = 1
        if row != parent and self.rows[row + DICTATED] <= self.agents:
            self._push(row)

    def _holds(self, row: int) -> bool:
        agent = 0
        while agent < self.agents and self.rows[row + HEADER + agent] == self.pibt.then[agent]:
            agent += 1
        return agent == self.agents

    def _bucket(self, nodes: Ints, begin: int) -> int:
        code = 0
        for place in range(begin, begin + self.agents):
            code = (code + nodes[place]) * 1_000_000_007 & 0x7FFFFFFF
            code ^= code >> 15
        return code & (len(self.buckets) - 1)

    def _add(self, parent: int) -> int:
        """Store the successor. Agents that are not home keep their order, ahead of those that are."""
        row, self.used, self.expanded = self.used, self.used + self.width, self.expanded + 1
        if self.used > len(self.rows):
            with cython.gil:
                self.rows = grown(self.rows, min(2 * self.used, self.room + self.width))
        self.rows[row + PARENT], place = parent, row + HEADER + self.agents
        for rank in range(self.agents):
            self.rows[row + HEADER + rank] = self.pibt.then[rank]
            agent = self.rows[parent + HEADER + self.agents + rank] if parent else rank
            if self.pibt.then[agent] != self.pibt.goals[agent]:
                self.rows[place], place = agent, place + 1
        self.solved = place == row + HEADER + self.agents
        for agent in range(self.agents):
            if self.pibt.then[agent] == self.pibt.goals[agent]:
                self.rows[place], place = agent, place + 1
        if self.expanded > len(self.buckets):
            with cython.gil:
                self.buckets = zeros(4 * len(self.buckets))
            for earlier in range(self.expanded - 1):
                self._file(1 + earlier * self.width)
        self._file(row)
        return row

    def _file(self, row: int) -> None:
        bucket = self._bucket(self.rows, row + HEADER)
        self.rows[row + CHAIN], self.buckets[bucket] = self.buckets[bucket], row

    def _push(self, row: int) -> None:
        if self.height == len(self.stack):
            with cython.gil:
                self.stack = grown(self.stack, 2 * self.height)
        self.stack[self.height] = row
        self.height += 1

    def ticks(self) -> Numbers:
        """Return the plan that was found, with a row for each tick and a column for each agent."""
        ticks, row = [], self.used - self.width
        while row:
            ticks.append(np.asarray(self.rows[row + HEADER : row + HEADER + self.agents]))
            row = self.rows[row + PARENT]
        return np.stack(ticks[::-1])
