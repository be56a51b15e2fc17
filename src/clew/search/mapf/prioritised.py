"""Prioritised planning (Erdmann and Lozano-Pérez, 1987): each agent in turn plans round those before it.

Short trips go first, since an agent that is planned late must wait until the last one has passed its goal. An agent
that finds no route sends all that it would meet on its shortest way to the back of the line.
"""

import cython
import numpy as np

from clew.search.arrays import Ints, view, zeros
from clew.search.mapf.team import Team

if not cython.compiled:
    from clew.search.mapf.roadmap import NEVER

    MOST_TURNS, LEAST_WORK = 8, 1_000_000


class Prioritised:
    """A job for `Deadline`. At its end all agents are measured, unless one is `stranded` with no way to its goal.

    If it has `jammed`, no route is booked, and the team's group holds the agent that gave up and those in its way.
    """

    def __init__(self, team: Team) -> None:
        self.team = team
        trips = [self._trip(agent) for agent in range(team.size)]
        self.line: Ints = view(np.argsort(trips, kind="stable").astype(np.int32))  # a ring
        self.turns: Ints = zeros(team.size)
        self.budget = LEAST_WORK + 2 * team.size * len(self.team.roadmap.head)  # about what LaCAM takes to begin
        self.expanded, self.queued, self.stranded, self.jammed = 0, team.size, -1, False

    def _trip(self, agent: int) -> int:
        return self.team.roadmap.estimate(self.team.starts[agent], self.team.goals[agent])

    def advance(self, work: int) -> bool:
        """Do about this many steps, and say whether the line is empty."""
        until = self.team.search.work + work
        with cython.nogil:
            while self.expanded < self.queued and self.stranded < 0 and self.team.search.work < until:
                self.expanded += 1
                self._serve(self.line[(self.expanded - 1) % self.team.size])
        return self.expanded == self.queued or self.stranded >= 0

    def _serve(self, agent: int) -> None:
        self.turns[agent] += 1
        if not self.team.measure(agent):
            self.stranded = agent
        elif not (self.jammed or self._plan(agent)):
            self.jammed = True
            for other in range(self.team.size):
                self.team.table.discard(self.team.table.cancel(other))

    def _plan(self, agent: int) -> bool:
        weary = self.turns[agent] > MOST_TURNS or self.team.search.work > self.budget
        if not weary and self.team.plan(agent, NEVER - 1, True):
            return True
        self.team.disband()
        self.team.gather(agent)
        self.team.gather_obstacles(agent)
        if weary:
            return False
        for place in range(1, self.team.count):
            self.team.table.discard(self.team.table.cancel(self.team.group[place]))
            self.line[self.queued % self.team.size] = self.team.group[place]
            self.queued += 1
        return self.team.plan(agent, NEVER - 1, True)
