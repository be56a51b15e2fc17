"""One tick for all agents, by priority inheritance with backtracking (PIBT; Okumura et al., 2022).

Each agent claims the neighbour that is nearest to its goal. Whoever stands there must move next, and if it cannot, the
first tries another neighbour. Two that meet head-on in a corridor would push each other to and fro for ever, so one
backs out to a junction and draws the other after it (Okumura, 2023).
"""

import cython
import numpy as np

from clew.search.arrays import Ints, view, zeros
from clew.search.mapf.roadmap import Roadmap
from clew.search.mapf.team import Dice

if not cython.compiled:
    from clew.search.mapf.roadmap import CYCLE

    NOBODY, TRIED, SHADES, DEEPEST = -1, -1, 1024, 500


class Pibt:
    """Agents are at `now`, and are given a place in `then`. `tables` has a row from `Roadmap.tabulate` for each."""

    def __init__(self, roadmap: Roadmap, goals: Ints, tables: Ints) -> None:
        self.roadmap, self.goals, self.tables, self.dice = roadmap, goals, tables, Dice()
        self.now: Ints = zeros(len(goals))
        self.then: Ints = zeros(len(goals))
        self.occupant: Ints = view(np.full(roadmap.size, NOBODY, np.int32))
        self.claimant: Ints = view(np.full(roadmap.size, NOBODY, np.int32))
        self.keys: Ints = zeros(len(roadmap.head) + roadmap.size)  # for each choice at each node
        self.onward = 0

    def clear(self) -> None:
        """Take all agents off the map."""
        for agent in range(len(self.now)):
            self.occupant[self.now[agent]] = NOBODY
            if self.then[agent] != NOBODY:
                self.claimant[self.then[agent]] = NOBODY

    def put(self, agent: int, node: int) -> None:
        """Put an agent on the map, with no place to go yet."""
        self.now[agent], self.then[agent], self.occupant[node] = node, NOBODY, agent

    def choices(self, node: int) -> int:
        """Count the places where an agent can be a tick later."""
        return self.roadmap.first[node + 1] - self.roadmap.first[node] + 1

    def choice(self, node: int, which: int) -> int:
        """Return one of those. The last is to stay."""
        return node if which == self.choices(node) - 1 else self.roadmap.head[self.roadmap.first[node] + which]

    def claim(self, agent: int, node: int) -> bool:
        """Give an agent its next place, unless that is taken, is a swap, or leaves it no way to its goal."""
        other = self.occupant[node]
        if self.claimant[node] != NOBODY or (other != NOBODY and self.then[other] == self.now[agent]):
            return False
        if not self.tables[agent * self.roadmap.size + node]:
            return False
        self.then[agent], self.claimant[node] = node, agent
        return True

    def _loss(self, agent: int, here: int, there: int) -> int:
        """Return 0 for a step that brings an agent nearer to its goal, 1 for one that keeps its distance, or more."""
        row = agent * self.roadmap.size
        return (self.tables[row + there] - self.tables[row + here] + CYCLE + 1) % CYCLE

    def move(self, agent: int, depth: int) -> bool:
        """Find a place for an agent and for all that it pushes. If there is none, it stays."""
        here = self.now[agent]
        keys, count = self.roadmap.first[here] + here, self.choices(here)
        for which in range(count):
            self.keys[keys + which] = SHADES * self._loss(agent, here, self.choice(here, which)) + self.dice.below(
                SHADES
            )
        follower = self._follower(agent, self.choice(here, self._best(keys, count, 1)))
        for attempt in range(count if depth < DEEPEST else 0):  # a longer chain of pushes might overflow the stack
            which = self._best(keys, count, 1 if follower == NOBODY else -1)
            self.keys[keys + which], there = TRIED, self.choice(here, which)
            if not self.claim(agent, there):
                continue
            other = self.occupant[there]
            if other == NOBODY or self.then[other] != NOBODY or self.move(other, depth + 1):
                if attempt == 0 and follower != NOBODY and self.then[follower] == NOBODY:
                    self.claim(follower, here)
                return True
        self.then[agent], self.claimant[here] = here, agent
        return False

    def _best(self, keys: int, count: int, sign: int) -> int:
        best = -1
        for which in range(count):
            key = self.keys[keys + which]
            if key != TRIED and (best < 0 or sign * key < sign * self.keys[keys + best]):
                best = which
        return best

    def _follower(self, agent: int, wanted: int) -> int:
        """Return the neighbour that has to get past an agent, if it should back away from the node that it wants."""
        here, ahead = self.now[agent], self.occupant[wanted]
        if wanted == here or not self.roadmap.two_way:
            return NOBODY
        if ahead != NOBODY and self.then[ahead] == NOBODY and self._must_pass(agent, ahead, here, wanted):
            return ahead if self._leads_to_junction(wanted, here) else NOBODY
        for arc in range(self.roadmap.first[here], self.roadmap.first[here + 1]):
            behind = self.occupant[self.roadmap.head[arc]]
            if behind != NOBODY and behind != ahead and self._must_pass(behind, agent, here, wanted):
                return behind if self._leads_to_junction(wanted, here) else NOBODY
        return NOBODY

    def _must_pass(self, pusher: int, pushed: int, rear: int, front: int) -> bool:
        """Say whether pushing an agent along a corridor ends with no room to step aside, and it wanting to go back."""
        for _ in range(self.roadmap.size):
            if self._loss(pusher, rear, front) or (exits := self._exits(rear, front)) == 0:
                break
            if exits > 1:
                return False
            rear, front = front, self.onward
        keen = rear == self.goals[pusher] or self._loss(pusher, rear, front) == 0
        return keen and self._loss(pushed, front, rear) == 0

    def _leads_to_junction(self, rear: int, front: int) -> bool:
        origin = rear
        for _ in range(self.roadmap.size):
            if front == origin or (exits := self._exits(rear, front)) == 0:
                break
            if exits > 1:
                return True
            rear, front = front, self.onward
        return False

    def _exits(self, rear: int, front: int) -> int:
        """Count the ways on from `front`, and leave one in `onward`. A dead end where an agent is home is none."""
        exits = 0
        for arc in range(self.roadmap.first[front], self.roadmap.first[front + 1]):
            node = self.roadmap.head[arc]
            other = self.occupant[node]
            if node != rear and not (other != NOBODY and self.goals[other] == node and self.choices(node) == 2):
                exits, self.onward = exits + 1, node
        return exits
