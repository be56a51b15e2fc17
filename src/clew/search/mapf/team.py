"""The agents, the routes that they have so far, and who stands in whose way."""

import cython
import numpy as np

from clew.search.arrays import Ints, Numbers, view, zeros
from clew.search.mapf.reservations import Reservations
from clew.search.mapf.roadmap import Roadmap
from clew.search.mapf.sipp import SafeIntervalSearch

if not cython.compiled:
    from clew.search.mapf.reservations import AGENT, END, LATER
    from clew.search.mapf.roadmap import NEVER


class Dice:
    """Random numbers that are the same on every run and machine: the generator of Park and Miller (1993)."""

    def __init__(self) -> None:
        self.state = 20_011

    def below(self, count: int) -> int:
        """Return one of the first `count` whole numbers."""
        self.state = self.state * 48271 % 2147483647
        return self.state * count >> 31


class Team:
    """What prioritised planning and its improvement share. `group` lists the `count` agents that were gathered."""

    def __init__(self, roadmap: Roadmap, starts: Numbers, goals: Numbers) -> None:
        self.roadmap, self.size, self.dice = roadmap, len(starts), Dice()
        self.starts: Ints = view(starts)
        self.goals: Ints = view(goals)
        self.table = Reservations(roadmap.size, self.size)
        self.search = SafeIntervalSearch(roadmap, self.table)
        self.alone: Ints = view(np.full(self.size, -1, np.int32))  # the ticks that each needs by itself, once measured
        self.group: Ints = zeros(self.size)
        self.gathered: Ints = zeros(self.size, np.uint8)
        self.count = 0

    def measure(self, agent: int) -> bool:
        """Find an agent's shortest way as if it were alone, and say whether there is one."""
        self.alone[agent] = self.search.reverse.run(self.starts[agent], self.goals[agent])
        self.search.work += self.search.reverse.count
        return self.alone[agent] < NEVER

    def plan(self, agent: int, latest: int, guided: bool) -> bool:
        """Book a route for an agent, and say whether there was one. To be `guided`, it was the last to be measured."""
        return self.search.plan(agent, self.starts[agent], self.goals[agent], latest, guided)

    def disband(self) -> None:
        """Empty the group."""
        while self.count:
            self.count -= 1
            self.gathered[self.group[self.count]] = False

    def gather(self, agent: int) -> None:
        """Add an agent to the group, unless it is there."""
        if not self.gathered[agent]:
            self.group[self.count], self.gathered[agent] = agent, True
            self.count += 1

    def gather_obstacles(self, agent: int) -> None:
        """Add those that the agent which was last measured would meet on one of its shortest ways, or at its goal."""
        node = self.starts[agent]
        for tick in range(1, self.alone[agent] + 1):
            here, node = node, self._nearer(node)
            stay = self.table.before(node, tick + 1)
            if self.table.stays[stay + END] > tick:
                self.gather(self.table.stays[stay + AGENT])
            stay = self.table.before(node, tick)
            if self.table.stays[stay + END] == tick and self.table.goes_to(stay) == here:
                self.gather(self.table.stays[stay + AGENT])
        stay = self.table.earliest[node]
        while stay:
            if self.table.stays[stay + END] > self.alone[agent]:
                self.gather(self.table.stays[stay + AGENT])
            stay = self.table.stays[stay + LATER]

    def _nearer(self, node: int) -> int:
        """Return a random one of the neighbours that are known to be a tick nearer to the goal."""
        chosen, choices = node, 0
        for arc in range(self.roadmap.first[node], self.roadmap.first[node + 1]):
            if self.search.reverse.ticks[self.roadmap.head[arc]] < self.search.reverse.ticks[node]:
                choices += 1
                chosen = chosen if self.dice.below(choices) else self.roadmap.head[arc]
        return chosen

    def shuffle(self, begin: int) -> None:
        """Put the group in a random order, from one place on."""
        for place in range(begin, self.count):
            other = place + self.dice.below(self.count - place)
            self.group[place], self.group[other] = self.group[other], self.group[place]
