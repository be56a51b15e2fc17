"""Large neighbourhood search (MAPF-LNS; Li et al., 2021): replan a few agents, and keep the result if it is no worse.

A group is an agent that is late, some of those in its way, and some of those in theirs.
"""

import cython
import numpy as np

from clew.search.arrays import Ints, zeros
from clew.search.mapf.team import Team

if not cython.compiled:
    LARGEST_GROUP = 8


class Improvement:
    """A job that ends only when no agent is late. Between any two slices the team has a whole plan."""

    def __init__(self, team: Team) -> None:
        self.team, self.expanded, self.turn = team, 0, 0
        self.delay = int(np.subtract(team.table.arrival, team.alone).sum(dtype=np.int64))
        self.old: Ints = zeros(LARGEST_GROUP)

    def advance(self, work: int) -> bool:
        """Do about this many steps, and say whether the plan meets the lower bound."""
        until = self.team.search.work + work
        with cython.nogil:
            while self.delay and self.team.search.work < until:
                self._replan(self._choose())
                self.expanded += 1
        return not self.delay

    def _late(self, agent: int) -> int:
        return self.team.table.arrival[agent] - self.team.alone[agent]

    def _next_late(self) -> int:
        """Return the later of the next late agent in turn and a random one."""
        self.turn = (self.turn + 1) % self.team.size
        while not self._late(self.turn):
            self.turn = (self.turn + 1) % self.team.size
        other = self.team.dice.below(self.team.size)
        return other if self._late(other) > self._late(self.turn) else self.turn

    def _choose(self) -> int:
        """Gather a group, and return how many of its first members are to be replanned."""
        wanted = 1 + self.team.dice.below(LARGEST_GROUP)
        self.team.disband()
        self.team.gather(self._next_late())
        place = 0
        while place < self.team.count < wanted:
            known = self.team.count
            self.team.measure(self.team.group[place])
            self.team.gather_obstacles(self.team.group[place])
            self.team.shuffle(known)
            place += 1
        if self.team.count < wanted:  # one that is in nobody's shortest way may still bar a detour
            self.team.gather(self.team.dice.below(self.team.size))
        while self.team.count > wanted:
            self.team.count -= 1
            self.team.gathered[self.team.group[self.team.count]] = False
        self.team.shuffle(self.team.dice.below(2))
        return self.team.count

    def _replan(self, count: int) -> None:
        slack = 0  # the delay that the group may still use up
        for place in range(count):
            slack += self._late(self.team.group[place])
            self.old[place] = self.team.table.cancel(self.team.group[place])
        planned = 0
        while planned < count:
            agent = self.team.group[planned]
            if not self.team.plan(agent, self.team.alone[agent] + slack, False):
                break
            slack, planned = slack - self._late(agent), planned + 1
        self.team.search.work += count
        if planned == count:
            self.delay -= slack
            for place in range(count):
                self.team.table.discard(self.old[place])
        else:
            for place in range(planned):
                self.team.table.discard(self.team.table.cancel(self.team.group[place]))
            for place in range(count):
                self.team.table.book(self.old[place])
